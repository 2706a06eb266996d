// One shard's part of a prediction: a chunk is read, scored, written and dropped.
import type { Plan } from '../design/plan';
import type { Marks } from '../formats/csv/marks';
import { scanRange, type ScanRange, type ScanReport } from '../formats/csv/scan';
import { Store } from '../kernels/store';
import type { Spot } from '../table/evidence';
import { MissingCodes } from '../table/missing';
import { shardJob } from '../table/shard';
import { joinSurveys, type Survey } from '../table/survey';
import { CsvRows, type CsvTarget } from './csv-rows';
import type { Predictor } from './predictor';
import { figureNames } from './scorers';
import { scoreRows } from './scoring';

interface StreamRequest {
  range: ScanRange;
  predictor: Predictor;
  plan: Plan;
  marks: Marks;
  missing?: string[];
  /** The half-width of an interval in standard errors. */
  criticalValue: number;
  csv?: CsvTarget;
  /** Whether to return the predictions too. */
  collect: boolean;
}

/** Its lines count from the start of the shard. */
export interface StreamReport extends ScanReport {
  /** Undefined for a shard without rows. */
  surveys?: Survey[];
  flagged: number;
  /** With the reason as its text. */
  firstFlagged?: Spot;
  /** Row by row: the prediction, then the figures. NaN for a flagged row. */
  values: Float64Array;
  /** Where the CSV ends. */
  position: number;
}

export const streamJob = shardJob('stream', async (shard, request: StreamRequest): Promise<StreamReport> => {
  const { range, predictor, plan, collect } = request;
  const store = (shard.store = new Store(range.conversions.length, true));
  shard.missing = new MissingCodes(request.missing);
  const csv = request.csv && { ...request.csv };
  const figures = figureNames(predictor).length;
  const collected: number[] = [];
  const found: Pick<StreamReport, 'surveys' | 'flagged' | 'firstFlagged'> = { flagged: 0 };

  const report = await scanRange(store, range, () => {
    const surveys = shard.survey(request.marks);
    found.surveys = found.surveys ? joinSurveys(found.surveys, surveys) : surveys;
    const rows = csv && new CsvRows(store, csv, predictor.target.levels, figures);
    scoreRows(shard, plan, predictor, request.criticalValue, {
      scored(row, values) {
        rows?.scored(row, values);
        if (collect) for (let k = 0; k <= figures; k++) collected.push(values[k]);
      },
      flagged(row, why) {
        found.flagged++;
        found.firstFlagged ??= { line: store.lineOf(row), text: why };
        rows?.flagged(row, why);
        if (collect) for (let k = 0; k <= figures; k++) collected.push(NaN);
      },
    });
    rows?.flush();
  });
  return { ...report, ...found, values: Float64Array.from(collected), position: csv?.position ?? 0 };
});
