// Sorting many values, for the AUC and for quantiles.
import type { BlockColumn } from './block-column';
import { past, type Address, type Heap } from './heap';

/** Leaves the values at `address` in disorder. */
function sortedCopy(heap: Heap, address: Address, count: number): Float64Array {
  return heap.scoped(() => {
    const out = heap.allocate(8 * count);
    heap.kernels.sort(address, count, out);
    // Shared, so that crossing threads does not copy it twice more.
    const sorted = new Float64Array(new SharedArrayBuffer(8 * count));
    sorted.set(heap.doublesAt(out, count));
    return sorted;
  });
}

export function sorted(heap: Heap, values: ArrayLike<number>): Float64Array {
  return heap.scoped(() => sortedCopy(heap, heap.allocateDoubles(values), values.length));
}

/** Collects the scores of two classes in one array: the first class's from its front, the second's from its back. */
export class ScoresByClass {
  private readonly start: Address;
  private negatives = 0;
  private positives = 0;

  constructor(
    private readonly heap: Heap,
    private readonly room: number,
  ) {
    this.start = heap.allocate(8 * room);
  }

  add(scores: BlockColumn, classes: BlockColumn, count: number): void {
    const front = past(this.start, 8 * this.negatives);
    const negatives = this.heap.kernels.partition(scores.address, classes.address, count, front, this.back);
    this.negatives += negatives;
    this.positives += count - negatives;
  }

  sorted(): [negative: Float64Array, positive: Float64Array] {
    return [sortedCopy(this.heap, this.start, this.negatives), sortedCopy(this.heap, this.back, this.positives)];
  }

  private get back(): Address {
    return past(this.start, 8 * (this.room - this.positives));
  }
}

/** Of the pairs of a value from `higher` and one from any of `lowers`, those that the first wins. All are sorted. */
export function countWins(heap: Heap, higher: Float64Array, lowers: Float64Array[]): number {
  return heap.scoped(() => {
    const address = heap.allocateDoubles(higher);
    let wins = 0;
    for (const lower of lowers)
      wins += heap.scoped(() =>
        heap.kernels.countWins(address, higher.length, heap.allocateDoubles(lower), lower.length),
      );
    return wins;
  });
}
