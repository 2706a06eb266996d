import { LIMITS } from '../../report/limits';
import type { Heap } from '../workers/heap';
import { readBytes, readInto, type Source } from './source';

const LF = 10;
const CR = 13;

/** A window of whole lines on a source, in the kernels' memory. */
export class Chunk {
  address: number;
  /** The end of the last whole line. */
  end = 0;
  last = false;

  constructor(
    private readonly heap: Heap,
    private readonly source: Source,
    private capacity: number,
  ) {
    this.address = this.allocate();
  }

  /** Reads from `offset`, and points the tokenizer there. */
  load(offset: number, line: number, delimiter: string): void {
    const bytes = this.heap.bytes.subarray(this.address, this.address + this.capacity + 1);
    let size = readInto(this.source, bytes.subarray(0, this.capacity), offset);
    this.last = offset + size >= this.source.size;
    if (this.last) bytes[size++] = LF;
    // A CR at the very end may be half of a CRLF.
    else size = bytes.lastIndexOf(LF, size - 1) + 1 || bytes.lastIndexOf(CR, size - 2) + 1;
    this.end = this.address + size;
    this.heap.kernels.setText(this.end, delimiter.charCodeAt(0));
    this.heap.kernels.markStops(this.address, this.end, this.address + this.capacity + 16);
    this.heap.kernels.seek(this.address, line);
  }

  /** For a record that does not fit. False at the limit. */
  grow(): boolean {
    if (this.last || this.capacity >= LIMITS.rowBytes) return false;
    this.capacity = Math.min(4 * this.capacity, LIMITS.rowBytes);
    this.address = this.allocate();
    return true;
  }

  /** The text, a last line break, and a bit for each byte. */
  private allocate(): number {
    return this.heap.allocate(this.capacity + 16 + this.capacity / 8 + 16);
  }
}

/** Where the first line after `offset` starts. It may lie inside quotes, which only a scan up to it can tell. */
export function nextLineStart(source: Source, offset: number): number {
  const WINDOW = 16384;
  for (let at = offset; at < Math.min(source.size, offset + LIMITS.rowBytes); at += WINDOW) {
    const found = /\r\n?|\n/.exec(readBytes(source, at, WINDOW + 1).toString('latin1'));
    if (found && found.index < WINDOW) return at + found.index + found[0].length;
  }
  return source.size;
}

export function textAt(heap: Heap, start: number, end: number, escaped: boolean): string {
  const text = heap.bytes.toString('utf8', start, end);
  return escaped ? text.replaceAll('""', '"') : text;
}
