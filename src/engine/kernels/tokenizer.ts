import { LIMITS } from '../../report/limits';
import { readInto, type Source } from '../platform/source';
import { SCAN_BROKEN_QUOTE, SCAN_EXTRA_FIELD, SCAN_OK, SCAN_OPEN_QUOTE, VERBATIM } from './assembly/layout';
import { SPAN_BYTES } from './blocks';
import type { Address, Heap } from './heap';
import type { Store } from './store';
import { decodeField } from './texts';

const LF = 10;
const CR = 13;
const HASH = 35;

/** Where a record starts. */
export interface Place {
  offset: number;
  line: number;
}

const STATUSES = {
  [SCAN_OK]: 'ok',
  [SCAN_OPEN_QUOTE]: 'open-quote',
  [SCAN_BROKEN_QUOTE]: 'broken-quote',
  [SCAN_EXTRA_FIELD]: 'extra-field',
} as const;

export type ScanStatus = (typeof STATUSES)[keyof typeof STATUSES];

/** Which cells of a column the scanner turns into numbers: decimals with this mark, only whole numbers, or none. */
export type Conversion = '.' | ',' | 'whole' | 'verbatim';

// No field holds a line feed, so as a mark it never matches.
const MARK_BYTES: Record<Conversion, number> = { '.': 46, ',': 44, whole: LF, verbatim: VERBATIM };

/** The first `most` fields of the record at the kernels' position, and how many it has. */
export function splitRecord(heap: Heap, most: number): { fields: string[]; count: number } {
  return heap.scoped(() => {
    const spans = heap.allocate(SPAN_BYTES * most);
    const count = heap.kernels.splitRecord(spans, most);
    const fields: string[] = [];
    for (let j = 0; j < Math.min(count, most); j++) {
      const at = SPAN_BYTES * j;
      fields.push(decodeField(heap, heap.intAt(spans, at), heap.intAt(spans, at + 4), heap.intAt(spans, at + 8) !== 0));
    }
    return { fields, count };
  });
}

/** Splits a source into records, through a window of whole lines: a chunk. A heap serves one at a time. */
export class Tokenizer {
  /** Whether the chunk reaches to the end of the source. */
  isLastChunk = false;
  private start: Address;
  /** The end of the last whole line. */
  private end = 0;
  private chunkOffset = 0;

  constructor(
    private readonly heap: Heap,
    private readonly source: Source,
    private readonly delimiter: string,
    private capacity: number,
  ) {
    this.start = this.allocateChunk();
  }

  /** Of the next record. After a fault it is that of the record at fault. */
  get place(): Place {
    const { position, line } = this.heap.kernels;
    return { offset: Math.min(this.chunkOffset + position.value - this.start, this.source.size), line: line.value };
  }

  get isChunkUsedUp(): boolean {
    return this.heap.kernels.position.value >= this.end;
  }

  get isAtChunkStart(): boolean {
    return this.heap.kernels.position.value === this.start;
  }

  get isAtHash(): boolean {
    return this.heap.byteMemory[this.heap.kernels.position.value] === HASH;
  }

  /** Of the last record that was split or scanned. */
  get status(): ScanStatus {
    return STATUSES[this.heap.kernels.status.value as keyof typeof STATUSES];
  }

  /** Where the field at fault is. */
  get fault(): { line: number; column: number } {
    const { faultLine, faultColumn } = this.heap.kernels;
    return { line: faultLine.value, column: faultColumn.value };
  }

  /** Among all records that have been scanned. */
  get shortRows(): { shortRows: number; firstShortLine: number } {
    const { shortRows, firstShortLine } = this.heap.kernels;
    return { shortRows: shortRows.value, firstShortLine: firstShortLine.value };
  }

  loadChunk({ offset, line }: Place): void {
    const { heap, start, capacity } = this;
    const bytes = heap.byteMemory.subarray(start, start + capacity + 1);
    let size = readInto(this.source, bytes.subarray(0, capacity), offset);
    this.isLastChunk = offset + size >= this.source.size;
    if (this.isLastChunk) bytes[size++] = LF;
    // A CR at the very end may be half of a CRLF.
    else size = bytes.lastIndexOf(LF, size - 1) + 1 || bytes.lastIndexOf(CR, size - 2) + 1;
    this.chunkOffset = offset;
    this.end = start + size;
    heap.kernels.setText(this.end, this.delimiter.charCodeAt(0));
    heap.kernels.markStops(start, this.end, start + capacity + 16);
    heap.kernels.seek(start, line);
  }

  /** For a record that does not fit. False at the limit. */
  growChunk(): boolean {
    if (this.isLastChunk || this.capacity >= LIMITS.rowBytes) return false;
    this.capacity = Math.min(4 * this.capacity, LIMITS.rowBytes);
    this.start = this.allocateChunk();
    return true;
  }

  splitRecord(most: number): ReturnType<typeof splitRecord> {
    return splitRecord(this.heap, most);
  }

  /** Returns a function that adds the chunk's records to the store, if they start before the offset `end`. */
  scanner(store: Store, conversions: Conversion[], end: number): () => ScanStatus {
    const { heap } = this;
    const marks = heap.allocate(conversions.length + 1);
    heap.byteMemory.set(
      conversions.map((conversion) => MARK_BYTES[conversion]),
      marks,
    );
    return () => {
      const stop = Math.min(this.end, this.start + end - this.chunkOffset);
      while (heap.kernels.position.value < stop) {
        const block = store.openBlock();
        block.rows = heap.kernels.scanRows(block.address, block.rows, store.width, marks, stop, block.spans);
        if (this.status !== 'ok') return this.status;
      }
      return 'ok';
    };
  }

  /** The text, a last line break, and a bit for each byte. */
  private allocateChunk(): Address {
    return this.heap.allocate(this.capacity + 16 + this.capacity / 8 + 16);
  }
}
