// Sorted values, and what counting in them tells.
import { sum, type Vector } from '../algebra/matrix';
import type { Heap } from '../workers/heap';

/** How many of the sorted values are below `limit`. */
export function countBelow(sorted: Vector, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Sorts the values at `address`, and leaves them there in disorder. */
export function sortedCopy(heap: Heap, address: number, count: number, scratch: number): Vector {
  heap.kernels.sort(address, count, scratch);
  // Shared, so that crossing threads does not copy it twice more.
  const sorted = new Float64Array(new SharedArrayBuffer(8 * count));
  sorted.set(heap.doublesAt(scratch, count));
  return sorted;
}

/** The pairs of a value from `higher` and one from any of `lowers` that the first wins. All are sorted. */
export function countWins(heap: Heap, higher: Vector, lowers: Vector[]): number {
  return heap.scoped(() => {
    const address = heap.copyIn(higher);
    const against = (lower: Vector): number =>
      heap.kernels.countWins(address, higher.length, heap.copyIn(lower), lower.length);
    return sum(lowers.map((lower) => heap.scoped(() => against(lower))));
  });
}
