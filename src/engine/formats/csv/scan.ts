// One shard's scan of its range of bytes.
import { outOfMemory } from '../../../report/problem';
import type { Store } from '../../kernels/store';
import { Tokenizer, type Conversion, type Place, type ScanStatus } from '../../kernels/tokenizer';
import { stopIfCancelled } from '../../platform/cancel';
import type { Source } from '../../platform/source';

export interface ScanRange {
  source: Source;
  delimiter: string;
  /** One for each field of a row. */
  conversions: Conversion[];
  /** The records that start in this range. */
  start: number;
  end: number;
  /** The most that the rows may take, and what they are expected to. */
  memory: number;
  expectedMemory?: number;
  /** A multiple of 16. */
  chunkBytes?: number;
}

export interface ScanFault {
  kind: Exclude<ScanStatus, 'ok'> | 'row-too-long';
  line: number;
  column: number;
}

/** Lines count from 0 at the start of the range. */
export interface ScanReport {
  rows: number;
  lines: number;
  /** Where the next record starts. */
  end: number;
  shortRows: number;
  firstShortLine: number;
  fault?: ScanFault;
}

/** Small enough to stay in the cache between the read and the scan. */
const CHUNK_BYTES = 2 ** 17;
const STREAMED_CHUNK_BYTES = 2 ** 20;

/** With `consume`, the store holds one chunk's rows at a time, and hands them over before it drops them. */
export async function scanRange(store: Store, range: ScanRange, consume?: () => void): Promise<ScanReport> {
  const { heap } = store;
  if (!consume) heap.reserve(range.expectedMemory ?? 0);
  const chunkBytes = range.chunkBytes ?? (consume ? STREAMED_CHUNK_BYTES : CHUNK_BYTES);
  const tokenizer = new Tokenizer(heap, range.source, range.delimiter, chunkBytes);
  const scan = tokenizer.scanner(store, range.conversions, range.end);

  let place: Place = { offset: range.start, line: 0 };
  let rows = 0;
  let fault: ScanFault | undefined;
  const scanChunk = (): ScanStatus => {
    const rowsBefore = store.rows;
    tokenizer.loadChunk(place);
    const status = scan();
    place = tokenizer.place;
    rows += store.rows - rowsBefore;
    return status;
  };
  const streamChunk = (): ScanStatus => {
    store.clear();
    const status = scanChunk();
    if (store.rows) consume!();
    return status;
  };

  while (place.offset < range.end && !fault) {
    stopIfCancelled();
    if (heap.usedBytes > range.memory) throw outOfMemory();
    const { offset } = place;
    const status = consume ? heap.scoped(streamChunk) : scanChunk();
    const advanced = place.offset > offset;
    const cutOff = status === 'ok' ? !advanced : status === 'open-quote' && !tokenizer.isLastChunk;
    const canGoOn = cutOff ? advanced || tokenizer.growChunk() : status === 'ok';
    if (!canGoOn)
      fault =
        status === 'ok' ? { kind: 'row-too-long', line: place.line, column: 0 } : { kind: status, ...tokenizer.fault };
    // On the command line this is the main thread, which hears Ctrl+C only between tasks.
    if (consume) await new Promise(setImmediate);
  }
  return { rows, lines: place.line, end: place.offset, ...tokenizer.shortRows, fault };
}
