// Everything that can be asked of a shard on another thread.
import { DESIGN_JOBS } from '../design/design-jobs';
import { gramJob } from '../design/gram';
import { profileJob } from '../design/moments';
import { sampleTermsJob } from '../design/robust-frame';
import { epochJob } from '../estimation/perceptron';
import { rowSumsJob } from '../estimation/row-sums';
import { marginsJob } from '../estimation/separation';
import { scanJob, surveyJob } from '../formats/csv/load';
import { lastRowsJob } from '../formats/csv/totals';
import { rowPlacesJob } from '../formats/pairing';
import { appendColumnJob } from '../formats/target-file';
import { tallyJob, winsJob } from '../inference/class-tally';
import { residualsJob } from '../inference/residuals';
import { streamJob } from '../predict/stream';
import { cellsJob, numbersJob } from '../table/column-cells';
import { countLevelsJob } from '../table/levels';
import type { Job } from '../table/shard';
import { dropSpellingsJob } from '../table/spellings';

export const SHARD_JOBS: Job<never, unknown>[] = [
  // Reading
  scanJob,
  surveyJob,
  lastRowsJob,
  rowPlacesJob,
  dropSpellingsJob,
  appendColumnJob,
  // The table
  cellsJob,
  numbersJob,
  countLevelsJob,
  // A design
  ...Object.values(DESIGN_JOBS),
  profileJob,
  gramJob,
  sampleTermsJob,
  // Fitting, and judging a fit
  rowSumsJob,
  marginsJob,
  epochJob,
  tallyJob,
  winsJob,
  residualsJob,
  // Predicting
  streamJob,
];
