import { BLOCK_ROWS } from './assembly/layout';
import { SPAN_BYTES } from './blocks';
import { past, type Address } from './heap';
import type { Store } from './store';
import { splitRecord } from './tokenizer';

const BUFFER_BYTES = 2 ** 18;
/** A separator and the longest number, as the kernel writes it in two vectors. */
const NUMBER_BYTES = 33;

/** Writes the rows of a streamed store out again with more fields, while their chunk is still loaded. */
export class RowWriter {
  private readonly start: Address;
  private end: number;
  private readonly separator: number;
  private readonly mark: number;

  /** `drain` must use the bytes at once. */
  constructor(
    private readonly store: Store,
    delimiter: string,
    decimalMark: string,
    private readonly drain: (bytes: Uint8Array) => void,
  ) {
    this.end = this.start = store.heap.allocate(BUFFER_BYTES);
    this.separator = delimiter.charCodeAt(0);
    this.mark = decimalMark.charCodeAt(0);
  }

  /** Copies a row byte for byte. False, with nothing written, if it does not have a field for each column. */
  copyRow(row: number): boolean {
    const { heap, width } = this.store;
    const span = this.spanOf(row);
    const start = heap.intAt(span);
    const surplus = heap.intAt(span, 8) - width;
    // Many programs end each row with a separator.
    const end = heap.intAt(span, 4) - (surplus === 1 ? 1 : 0);
    if (surplus !== 0 && !(surplus === 1 && heap.byteMemory[end] === this.separator)) return false;
    if (this.makeRoom(end - start)) this.end = heap.kernels.writeBytes(this.end, start, end);
    else this.drain(heap.byteMemory.subarray(start, end));
    return true;
  }

  /** A field for each column, as the file spells them. */
  fieldsOf(row: number): string[] {
    const { heap, width } = this.store;
    heap.kernels.seek(heap.intAt(this.spanOf(row)), 0);
    const { fields } = splitRecord(heap, width);
    while (fields.length < width) fields.push('');
    return fields;
  }

  /** A separator, then digits that read back as the same double. */
  writeNumber(value: number): void {
    this.makeRoom(NUMBER_BYTES);
    this.end = this.store.heap.kernels.writeNumber(this.end, this.separator, value, this.mark);
  }

  write(bytes: Uint8Array): void {
    if (!this.makeRoom(bytes.length)) return this.drain(bytes);
    const memory = this.store.heap.byteMemory;
    // Most are a few bytes long, and a loop copies those sooner than a call.
    for (let i = 0; i < bytes.length; i++) memory[this.end++] = bytes[i];
  }

  flush(): void {
    this.drain(this.store.heap.byteMemory.subarray(this.start, this.end));
    this.end = this.start;
  }

  /** False if even the empty buffer is too small. */
  private makeRoom(bytes: number): boolean {
    if (this.end + bytes > this.start + BUFFER_BYTES) this.flush();
    return bytes <= BUFFER_BYTES;
  }

  private spanOf(row: number): Address {
    return past(this.store.blockOf(row).spans, SPAN_BYTES * (row % BLOCK_ROWS));
  }
}
