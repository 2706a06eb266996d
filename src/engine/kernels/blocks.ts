import { stopIfCancelled } from '../platform/cancel';
import { BLOCK_ROWS } from './assembly/layout';
import { Heap, type Address } from './heap';

export interface Block {
  index: number;
  address: Address;
  rows: number;
  /** Where each row stands in the chunk that it came from: start, end and number of fields. */
  spans: Address;
  /** Known once the block has been profiled. */
  allNumbers: boolean;
}

export const SPAN_BYTES = 12;

/** A shard's blocks of rows, and arrays that have an entry for each of those rows. */
export class Blocks {
  readonly heap = new Heap();
  blocks: Block[] = [];
  /** Arrays that have been given back, by their bytes for each row. */
  protected readonly spareArrays = new Map<number, Address[]>();

  get rows(): number {
    return this.blocks.length ? (this.blocks.length - 1) * BLOCK_ROWS + this.blocks.at(-1)!.rows : 0;
  }

  blockOf(row: number): Block {
    return this.blocks[Math.floor(row / BLOCK_ROWS)];
  }

  eachBlock(visit: (block: Block) => void): void {
    for (const block of this.blocks) {
      stopIfCancelled();
      visit(block);
    }
  }

  /** It lasts until it is given back. The heap is a stack, so it must not be borrowed within a shorter scope. */
  borrowArray(bytesPerRow: number): Address {
    const spare = this.spareArrays.get(bytesPerRow)?.pop();
    return spare ?? this.heap.allocate(bytesPerRow * BLOCK_ROWS * this.blocks.length);
  }

  giveBackArray(address: Address, bytesPerRow: number): void {
    this.spareArrays.set(bytesPerRow, [...(this.spareArrays.get(bytesPerRow) ?? []), address]);
  }
}
