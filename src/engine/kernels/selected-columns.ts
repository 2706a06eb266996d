import { COLUMN_BYTES } from './assembly/layout';
import { BlockColumn } from './block-column';
import { past, type Address, type Heap } from './heap';
import type { Selection } from './selection';
import type { ShardColumn } from './shard-column';

/** A column that moves from block to block. Its address is kept in the heap, where the kernels update it. */
export class MovingColumn extends BlockColumn {
  constructor(
    heap: Heap,
    readonly addressSlot: Address,
  ) {
    super(heap);
  }

  get address(): Address {
    return this.heap.intAt(this.addressSlot) as Address;
  }
}

/** Some of a shard's columns in the selected rows of one block: the cells themselves if all are, and else a copy. */
export class SelectedColumns {
  readonly columns: BlockColumn[];
  private readonly sources: Address;
  private readonly slots: Address;
  private readonly copies: Address;

  constructor(
    private readonly heap: Heap,
    sources: ShardColumn[],
  ) {
    const places: number[] = [];
    for (const { offset, address } of sources) places.push(offset, address);
    this.sources = heap.allocateInts(places);
    this.slots = heap.allocate(4 * sources.length);
    this.copies = heap.allocate(sources.length * COLUMN_BYTES);
    this.columns = sources.map((_, j) => new MovingColumn(heap, past(this.slots, 4 * j)));
  }

  moveTo(selection: Selection): void {
    const { block, address, count } = selection;
    const copies = selection.isWholeBlock ? 0 : this.copies;
    const { sources, columns, slots } = this;
    this.heap.kernels.locate(sources, columns.length, block.address, block.index, address, count, copies, slots);
  }
}
