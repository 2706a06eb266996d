// From a file to a table.
import { goToLine } from '../../report/cures';
import { formatCount, plural } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError, inSideFile, type Notice } from '../../report/problem';
import { joinArrays, sum } from '../algebra/matrix';
import { ALL_ROWS } from '../design/plan';
import { countLevels } from '../design/levels';
import { Pool, shareOf } from '../workers/pool';
import { threadsFor } from '../workers/shard-threads';
import { categoryOf, describeColumn, isRemark, type Column, type Probes } from './columns';
import { dialectNotices } from './dialect';
import { nameColumns } from './names';
import type { ScanReport } from './scan';
import { commonMark, settle, type Marks, type Settled } from './settle';
import type { Input } from './source';
import type { Cell } from './store';
import { joinSurveys, type Survey } from './survey';
import { noRows, shardsToHold, sweep, type Swept } from './sweep';
import { Table } from './table';
import { Text } from './text';
import { findTotals, LAST_ROWS } from './totals';

/** A target that comes in a file of its own, to become the last column. */
interface Appendix {
  file: string;
  name?: string;
  cells: Cell[];
}

/** The state of one reading: how many rows each shard holds, and from which line. */
class Reader {
  private reports: Swept<ScanReport>[] = [];
  readonly notices: Notice[] = [];
  totalsLine?: number;

  constructor(
    private readonly pool: Pool,
    private readonly options: ReadOptions,
  ) {}

  get rows(): number {
    return sum(this.reports.map((report) => report.rows));
  }

  scan(name: string, text: Text, appendix?: Appendix): Promise<Settled> {
    const { pool, options } = this;
    return settle(text, options, async (dialect, scanMarks, marks) => {
      pool.growTo(shardsToHold(text.source, dialect));
      const width = dialect.width + (appendix ? 1 : 0);
      this.reports = await sweep(pool, text.source, dialect, scanMarks, (shard, job) => shard.scan(job, width));
      if (this.rows === 0) throw noRows(name);
      if (appendix) await this.append(name, dialect.width, appendix);
      return this.survey(marks);
    });
  }

  /** Returns the surveys of the rows that remain. */
  async leaveOutTotals(settled: Settled): Promise<Survey[]> {
    const { surveys, marks } = settled;
    const last = (await this.pool.map((shard) => shard.lastRows(LAST_ROWS))).flat().slice(-LAST_ROWS);
    const found = await findTotals(last, settled, this.rows, async (column, label) => {
      const counts = await countLevels(this.pool, { column, naIsLevel: false }, ALL_ROWS);
      return counts?.get(label) ?? 1;
    });
    if (found < 0) return surveys;
    let kept = this.rows - (last.length - found);
    for (const report of this.reports) kept -= report.rows = Math.min(report.rows, kept);
    await this.pool.map((shard, i) => shard.truncate(this.reports[i].rows));
    const { line } = last[found];
    this.totalsLine = line;
    const message = `Left out the totals on line ${line}${found + 1 < last.length ? ', and what follows them' : ''}.`;
    this.notices.push({ code: 'totals-row', message, cures: [goToLine(line)] });
    return this.survey(marks);
  }

  noteShortRows(): void {
    const first = this.reports.find((report) => report.shortRows);
    if (!first) return;
    const line = first.firstLine + first.firstShortLine;
    const count = plural(sum(this.reports.map((report) => report.shortRows)), 'row has', 'rows have');
    const message = `${count} too few fields, first on line ${line}. The fields lacking at the end count as missing.`;
    this.notices.push({ code: 'short-rows', message, cures: [goToLine(line)] });
  }

  private async append(name: string, column: number, { file, cells }: Appendix): Promise<void> {
    if (cells.length !== this.rows) {
      throw new FitError(
        `${name} has ${plural(this.rows, 'row')}, but ${file} has ${formatCount(cells.length)}. Each row needs one target.`,
      );
    }
    const counts = this.reports.map((report) => report.rows);
    await this.pool.map((shard, i) => shard.setColumn(column, cells.slice(...shareOf(counts, i))));
  }

