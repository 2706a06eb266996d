// Shares the bytes of a file among the shards, and joins what they report.
import { freemem, totalmem } from 'node:os';
import { goToLine } from '../../report/cures';
import { formatBytes, plural, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { SCAN_EXTRA_FIELD } from '../kernels/layout';
import type { Pool, ShardHandle } from '../workers/pool';
import { nextLineStart } from './chunks';
import type { Dialect } from './dialect';
import { rowTooLong } from './head';
import { ROW_TOO_LONG, type ScanJob, type ScanReport } from './scan';
import { checkUnchanged, type Source } from './source';

/** A shard's memory ends at 2 GB. This leaves room for texts, scratch and a poor estimate. */
const TABLE_BYTES_PER_SHARD = 2 ** 29;

function memoryLimit(): number {
  // Linux grants memory that it does not have, and then kills the process. Other systems refuse it, or swap.
  const free = process.platform === 'linux' ? LIMITS.freeMemoryShare * freemem() : Infinity;
  return Math.min(free, LIMITS.memoryShare * Math.min(totalmem(), process.constrainedMemory() || Infinity));
}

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

function faultError({ status, column }: NonNullable<ScanReport['fault']>, line: number, dialect: Dialect): FitError {
  if (status === ROW_TOO_LONG) return rowTooLong(line);
  const name = dialect.names?.[column];
  const message =
    status === SCAN_EXTRA_FIELD
      ? `Line ${line} has more than the ${plural(dialect.width, 'field')} of the ${dialect.names ? 'header' : 'other rows'}: ` +
        `there is a value in column ${column + 1}. Put quotes around a value that holds the separator, or remove the extra one.`
      : `The quote that opens on line ${line}, in column ${name ? quote(name) : column + 1}, is never closed. ` +
        'Close it, or remove it.';
  return new FitError(message, [goToLine(line)]);
}

export type Swept<Report> = Report & { firstLine: number };

export async function sweep<Report extends ScanReport>(
  pool: Pool,
  source: Source,
  dialect: Dialect,
  marks: ScanJob['marks'],
  scan: (shard: ShardHandle, job: ScanJob, index: number) => Promise<Report>,
): Promise<Swept<Report>[]> {
  const count = pool.shards.length;
  const { offset } = dialect.dataStart;
  const memory = memoryLimit() / count;
  const share = (source.size - offset) / count;
  const cuts = pool.shards.map((_, i) => (i ? nextLineStart(source, Math.floor(offset + i * share)) : offset));
  const job = (i: number, start: number): ScanJob => {
    const end = cuts.at(i + 1) ?? source.size;
    const expectedMemory = Math.min(1.25 * memoryFor(Math.max(0, end - start), dialect), TABLE_BYTES_PER_SHARD);
    return { source, delimiter: dialect.delimiter, marks, start, end, memory, expectedMemory };
  };
  const reports = await pool.map((shard, i) => scan(shard, job(i, cuts[i]), i));

  const swept: Swept<Report>[] = [];
  let firstLine = dialect.dataStart.line;
  for (let i = 0; i < count; i++) {
    // The shard before knows where this one really starts. If the cut fell inside quotes, scan again from there.
    const start = i ? swept[i - 1].end : offset;
    const report = start === cuts[i] ? reports[i] : await scan(pool.shards[i], job(i, start), i);
    checkUnchanged(source);
    if (report.fault) throw faultError(report.fault, firstLine + report.fault.line, dialect);
    swept.push({ ...report, firstLine });
    firstLine += report.lines;
  }
  return swept;
}
