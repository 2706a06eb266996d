import { isUtf8 } from 'node:buffer';
import {
  ESCAPED,
  TEXT_BYTES,
  TEXT_COLUMN,
  TEXT_COUNT,
  TEXT_DAY_FIRST,
  TEXT_LENGTH,
  TEXT_LINE,
  TEXT_MONTH_FIRST,
  TEXT_NUMBER,
  TEXT_OLDER,
} from './assembly/layout';
import type { Address, Heap } from './heap';

/** The ways in which a text can have a value, each with its place in the text's record. */
export const TEXT_VALUES = { number: TEXT_NUMBER, 'day-first': TEXT_DAY_FIRST, 'month-first': TEXT_MONTH_FIRST };

export type ValueKind = keyof typeof TEXT_VALUES;

export function decodeField(heap: Heap, start: number, end: number, escaped: boolean): string {
  const text = heap.byteMemory.toString('utf8', start, end);
  return escaped ? text.replaceAll('""', '"') : text;
}

/** A text that a column holds. It is kept once, however often it occurs. */
export class StoredText {
  constructor(
    private readonly heap: Heap,
    readonly address: Address,
  ) {}

  /** The same for every cell that holds this text. */
  get id(): number {
    return this.address;
  }

  get column(): number {
    return this.heap.intAt(this.address, TEXT_COLUMN);
  }

  /** The cells that hold it. Known once its column has been profiled, as `line` is. */
  get count(): number {
    return this.heap.intAt(this.address, TEXT_COUNT);
  }

  /** Where it first occurs, counted from the start of the shard. */
  get line(): number {
    return this.heap.intAt(this.address, TEXT_LINE);
  }

  get firstByte(): number {
    return this.heap.byteMemory[this.address + TEXT_BYTES];
  }

  /** Without its quotes and padding. */
  get text(): string {
    const escaped = this.heap.intAt(this.address, TEXT_LENGTH) >= ESCAPED;
    return decodeField(this.heap, this.address + TEXT_BYTES, this.end, escaped);
  }

  get isUtf8(): boolean {
    return isUtf8(this.heap.byteMemory.subarray(this.address + TEXT_BYTES, this.end));
  }

  get older(): StoredText | undefined {
    const address = this.heap.intAt(this.address, TEXT_OLDER) as Address;
    return address ? new StoredText(this.heap, address) : undefined;
  }

  setValue(kind: ValueKind, value: number): void {
    this.heap.doubleMemory[(this.address + TEXT_VALUES[kind]) / 8] = value;
  }

  forgetCount(): void {
    this.heap.intMemory[(this.address + TEXT_COUNT) / 4] = 0;
  }

  private get end(): number {
    return this.address + TEXT_BYTES + (this.heap.intAt(this.address, TEXT_LENGTH) & ~ESCAPED);
  }
}

/** A number that the scanner has converted, a text, or null for an empty cell. */
export type StoredCell = number | StoredText | null;

export function cellAt(heap: Heap, address: Address): StoredCell {
  const value = heap.doubleMemory[address / 8];
  if (!Number.isNaN(value)) return value;
  const record = heap.intAt(address) as Address;
  return record ? new StoredText(heap, record) : null;
}
