import {
  BLOCK_CELLS,
  BLOCK_LINES,
  BLOCK_ROWS,
  COLUMN_BYTES,
  ESCAPED,
  TEXT_BYTES,
  TEXT_COLUMN,
  TEXT_COUNT,
  TEXT_LENGTH,
  TEXT_OLDER,
} from '../kernels/layout';
import { stopIfCancelled } from '../workers/cancel';
import { Heap } from '../workers/heap';
import { normalize } from './cells';
import { textAt } from './chunks';

export interface Block {
  index: number;
  address: number;
  rows: number;
  /** Where each row stands in the chunk that it came from: start, end and number of fields. */
  spans: number;
  /** Known once the block has been profiled. */
  allNumbers: boolean;
}

/** A cell as plain data. Null is an empty one. */
export type Cell = number | string | null;

export function cellsOf(block: Block, column: number): number {
  return block.address + BLOCK_CELLS + column * COLUMN_BYTES;
}

/** The rows of one shard, in blocks that keep them column by column. */
export class Store {
  readonly heap = new Heap();
  blocks: Block[] = [];
  /** Rows count their lines from the start of the shard, which is on this line of the file. */
  firstLine = 0;
  private readonly sharedSpans: number;
  private readonly profiles: number;
  /** How many blocks the profiles cover. */
  private profiled = 0;

  /** A store that is streamed keeps the spans of every block, for writing its rows out again. */
  constructor(
    readonly width: number,
    private readonly streamed = false,
  ) {
    this.heap.kernels.prepareDecimals();
    this.sharedSpans = this.heap.allocate(12 * BLOCK_ROWS);
    this.profiles = this.heap.emptyProfiles(width);
  }

  get rows(): number {
    return this.blocks.length ? (this.blocks.length - 1) * BLOCK_ROWS + this.blocks.at(-1)!.rows : 0;
  }

  /** The last block, or a new one if that is full. */
  openBlock(): Block {
    const last = this.blocks.at(-1);
    if (last && last.rows < BLOCK_ROWS) return last;
    // The full one is still in the cache.
    this.updateProfiles();
    const address = this.heap.allocate(BLOCK_CELLS + this.width * COLUMN_BYTES);
    const block = {
      index: this.blocks.length,
      address,
      rows: 0,
      spans: this.streamed ? this.heap.allocate(12 * BLOCK_ROWS) : this.sharedSpans,
      allNumbers: false,
    };
    this.blocks.push(block);
    return block;
  }

  eachBlock(visit: (block: Block) => void): void {
    for (const block of this.blocks) {
      stopIfCancelled();
      visit(block);
    }
  }

  /** Each distinct text, by the record that the kernels keep of it. */
  eachText(visit: (record: number, column: number) => void): void {
    const { ints, kernels } = this.heap;
    for (let record = kernels.newestText(); record; record = ints[(record + TEXT_OLDER) / 4]) {
      stopIfCancelled();
      visit(record, ints[(record + TEXT_COLUMN) / 4]);
    }
  }

  /** The count, least, most and sum of a column's numbers. By then each text has its count and first line too. */
  profile(column: number): Float64Array {
    this.updateProfiles();
    return this.heap.doublesAt(this.profiles + 32 * column, 4);
  }

  /** To be called when cells have changed. */
  forgetProfiles(): void {
    this.profiled = 0;
    this.heap.emptyProfiles(this.width, this.profiles);
    this.eachText((record) => (this.heap.ints[(record + TEXT_COUNT) / 4] = 0));
  }

  private updateProfiles(): void {
    while (this.profiled < this.blocks.length) {
      const block = this.blocks[this.profiled++];
      block.allNumbers = Boolean(this.heap.kernels.profileBlock(block.address, this.width, block.rows, this.profiles));
    }
  }

  truncate(rows: number): void {
    if (rows >= this.rows) return;
    this.forgetProfiles();
    this.blocks.length = Math.ceil(rows / BLOCK_ROWS);
    if (rows % BLOCK_ROWS) this.blocks.at(-1)!.rows = rows % BLOCK_ROWS;
  }

  lineOf(block: Block, row: number): number {
    return this.firstLine + this.heap.ints[(block.address + BLOCK_LINES) / 4 + row];
  }

  /** The text of a record that the kernels keep. */
  text(record: number): string {
    const size = this.heap.ints[(record + TEXT_LENGTH) / 4];
    const start = record + TEXT_BYTES;
    return normalize(textAt(this.heap, start, start + (size & ~ESCAPED), size >= ESCAPED));
  }

  cellAt(address: number): Cell {
    const value = this.heap.doubles[address / 8];
    if (!Number.isNaN(value)) return value;
    const record = this.heap.ints[address / 4];
    return record ? this.text(record) : null;
  }

  column(column: number, every: number): Cell[] {
    const cells: Cell[] = [];
    for (let row = 0; row < this.rows; row += every) cells.push(this.cellAt(this.addressOf(row, column)));
    return cells;
  }

  private addressOf(row: number, column: number): number {
    return cellsOf(this.blocks[Math.floor(row / BLOCK_ROWS)], column) + 8 * (row % BLOCK_ROWS);
  }

  numbersOf(column: number): Float64Array {
    const cells = new Float64Array(this.rows);
    this.blocks.forEach((block, i) =>
      cells.set(this.heap.doublesAt(cellsOf(block, column), block.rows), i * BLOCK_ROWS),
    );
    return cells.includes(NaN) ? cells.filter((value) => !Number.isNaN(value)) : cells;
  }

  setColumn(column: number, cells: Cell[]): void {
    const { heap } = this;
    this.forgetProfiles();
    const room = heap.allocate(cells.reduce<number>((most, cell) => Math.max(most, 3 * String(cell).length), 0));
    cells.forEach((cell, i) => {
      const address = this.addressOf(i, column);
      if (typeof cell === 'number') heap.doubles[address / 8] = cell;
      else heap.kernels.storeText(address, room, heap.bytes.write(cell || 'NaN', room), column, false);
    });
  }

  lastRows(count: number): { line: number; cells: Cell[] }[] {
    const first = Math.max(0, this.rows - count);
    return Array.from({ length: this.rows - first }, (_, i) => {
      const block = this.blocks[Math.floor((first + i) / BLOCK_ROWS)];
      const row = (first + i) % BLOCK_ROWS;
      const cells = Array.from({ length: this.width }, (_unused, j) => this.cellAt(cellsOf(block, j) + 8 * row));
      return { line: this.lineOf(block, row), cells };
    });
  }
}
