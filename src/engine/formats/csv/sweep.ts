// Shares the bytes of a file among the shards, and joins what they report.
import { goToLine } from '../../../report/cures';
import { formatBytes, plural, quote } from '../../../report/format';
import { FitError } from '../../../report/problem';
import { memoryLimit } from '../../platform/memory';
import { checkUnchanged, type Source } from '../../platform/source';
import type { Pool } from '../../table/pool';
import type { Job } from '../../table/shard';
import type { Dialect } from './dialect';
import { nextLineStart, rowTooLong } from './lines';
import type { ScanFault, ScanRange, ScanReport } from './scan';
import type { Attempt } from './settle';

/** A shard's memory ends at 2 GB. This leaves room for texts, scratch and a poor estimate. */
const TABLE_BYTES_PER_SHARD = 2 ** 29;

function memoryFor(bytes: number, { bytesPerRow, width }: Dialect): number {
  return (bytes / bytesPerRow) * (8 * width + 5);
}

/** The shards that it takes to hold the table. Refuses one that the machine cannot hold. */
export function shardsToHold(source: Source, dialect: Dialect): number {
  const bytes = memoryFor(source.size, dialect);
  const limit = memoryLimit();
  if (bytes <= limit) return Math.ceil(bytes / TABLE_BYTES_PER_SHARD);
  throw new FitError(
    `This table needs about ${formatBytes(bytes)} of memory, and this machine can spare ${formatBytes(limit)}. ` +
      'Close other panels and programs, or fit a sample of the rows or fewer columns.',
  );
}

export function noRows(name: string): FitError {
  return new FitError(`${name} has a header but no rows of data.`);
}

function faultError({ kind, column }: ScanFault, line: number, dialect: Dialect): FitError {
  if (kind === 'row-too-long') return rowTooLong(line);
  const name = dialect.names?.[column];
  const message =
    kind === 'extra-field'
      ? `Line ${line} has more than the ${plural(dialect.width, 'field')} of the ${dialect.names ? 'header' : 'other rows'}: ` +
        `there is a value in column ${column + 1}. Put quotes around a value that holds the separator, or remove the extra one.`
      : `The quote that opens on line ${line}, in column ${name ? quote(name) : column + 1}, is never closed. ` +
        'Close it, or remove it.';
  return new FitError(message, [goToLine(line)]);
}

export type Swept<Report> = Report & { firstLine: number };

/** Runs a job that scans on every shard, each with its range and with `argsOf` its index. */
export async function sweep<Args, Report extends ScanReport>(
  pool: Pool,
  source: Source,
  { dialect, conversions }: Pick<Attempt, 'dialect' | 'conversions'>,
  job: Job<Args & { range: ScanRange }, Report>,
  argsOf: (shard: number) => Args,
): Promise<Swept<Report>[]> {
  const count = pool.shards.length;
  const { offset } = dialect.dataStart;
  const memory = memoryLimit() / count;
  const share = (source.size - offset) / count;
  const cuts = pool.shards.map((_, i) => (i ? nextLineStart(source, Math.floor(offset + i * share)) : offset));
  const argsFrom = (i: number, start: number): Args & { range: ScanRange } => {
    const end = cuts.at(i + 1) ?? source.size;
    const expectedMemory = Math.min(1.25 * memoryFor(Math.max(0, end - start), dialect), TABLE_BYTES_PER_SHARD);
    const range = { source, delimiter: dialect.delimiter, conversions, start, end, memory, expectedMemory };
    return { ...argsOf(i), range };
  };
  const reports = await pool.runEach(job, (i) => argsFrom(i, cuts[i]));

  const swept: Swept<Report>[] = [];
  let firstLine = dialect.dataStart.line;
  for (let i = 0; i < count; i++) {
    // The shard before knows where this one really starts. If the cut fell inside quotes, scan again from there.
    const start = i ? swept[i - 1].end : offset;
    const report = start === cuts[i] ? reports[i] : await pool.shards[i].run(job, argsFrom(i, start));
    checkUnchanged(source);
    if (report.fault) throw faultError(report.fault, firstLine + report.fault.line, dialect);
    swept.push({ ...report, firstLine });
    firstLine += report.lines;
  }
  return swept;
}
