// One shard's part of a prediction: a chunk is read, scored, written and dropped.
import { Categories } from '../design/categories';
import type { Plan } from '../design/plan';
import { Terms, useAllRows } from '../design/terms';
import type { DateOrder } from '../table/dates';
import type { Spot } from '../table/evidence';
import { scanRange, type ScanJob, type ScanReport } from '../table/scan';
import { Store } from '../table/store';
import { convertColumn, joinSurveys, surveyColumns, type Survey, type SurveyJob } from '../table/survey';
import { CsvRows, type CsvTarget } from './csv-rows';
import type { Predictor } from './predictor';
import { figureNames, scoreRows } from './scoring';

export interface StreamJob {
  predictor: Predictor;
  plan: Plan;
  survey: SurveyJob;
  /** By variable. */
  dateOrders: (DateOrder | undefined)[];
  reach: number;
  csv?: CsvTarget;
  /** Whether to return the predictions too. */
  collect: boolean;
}

export interface StreamReport extends ScanReport {
  /** Their lines count from the start of the shard. */
  surveys?: Survey[];
  flagged: number;
  firstFlagged?: Spot;
  /** Row by row: the prediction, then the figures. NaN for a flagged row. */
  values: Float64Array;
  /** Where the CSV ends. */
  position: number;
}

export async function streamRange(scan: ScanJob, job: StreamJob): Promise<StreamReport> {
  const { predictor, plan, collect } = job;
  const store = new Store(scan.marks.length, true);
  const csv = job.csv && { ...job.csv };
  const figures = figureNames(predictor).length;
  const collected: number[] = [];
  const found: Pick<StreamReport, 'surveys' | 'flagged' | 'firstFlagged'> = { flagged: 0 };

  const report = await scanRange(store, scan, () => {
    const surveys = surveyColumns(store, job.survey);
    found.surveys = found.surveys ? joinSurveys(found.surveys, surveys) : surveys;
    plan.variables.forEach(({ column, levels }, i) => {
      if (!levels && (job.dateOrders[i] || surveys[column].convertible))
        convertColumn(store, column, job.dateOrders[i]);
    });
    useAllRows(store);
    const terms = new Terms(store, plan, new Categories(store, job.survey.missing));
    if (plan.variables.some(({ column, levels }) => levels || surveys[column].numbers < store.rows))
      terms.leaveOutUnknown();
    terms.leaveOutUndefined();
    const rows = csv && new CsvRows(store, csv, predictor.target.levels, figures);
    scoreRows(terms, predictor, job.reach, {
      scored(block, row, values) {
        rows?.scored(block, row, values);
        if (collect) for (let k = 0; k <= figures; k++) collected.push(values[k]);
      },
      flagged(block, row, why) {
        found.flagged++;
        found.firstFlagged ??= { line: store.lineOf(block, row), text: why };
        rows?.flagged(block, row, why);
        if (collect) for (let k = 0; k <= figures; k++) collected.push(NaN);
      },
    });
    rows?.flush();
  });
  return { ...report, ...found, values: Float64Array.from(collected), position: csv?.position ?? 0 };
}
