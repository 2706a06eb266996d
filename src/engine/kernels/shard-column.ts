import { BLOCK_CELLS, BLOCK_ROWS, COLUMN_BYTES } from './assembly/layout';
import type { Block, Blocks } from './blocks';
import { past, type Address } from './heap';
import { cellAt, TEXT_VALUES, type StoredCell, type ValueKind } from './texts';

/** A cell for each row of a shard: a column of the table within its blocks, or an array beside them. */
export class ShardColumn {
  private constructor(
    readonly owner: Blocks,
    /** Within a block. */
    readonly offset: number,
    /** 0 for a column within the blocks. */
    readonly address: Address,
  ) {}

  static ofField(owner: Blocks, field: number): ShardColumn {
    return new ShardColumn(owner, BLOCK_CELLS + field * COLUMN_BYTES, 0 as Address);
  }

  /** A column to fill, which lasts until `giveBack`. */
  static borrow(owner: Blocks): ShardColumn {
    return new ShardColumn(owner, 0, owner.borrowArray(8));
  }

  giveBack(): void {
    this.owner.giveBackArray(this.address, 8);
  }

  addressIn(block: Block): Address {
    return this.address ? past(this.address, block.index * COLUMN_BYTES) : past(block.address, this.offset);
  }

  addressOf(row: number): Address {
    return past(this.addressIn(this.owner.blockOf(row)), 8 * (row % BLOCK_ROWS));
  }

  cell(row: number): StoredCell {
    return cellAt(this.owner.heap, this.addressOf(row));
  }

  /** NaN for a cell that holds no number. */
  value(row: number): number {
    return this.owner.heap.doubleMemory[this.addressOf(row) / 8];
  }

  /** A copy of all its values. */
  toArray(): Float64Array {
    const values = new Float64Array(this.owner.rows);
    this.owner.eachBlock((block) =>
      values.set(this.owner.heap.doublesAt(this.addressIn(block), block.rows), block.index * BLOCK_ROWS),
    );
    return values;
  }

  /** Fills this column with the values that the cells of another have as numbers or as dates, and otherwise NaN. */
  setConverted(cells: ShardColumn, kind: ValueKind): void {
    const { kernels } = this.owner.heap;
    this.owner.eachBlock((block) =>
      kernels.convertTexts(cells.addressIn(block), block.rows, TEXT_VALUES[kind], this.addressIn(block)),
    );
  }
}
