// Applies a predictor to a file, in memory that does not grow with its rows.
import { stringify } from 'csv-stringify/sync';
import { formatCount, plural } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import type { Notice } from '../../report/problem';
import { joinArrays, sum } from '../algebra/arrays';
import type { BoundVariable } from '../design/plan';
import { bindVariable } from '../design/variables';
import { settle, type Attempt, type Settled } from '../formats/csv/settle';
import { noRows, sweep, type Swept } from '../formats/csv/sweep';
import { Text } from '../formats/text';
import { criticalValue95 } from '../inference/distributions';
import type { Input } from '../platform/source';
import { nameColumns } from '../table/names';
import { Pool } from '../table/pool';
import { threadsFor } from '../table/shard-threads';
import { joinSurveys, occurrencesIn, type Survey } from '../table/survey';
import { CsvOutput } from './csv-output';
import { neededPart, type Predictor } from './predictor';
import { expectedBy, locate, readOptionsFor } from './reading';
import { figureNames } from './scorers';
import { streamJob, type StreamReport } from './stream';

export interface Predictions {
  rows: number;
  flagged: number;
  /** Why the first flagged row was. */
  firstReason?: string;
  /** If asked for, row by row: the number or the index of the class, then the figures. NaN for a flagged row. */
  values: Float64Array;
  /** How many values a row has. */
  stride: number;
  notices: Notice[];
}

export interface Wanted {
  /** An empty file to write the CSV to. */
  descriptor?: number;
  collect?: boolean;
}

interface Run {
  predictor: Predictor;
  name: string;
  text: Text;
  pool: Pool;
  options: ReadOptions;
  output?: CsvOutput;
  collect: boolean;
}

/** With the file's own lines. */
function surveysOf(reports: Swept<StreamReport>[]): Survey[] {
  for (const { surveys = [], firstLine } of reports)
    for (const cells of surveys.flatMap(occurrencesIn))
      cells.first &&= { ...cells.first, line: firstLine + cells.first.line };
  return reports.flatMap((report) => (report.surveys ? [report.surveys] : [])).reduce(joinSurveys);
}

function columnsOf({ predictor, name }: Run, { dialect }: Attempt): number[] {
  return locate(predictor.variables, name, nameColumns(dialect.names, dialect.width));
}

/** Predicts all rows, reading dates in these orders. */
async function streamAll(
  run: Run,
  attempt: Attempt,
  dateOrders: BoundVariable['dateOrder'][],
): Promise<Swept<StreamReport>[]> {
  const { predictor, pool, text, options, collect } = run;
  const { marks } = attempt;
  const variables = columnsOf(run, attempt).map((column, i) => ({
    ...predictor.variables[i],
    column,
    decimal: marks[column],
    dateOrder: dateOrders[i],
  }));
  const plan = { variables, terms: predictor.terms };
  const criticalValue = predictor.intervals ? criticalValue95(predictor.intervals.degreesOfFreedom) : 0;
  const targets = run.output?.start(predictor, text, attempt);
  const request = { predictor, plan, marks, missing: options.missing, criticalValue, collect };
  const reports = await sweep(pool, text.source, attempt, streamJob, (i) => ({ ...request, csv: targets?.[i] }));
  if (reports.every((report) => report.rows === 0)) throw noRows(run.name);
  return reports;
}

/** Fails with a question where a column is ambiguous. */
function dateOrdersIn(run: Run, settled: Settled): BoundVariable['dateOrder'][] {
  return columnsOf(run, settled).map((index, i) => {
    const variable = run.predictor.variables[i];
    const column = {
      index,
      name: variable.name,
      unnamed: false,
      survey: settled.surveys[index],
      mark: settled.marks[index],
    };
    return bindVariable(variable, column, run.options).dateOrder;
  });
}

function summarize(predictor: Predictor, reports: Swept<StreamReport>[], notices: Notice[]): Predictions {
  const rows = sum(reports.map((report) => report.rows));
  const flagged = sum(reports.map((report) => report.flagged));
  const { firstFlagged, firstLine = 0 } = reports.find((report) => report.flagged) ?? {};
  if (firstFlagged) {
    const message = `${formatCount(flagged)} of ${plural(rows, 'row')} cannot be predicted. The first is on line ${firstLine + firstFlagged.line}: ${firstFlagged.text}.`;
    notices.push({ code: 'rows-flagged', message });
  }
  const values = joinArrays(reports.map((report) => report.values));
  return { rows, flagged, firstReason: firstFlagged?.text, values, stride: 1 + figureNames(predictor).length, notices };
}

/** Rows are predicted while the file is still being judged. Where it turns out otherwise than assumed, that starts over. */
async function predictAll(run: Run): Promise<Predictions> {
  const { predictor, text, options } = run;
  const assumed = predictor.variables.map(({ kind, dateOrder }) =>
    kind === 'date' ? (options.dateOrder ?? dateOrder ?? 'day-first') : undefined,
  );
  let reports: Swept<StreamReport>[] = [];
  const settled = await settle(text, options, expectedBy(predictor, false), {
    scan: async (attempt) => surveysOf((reports = await streamAll(run, attempt, assumed))),
  });
  const found = dateOrdersIn(run, settled);
  if (found.some((order, i) => order && order !== assumed[i])) reports = await streamAll(run, settled, found);
  run.output?.finish(reports.map((report) => report.position));
  return summarize(predictor, reports, settled.notices);
}

export async function predict(
  whole: Predictor,
  input: Input,
  chosen: ReadOptions,
  wanted: Wanted,
): Promise<Predictions> {
  const predictor = neededPart(whole);
  const options = readOptionsFor(predictor, chosen);
  const text = await Text.open(input, options.encoding, predictor.reading.encoding);
  const pool = new Pool();
  let output: CsvOutput | undefined;
  try {
    pool.growTo(options.threads ?? threadsFor(text.source.size));
    output = wanted.descriptor === undefined ? undefined : new CsvOutput(wanted.descriptor, pool.shards.length);
    return await predictAll({
      predictor,
      name: input.name,
      text,
      pool,
      options,
      output,
      collect: Boolean(wanted.collect),
    });
  } finally {
    text.close();
    output?.close();
    await pool.close();
  }
}

/** Predicts rows of texts, one for each variable, with decimal points. They are read as a file's would be. */
export function predictValues(predictor: Predictor, rows: string[][]): Promise<Predictions> {
  const names = predictor.variables.map((variable) => variable.name);
  // The last column keeps a row of nothing but gaps from being skipped as empty.
  const text = stringify([[...names, 'row'], ...rows.map((row) => [...row, '1'])], { quoted: true });
  return predict(
    predictor,
    { name: 'The form', text },
    { delimiter: ',', decimal: '.', headerLine: 1 },
    { collect: true },
  );
}