  private async survey(marks: Marks): Promise<Survey[]> {
    const job = { marks, missing: this.options.missing ?? [] };
    const parts = await this.pool.map((shard, i) => shard.survey(job, this.reports[i].firstLine));
    return parts.reduce(joinSurveys);
  }
}

function probesOf(pool: Pool): Probes {
  return {
    distinct: async (column) => (await countLevels(pool, categoryOf(column), ALL_ROWS))?.size ?? Infinity,
    async allDistinct({ index }) {
      const values = joinArrays(await pool.map((shard) => shard.numbersOf(index)));
      const rises = (): boolean => values.every((value, i) => i === 0 || value > values[i - 1]);
      // A measurement may be called "index" too, but it has fractions.
      return values.every(Number.isInteger) && (rises() || (values.sort() && rises()));
    },
  };
}

async function read(input: Input, options: ReadOptions, pool: Pool, appendix?: Appendix): Promise<Table> {
  const text = await Text.open(input, options.encoding);
  const reader = new Reader(pool, options);
  // Workers start while this thread looks at the head.
  pool.growTo(options.threads ?? threadsFor(text.source.size));
  const settled = await reader.scan(input.name, text, appendix).finally(() => text.close());
  const { dialect, marks } = settled;
  const surveys = text.form === 'arrays' ? settled.surveys : await reader.leaveOutTotals(settled);
  reader.noteShortRows();

  const written = Array.from({ length: dialect.width }, (_, j) => dialect.names?.[j] ?? '');
  const names = nameColumns(appendix ? [...written, appendix.name ?? 'y'] : written, surveys.length);
  const { rows } = reader;
  const columns: Column[] = [];
  for (const [index, survey] of surveys.entries()) {
    const unnamed = dialect.names !== undefined && written[index] === '';
    const mark = index < dialect.width ? marks[index] : '.';
    const column = await describeColumn({ index, name: names[index], survey, mark }, unnamed, rows, probesOf(pool));
    // A separator at the end of each row is no column.
    if (column.kind !== 'empty' || written[index] !== '') columns.push(column);
  }
  if (columns.length === 0) throw new FitError(`${input.name} has no data: all its cells are missing.`);

  const summary = {
    delimiter: dialect.delimiter,
    decimal: commonMark(marks),
    encoding: text.encoding,
    headerLine: text.form === 'arrays' ? 0 : dialect.line,
    rows,
    columns: columns.map(({ name, kind, missing, reason }) => ({ name, kind, missing, reason })),
    defaultTarget: appendix ? undefined : columns.findLast((column, j) => j > 0 && !isRemark(column))?.name,
  };
  const form = appendix ? 'arrays' : text.form;
  const extent = { firstLine: dialect.dataStart.line, endLine: reader.totalsLine, width: dialect.width, form };
  return new Table(
    input.name,
    pool,
    columns,
    summary,
    [...dialectNotices(dialect), ...reader.notices],
    extent,
    options,
  );
}

async function readAppendix(input: Input, options: ReadOptions): Promise<Appendix> {
  const table = await readTable(input, { ...options, headerLine: undefined });
  try {
    const columns = table.columns.filter((column) => table.columns.length === 1 || !column.reason);
    if (columns.length !== 1) {
      throw new FitError(
        `${input.name} has ${plural(table.columns.length, 'column')}. A target file has one, with a value on each line.`,
      );
    }
    const [column] = columns;
    if (column.kind === 'number') await table.useAsNumbers(column);
    const cells = (await table.pool.map((shard) => shard.column(column.index, 1))).flat();
    return { file: input.name, name: table.summary.headerLine ? column.name : undefined, cells };
  } finally {
    await table.close();
  }
}

/** The caller closes the table. */
export async function readTable(input: Input, options: ReadOptions, targetFile?: Input): Promise<Table> {
  const appendix = targetFile && (await inSideFile(targetFile.name, 'target', readAppendix(targetFile, options)));
  const pool = new Pool();
  try {
    return await read(input, options, pool, appendix);
  } catch (error) {
    await pool.close();
    throw error;
  }
}
