import { stopIfCancelled } from '../platform/cancel';
import { BLOCK_CELLS, BLOCK_LINES, BLOCK_ROWS, COLUMN_BYTES, RUN_LINE, RUN_OLDER, RUN_ROWS } from './assembly/layout';
import { Blocks, SPAN_BYTES, type Block } from './blocks';
import { past, type Address } from './heap';
import { Profiles, type Profile } from './profiles';
import { ShardColumn } from './shard-column';
import { StoredText, TEXT_VALUES } from './texts';

/** The rows of one shard, in blocks that keep them column by column. Once a file is read, they never change. */
export class Store extends Blocks {
  /** One for each field of a row, and then one that `appendColumn` has added. */
  columns: ShardColumn[] = [];
  /** Rows count their lines from the start of the shard, which is on this line of the file. */
  firstLine = 0;
  private readonly sharedSpans: Address;
  private readonly profiles: Profiles;
  private profiledBlocks = 0;

  /** A store that is streamed keeps the spans of every block, for writing its rows out again. */
  constructor(
    readonly width: number,
    private readonly streamed = false,
  ) {
    super();
    this.heap.kernels.prepareDecimals();
    this.sharedSpans = this.heap.allocate(SPAN_BYTES * BLOCK_ROWS);
    this.profiles = new Profiles(this.heap, width + 1);
    this.clear();
  }

  /** Starts anew. The memory of the rows before is the caller's to give back. */
  clear(): void {
    this.heap.kernels.forgetTexts();
    this.heap.kernels.forgetEmptyRows();
    this.blocks = [];
    this.spareArrays.clear();
    this.forgetCounts();
  }

  /** The last block, or a new one if that is full. */
  openBlock(): Block {
    const last = this.blocks.at(-1);
    if (last && last.rows < BLOCK_ROWS) return last;
    // The full one is still in the cache.
    this.updateProfiles();
    const address = this.heap.allocate(BLOCK_CELLS + this.width * COLUMN_BYTES);
    const spans = this.streamed ? this.heap.allocate(SPAN_BYTES * BLOCK_ROWS) : this.sharedSpans;
    const block = { index: this.blocks.length, address, rows: 0, spans, allNumbers: false };
    this.blocks.push(block);
    return block;
  }

  eachText(visit: (text: StoredText) => void): void {
    const newest = this.heap.kernels.newestText() as Address;
    for (let text = newest ? new StoredText(this.heap, newest) : undefined; text; text = text.older) {
      stopIfCancelled();
      visit(text);
    }
  }

  lineOf(row: number): number {
    return this.firstLine + this.heap.intAt(this.blockOf(row).address, BLOCK_LINES + 4 * (row % BLOCK_ROWS));
  }

  /** The runs of rows whose fields are all empty, in the order of the file. */
  emptyRuns(): { line: number; rows: number }[] {
    const { heap } = this;
    const runs: { line: number; rows: number }[] = [];
    for (let run = heap.kernels.newestEmptyRun() as Address; run; run = heap.intAt(run, RUN_OLDER) as Address)
      runs.push({ line: this.firstLine + heap.intAt(run, RUN_LINE), rows: heap.intAt(run, RUN_ROWS) });
    return runs.reverse();
  }

  /** After this, each text has its count and first line too. */
  profile(column: number): Profile {
    this.updateProfiles();
    return this.profiles.get(column);
  }

  /** Keeps only the first rows. */
  truncate(rows: number): void {
    if (rows >= this.rows) return;
    this.blocks.length = Math.ceil(rows / BLOCK_ROWS);
    if (rows % BLOCK_ROWS) this.blocks.at(-1)!.rows = rows % BLOCK_ROWS;
    this.forgetCounts();
  }

  /** Empties every cell that holds one of these numbers. */
  blank(codes: number[]): void {
    if (codes.length === 0) return;
    this.eachBlock((block) => {
      for (const column of this.columns)
        for (const code of codes) this.heap.kernels.blankCells(column.addressIn(block), block.rows, code);
    });
    this.forgetCounts();
  }

  /** Replaces each text of a column that is a number by that number. */
  dropSpellings(field: number): void {
    const column = (this.columns[field] = ShardColumn.ofField(this, field));
    this.eachBlock((block) => {
      const cells = column.addressIn(block);
      if (!block.allNumbers) this.heap.kernels.convertTexts(cells, block.rows, TEXT_VALUES.number, cells);
    });
  }

  /** Adds one more column, with a cell for each row. It comes last: after this, nothing is blanked or cut off. */
  appendColumn(cells: (number | string | null)[]): void {
    const { heap, width } = this;
    const column = ShardColumn.borrow(this);
    const longest = cells.reduce<number>((most, cell) => Math.max(most, String(cell).length), 0);
    const room = heap.allocate(3 * longest);
    cells.forEach((cell, row) => {
      const address = column.addressOf(row);
      if (typeof cell === 'number') heap.doubleMemory[address / 8] = cell;
      else if (cell) heap.kernels.storeText(address, room, heap.byteMemory.write(cell, room), width, false);
      else heap.kernels.storeEmpty(address);
    });
    this.eachBlock((block) => {
      const lines = past(block.address, BLOCK_LINES);
      heap.kernels.profileCells(column.addressIn(block), lines, block.rows, this.profiles.addressOf(width));
    });
    this.columns.push(column);
  }

  private updateProfiles(): void {
    while (this.profiledBlocks < this.blocks.length) {
      const block = this.blocks[this.profiledBlocks++];
      block.allNumbers = Boolean(
        this.heap.kernels.profileBlock(block.address, this.width, block.rows, this.profiles.address),
      );
    }
  }

  /** New column objects too, as what has been counted in a column is remembered by its object. */
  private forgetCounts(): void {
    this.profiledBlocks = 0;
    this.profiles.reset();
    this.eachText((text) => text.forgetCount());
    this.columns = Array.from({ length: this.width }, (_, j) => ShardColumn.ofField(this, j));
  }
}
