// One shard's scan of its range of bytes.
import { outOfMemory } from '../../report/problem';
import { SCAN_OK, SCAN_OPEN_QUOTE } from '../kernels/layout';
import { stopIfCancelled } from '../workers/cancel';
import type { Mark } from './cells';
import { Chunk } from './chunks';
import type { Source } from './source';
import type { Store } from './store';

export interface ScanJob {
  source: Source;
  delimiter: string;
  /** One for each field of a row. Without a mark, only whole numbers are converted on the way. */
  marks: (Mark | undefined)[];
  /** The records that start in this range. */
  start: number;
  end: number;
  /** The most that the rows may take, and what they are expected to. */
  memory: number;
  expectedMemory?: number;
  /** A multiple of 16. */
  chunkBytes?: number;
}

export const ROW_TOO_LONG = -1;

/** Lines count from 0 at the start of the range. */
export interface ScanReport {
  rows: number;
  lines: number;
  /** Where the next record starts. */
  end: number;
  shortRows: number;
  firstShortLine: number;
  fault?: { status: number; line: number; column: number };
}

/** Small enough to stay in the cache between the read and the scan. */
const CHUNK_BYTES = 2 ** 17;
const STREAMED_CHUNK_BYTES = 2 ** 20;

/** With `consume`, the store holds one chunk's rows at a time, and hands them over before it drops them. */
export async function scanRange(store: Store, job: ScanJob, consume?: () => void): Promise<ScanReport> {
  const { heap } = store;
  const { kernels } = heap;
  const width = job.marks.length;
  if (!consume) heap.reserve(job.expectedMemory ?? 0);
  const marks = heap.allocate(width + 1);
  // No field holds a line feed, so as a mark it never matches.
  heap.bytes.write(job.marks.map((mark) => mark ?? '\n').join(''), marks, 'latin1');
  const chunk = new Chunk(heap, job.source, job.chunkBytes ?? (consume ? STREAMED_CHUNK_BYTES : CHUNK_BYTES));
  kernels.forgetTexts();

  let offset = job.start;
  let lines = 0;
  let streamedRows = 0;
  let fault: ScanReport['fault'];
  while (offset < job.end && !fault) {
    stopIfCancelled();
    const mark = kernels.mark();
    if (mark > job.memory) throw outOfMemory();
    if (consume) kernels.forgetTexts();
    chunk.load(offset, lines, job.delimiter);
    const stop = Math.min(chunk.end, chunk.address + job.end - offset);
    let status = SCAN_OK;
    while (status === SCAN_OK && kernels.position.value < stop) {
      const block = store.openBlock();
      block.rows = kernels.scanRows(block.address, block.rows, width, marks, stop, block.spans);
      status = kernels.status.value;
    }
    const used = kernels.position.value - chunk.address;
    offset = Math.min(offset + used, job.source.size);
    lines = kernels.line.value;
    const found = { status, line: kernels.faultLine.value, column: kernels.faultColumn.value };

    if (consume) {
      if (store.rows) consume();
      streamedRows += store.rows;
      store.truncate(0);
      store.blocks = [];
      kernels.release(mark);
      // On the command line this is the main thread, which hears Ctrl+C only between tasks.
      await new Promise(setImmediate);
    }
    const cutOff = status === SCAN_OK ? used === 0 : status === SCAN_OPEN_QUOTE && !chunk.last;
    if (cutOff && (used > 0 || chunk.grow())) continue;
    if (status !== SCAN_OK) fault = found;
    else if (cutOff) fault = { status: ROW_TOO_LONG, line: lines, column: 0 };
  }
  const { shortRows, firstShortLine } = kernels;
  const rows = streamedRows + store.rows;
  return { rows, lines, end: offset, shortRows: shortRows.value, firstShortLine: firstShortLine.value, fault };
}
