// Fills the shards of a pool with the rows of a CSV.
import { goToLine } from '../../../report/cures';
import { plural } from '../../../report/format';
import type { ReadOptions } from '../../../report/options';
import type { Notice } from '../../../report/problem';
import { sum } from '../../algebra/arrays';
import { Store } from '../../kernels/store';
import type { Input } from '../../platform/source';
import { mayHoldCodes, type Column, type ReadColumn } from '../../table/columns';
import { MissingCodes } from '../../table/missing';
import { nameColumns } from '../../table/names';
import type { Pool } from '../../table/pool';
import { shardJob } from '../../table/shard';
import { threadsFor } from '../../table/shard-threads';
import { joinSurveys, type Survey } from '../../table/survey';
import type { Extent } from '../../table/table';
import type { Expected } from '../expected';
import { Text } from '../text';
import type { Marks } from './marks';
import { scanRange, type ScanRange, type ScanReport } from './scan';
import { settle, type Attempt } from './settle';
import { noRows, shardsToHold, sweep, type Swept } from './sweep';
import { findTotals } from './totals';

export interface Loaded {
  name: string;
  pool: Pool;
  rows: number;
  rowsByShard: number[];
  /** In a file without a header: the empty lines above its first row. */
  leadingEmptyRows: number;
  /** The rows from the totals on, which are left out. */
  totalsRows: number;
  columns: ReadColumn[];
  missing: MissingCodes;
  delimiter: string;
  encoding: string;
  /** 0 where there is none. */
  headerLine: number;
  showsMarks: boolean;
  extent: Extent;
  notices: Notice[];
}

export interface DescribedFile extends Loaded {
  columns: Column[];
}

/** The scanner converts up to 19 digits. */
const LARGEST_SCANNED = 2e19;

export const scanJob = shardJob('scan', (shard, { range, missing }: { range: ScanRange; missing?: string[] }) => {
  shard.store = new Store(range.conversions.length);
  shard.missing = new MissingCodes(missing);
  return scanRange(shard.store, range);
});

/** The last step of reading, on the first `rows` of the shard. */
export const surveyJob = shardJob('survey', (shard, args: { rows: number; firstLine: number; marks: Marks }) => {
  const { store } = shard;
  store.firstLine = args.firstLine;
  store.truncate(args.rows);
  return shard.survey(args.marks);
});

/** Numbers that may turn out to be levels need their spelling, and so do ids with more digits than a double has. */
function needsSpellings({ numbers, numbersAsText, words, dates, least, most }: Survey): boolean {
  if (numbers === numbersAsText.count) return false;
  const largest = Math.max(-least, most);
  const mayBeRounded = largest > Number.MAX_SAFE_INTEGER && largest < LARGEST_SCANNED;
  return mayBeRounded || mayHoldCodes(numbers, words.count + dates.count);
}

function shortRowNotices(reports: Swept<ScanReport>[]): Notice[] {
  const first = reports.find((report) => report.shortRows);
  if (!first) return [];
  const line = first.firstLine + first.firstShortLine;
  const count = plural(sum(reports.map((report) => report.shortRows)), 'row has', 'rows have');
  const message = `${count} too few fields, first on line ${line}. The fields lacking at the end count as missing.`;
  return [{ code: 'short-rows', message, cures: [goToLine(line)] }];
}

function totalsNotice({ line, rows }: { line: number; rows: number }): Notice {
  return {
    code: 'totals-row',
    message: `Left out the totals on line ${line}${rows > 1 ? ', and what follows them' : ''}.`,
    cures: [goToLine(line), { label: rows > 1 ? 'Keep these rows' : 'Keep this row', change: { keepTotals: true } }],
  };
}

/** How many rows each shard has left if only the first `kept` of all are. */
function firstRows(rowsByShard: number[], kept: number): number[] {
  return rowsByShard.map((rows, i) => Math.max(0, Math.min(rows, kept - sum(rowsByShard.slice(0, i)))));
}

export async function loadCsv(input: Input, options: ReadOptions, expected: Expected, pool: Pool): Promise<Loaded> {
  const text = await Text.open(input, options.encoding, expected.encoding);
  // Workers start while this thread looks at the head.
  pool.growTo(options.threads ?? threadsFor(text.source.size));

  let reports: Swept<ScanReport>[] = [];
  let rowsByShard: number[] = [];
  const survey = async (marks: Marks): Promise<Survey[]> => {
    const parts = await pool.runEach(surveyJob, (i) => ({
      rows: rowsByShard[i],
      firstLine: reports[i].firstLine,
      marks,
    }));
    return parts.reduce(joinSurveys);
  };
  const scan = async (attempt: Attempt): Promise<Survey[]> => {
    pool.growTo(shardsToHold(text.source, attempt.dialect));
    reports = await sweep(pool, text.source, attempt, scanJob, () => ({ missing: options.missing }));
    rowsByShard = reports.map((report) => report.rows);
    if (sum(rowsByShard) === 0) throw noRows(input.name);
    return survey(attempt.marks);
  };
  const settled = await settle(text, options, expected, { scan, needsSpellings }).finally(() => text.close());
  const { dialect, marks } = settled;

  const mayHaveTotals = text.form !== 'arrays' && !options.keepTotals;
  const totals = mayHaveTotals ? await findTotals(pool, settled, sum(rowsByShard)) : undefined;
  if (totals) rowsByShard = firstRows(rowsByShard, sum(rowsByShard) - totals.rows);
  const surveys = totals ? await survey(marks) : settled.surveys;

  const columns = nameColumns(dialect.names, dialect.width).map((name, index) => {
    return { index, name, unnamed: dialect.names?.[index] === '', survey: surveys[index], mark: marks[index] };
  });
  return {
    name: input.name,
    pool,
    rows: sum(rowsByShard),
    rowsByShard,
    leadingEmptyRows: dialect.leadingEmptyRows,
    totalsRows: totals?.rows ?? 0,
    columns,
    missing: new MissingCodes(options.missing),
    delimiter: dialect.delimiter,
    encoding: text.encoding,
    headerLine: dialect.line,
    showsMarks: settled.showsMarks,
    extent: { firstLine: dialect.dataStart.line, endLine: totals?.line, width: dialect.width, form: text.form },
    notices: [...settled.notices, ...(totals ? [totalsNotice(totals)] : []), ...shortRowNotices(reports)],
  };
}
