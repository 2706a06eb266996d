// Applies a predictor to a file, in memory that does not grow with its rows.
import { closeSync, ftruncateSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { formatCount, plural } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import type { Notice } from '../../report/problem';
import { joinArrays, sum } from '../algebra/matrix';
import type { Plan } from '../design/plan';
import { openScratchFile, writeAt } from '../files';
import { reach95 } from '../stats/distributions';
import { dialectNotices, type Dialect } from '../table/dialect';
import { nameColumns } from '../table/names';
import { commonMark, settle, type Marks } from '../table/settle';
import { eachChunk, type Input } from '../table/source';
import { joinSurveys, type Survey } from '../table/survey';
import { noRows, sweep, type Swept } from '../table/sweep';
import { checkMark, dateOrderOf } from '../table/table';
import { Text } from '../table/text';
import { Pool } from '../workers/pool';
import { threadsFor } from '../workers/shard-threads';
import { csvFields, type CsvTarget } from './csv-rows';
import { planFor, type Predictor } from './predictor';
import { figureNames } from './scoring';
import type { StreamJob, StreamReport } from './stream';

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

function surveysOf(reports: Swept<StreamReport>[]): Survey[] {
  for (const { surveys = [], firstLine } of reports) {
    for (const { marks, dateOrder } of surveys) {
      if (marks.unclear) marks.unclear.line += firstLine;
      if (dateOrder.unclear) dateOrder.unclear.line += firstLine;
    }
  }
  const parts = reports.flatMap((report) => (report.surveys ? [report.surveys] : []));
  return parts.reduce(joinSurveys);
}

class Run {
  reports: Swept<StreamReport>[] = [];
  plan!: Plan;
  dateOrders: StreamJob['dateOrders'];
  /** The first shard writes into the output itself. */
  readonly descriptors: number[];

  constructor(
    private readonly predictor: Predictor,
    private readonly name: string,
    private readonly text: Text,
    private readonly pool: Pool,
    private readonly options: ReadOptions,
    private readonly wanted: Wanted,
  ) {
    const { descriptor } = wanted;
    this.descriptors = descriptor === undefined ? [] : pool.shards.map((_, i) => (i ? openScratchFile() : descriptor));
    this.dateOrders = predictor.variables.map(({ kind, dateOrder }) =>
      kind === 'date' ? (options.dateOrder ?? dateOrder ?? 'day-first') : undefined,
    );
  }

  async scan(dialect: Dialect, scanMarks: Marks, marks: Marks): Promise<Survey[]> {
    const { predictor, dateOrders } = this;
    const names = nameColumns(dialect.names, dialect.width);
    const plan = (this.plan = planFor(predictor, this.name, names, false));
    const reach = predictor.intervals ? reach95(predictor.intervals.degreesOfFreedom) : 0;
    const job = {
      predictor,
      plan,
      dateOrders,
      reach,
      survey: { marks, missing: this.options.missing ?? [] },
      collect: Boolean(this.wanted.collect),
    };
    const targets = this.startCsv(dialect, names, marks);
    this.reports = await sweep(this.pool, this.text.source, dialect, scanMarks, (shard, range, i) =>
      shard.predict(range, { ...job, csv: targets[i] }),
    );
    if (this.reports.every((report) => report.rows === 0)) throw noRows(this.name);
    return surveysOf(this.reports);
  }

  /** Appends the other shards' parts to the first's. */
  finishCsv(): void {
    const [output, ...parts] = this.descriptors;
    if (output === undefined) return;
    let { position } = this.reports[0];
    parts.forEach((descriptor, i) => {
      const part = { descriptor, size: this.reports[i + 1].position, modified: 0 };
      for (const bytes of eachChunk(part)) position += writeAt(output, bytes, position);
    });
    ftruncateSync(output, position);
  }

  private startCsv(dialect: Dialect, names: string[], marks: Marks): CsvTarget[] {
    if (this.descriptors.length === 0) return [];
    const copyRows = dialect.delimiter !== ' ';
    const delimiter = copyRows ? dialect.delimiter : ',';
    const added = [`predicted_${this.predictor.target.name}`, ...figureNames(this.predictor), 'note'];
    const unique = nameColumns([...names, ...added], names.length + added.length).slice(names.length);
    // Excel reads UTF-8 only with a mark, and a file that came from it had one or another encoding.
    const mark = this.text.encoding !== 'UTF-8' || this.text.startsWith('\xef\xbb\xbf') ? '\ufeff' : '';
    const header = Buffer.from(`${mark}${csvFields([...(dialect.names ?? names), ...unique], delimiter)}\n`);
    writeAt(this.descriptors[0], header, 0);
    const decimal = delimiter === ',' ? '.' : commonMark(marks);
    return this.descriptors.map((descriptor, i) => ({
      descriptor,
      position: i ? 0 : header.length,
      delimiter,
      copyRows,
      decimal,
    }));
  }
}

export async function predict(
  predictor: Predictor,
  input: Input,
  options: ReadOptions,
  wanted: Wanted,
): Promise<Predictions> {
  const text = await Text.open(input, options.encoding);
  const pool = new Pool();
  let run: Run | undefined;
  try {
    pool.growTo(options.threads ?? threadsFor(text.source.size));
    const scan = (run = new Run(predictor, input.name, text, pool, options, wanted)).scan.bind(run);
    const { dialect, marks, surveys } = await settle(text, options, scan);
    const guessed = run.dateOrders;
    run.dateOrders = run.plan.variables.map(({ column }, i) => {
      const { name, kind, dateOrder } = predictor.variables[i];
      if (kind === 'number') checkMark(name, surveys[column], marks[column]);
      return guessed[i] && (dateOrderOf(name, surveys[column], options.dateOrder, dateOrder) ?? guessed[i]);
    });
    if (run.dateOrders.some((order, i) => order !== guessed[i])) await settle(text, options, scan);
    run.finishCsv();
    return summarize(predictor, run.reports, dialectNotices(dialect));
  } finally {
    text.close();
    run?.descriptors.slice(1).forEach((descriptor) => closeSync(descriptor));
    await pool.close();
  }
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

/** Predicts rows of typed values, one for each variable. They are read exactly as a file's would be. */
export function predictValues(predictor: Predictor, rows: string[][], options: ReadOptions = {}): Promise<Predictions> {
  const names = predictor.variables.map((variable) => variable.name);
  // The last column keeps a row of nothing but gaps from being skipped as empty.
  const text = stringify([[...names, ''], ...rows.map((row) => [...row, '1'])], { quoted: true });
  return predict(
    predictor,
    { name: 'The form', text },
    { ...options, delimiter: ',', headerLine: 1 },
    { collect: true },
  );
}
