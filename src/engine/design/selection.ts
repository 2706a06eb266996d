import { BLOCK_GROUPS, BLOCK_ROWS } from '../kernels/layout';
import type { Block, Store } from '../table/store';
import { stopIfCancelled } from '../workers/cancel';
import type { Rows } from './plan';

/** Walks the blocks of a store, and hands out the cells of the chosen rows side by side. */
export class Selection {
  block!: Block;
  /** How many rows of the current block are chosen. */
  count = 0;
  private readonly wanted: number;
  /** The list of those rows, unless they are all. */
  readonly chosen: number;

  constructor(
    private readonly store: Store,
    private readonly rows: Rows,
  ) {
    const { heap } = store;
    this.wanted = heap.zeros(32);
    this.chosen = heap.allocate(4 * BLOCK_ROWS + 4);
    heap.bytes.fill(1, this.wanted + rows.from, this.wanted + rows.to + 1);
    if (rows.except !== undefined) heap.bytes[this.wanted + rows.except] = 0;
  }

  each(visit: () => void, goOn = (): boolean => true): void {
    const { blocks, heap } = this.store;
    for (let i = 0; i < blocks.length && goOn(); i += this.rows.every ?? 1) {
      stopIfCancelled();
      this.block = blocks[i];
      this.count = heap.kernels.selectRows(
        this.block.address + BLOCK_GROUPS,
        this.block.rows,
        this.wanted,
        this.chosen,
      );
      if (this.count) visit();
    }
  }

  /** Whether the kernels can work on the block itself: they take two rows at a time. */
  get whole(): boolean {
    return this.count === this.block.rows && this.count % 2 === 0;
  }

  /** A column of the current block: the cells themselves where all rows are chosen, and otherwise a copy in `scratch`. */
  cells(cells: number, scratch: number): number {
    if (this.whole) return cells;
    this.store.heap.kernels.gather(cells, this.chosen, this.count, scratch);
    return scratch;
  }

  /** Where the i-th chosen row stands in its block. */
  row(i: number): number {
    return this.count === this.block.rows ? i : this.store.heap.ints[this.chosen / 4 + i];
  }

  line(i: number): number {
    return this.store.lineOf(this.block, this.row(i));
  }

  groupAddress(i: number): number {
    return this.block.address + BLOCK_GROUPS + this.row(i);
  }

  setGroup(i: number, group: number): void {
    this.store.heap.bytes[this.groupAddress(i)] = group;
  }
}
