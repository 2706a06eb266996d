// Each row of a shard is in one group, and a pass takes the rows of some groups.
import { stopIfCancelled } from '../platform/cancel';
import { BLOCK_ROWS, LEFT_OUT } from './assembly/layout';
import type { Block, Blocks } from './blocks';
import { past, type Address } from './heap';
import type { ShardColumn } from './shard-column';

export { LEFT_OUT };

/** The rows whose group is from `from` to `to`, both included. */
export interface Subset {
  from: number;
  to: number;
  except?: number;
  /** A sample: only every so-many-th block. */
  every?: number;
}

/** At first every row is in group 0. The groups last until `giveBack`. */
export class RowGroups {
  readonly address: Address;

  constructor(readonly owner: Blocks) {
    this.address = owner.borrowArray(1);
    this.values.fill(0);
  }

  /** A view, which lasts until the heap's next allocation. */
  get values(): Uint8Array {
    return this.owner.heap.byteMemory.subarray(this.address, this.address + this.owner.rows);
  }

  addressIn(block: Block): Address {
    return past(this.address, block.index * BLOCK_ROWS);
  }

  /** Leaves out the rows where the column holds no number. */
  leaveOutMissing(column: ShardColumn): void {
    const { kernels } = this.owner.heap;
    this.owner.eachBlock((block) =>
      kernels.leaveOutMissing(column.addressIn(block), block.rows, this.addressIn(block)),
    );
  }

  count(subset: Subset): number {
    return this.owner.heap.scoped(() => {
      const selection = new Selection(this, subset);
      let count = 0;
      while (selection.next()) count += selection.count;
      return count;
    });
  }

  giveBack(): void {
    this.owner.giveBackArray(this.address, 1);
  }
}

/** Walks the blocks that have rows of a subset. */
export class Selection {
  block!: Block;
  /** How many rows of the current block are selected. */
  count = 0;
  /** The list of those rows, unless they are all. */
  readonly address: Address;
  private readonly wantedGroups: Address;
  private nextBlock = 0;

  constructor(
    private readonly groups: RowGroups,
    private readonly subset: Subset,
  ) {
    const { heap } = groups.owner;
    this.wantedGroups = heap.allocateZeros((LEFT_OUT + 1) / 8);
    this.address = heap.allocate(4 * BLOCK_ROWS + 4);
    heap.byteMemory.fill(1, this.wantedGroups + subset.from, this.wantedGroups + subset.to + 1);
    if (subset.except !== undefined) heap.byteMemory[this.wantedGroups + subset.except] = 0;
  }

  /** Moves to the next such block. False after the last. */
  next(): boolean {
    const { blocks, heap } = this.groups.owner;
    while (this.nextBlock < blocks.length) {
      stopIfCancelled();
      const block = (this.block = blocks[this.nextBlock]);
      this.nextBlock += this.subset.every ?? 1;
      this.count = heap.kernels.selectRows(this.groups.addressIn(block), block.rows, this.wantedGroups, this.address);
      if (this.count > 0) return true;
    }
    return false;
  }

  /** Whether the kernels can work on the block itself: they take two rows at a time. */
  get isWholeBlock(): boolean {
    return this.count === this.block.rows && this.count % 2 === 0;
  }

  /** Where the i-th selected row of the current block stands in the shard. */
  row(i: number): number {
    const inBlock = this.count === this.block.rows ? i : this.groups.owner.heap.intAt(this.address, 4 * i);
    return this.block.index * BLOCK_ROWS + inBlock;
  }
}
