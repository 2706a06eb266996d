// Forward substitution, which is where factoring and inverting a large matrix spend their time.
import { Heap, past } from './heap';

let workspace: Heap | undefined;

/** An n × n matrix by rows, whose lower triangle counts. An unknown whose pivot is zero becomes zero. */
export interface Triangle {
  entries: Float64Array;
  /** Replaces the entries of row i before its diagonal, b, by the x for which the rows above it give L·x = b. */
  substituteRow(i: number): void;
  /** Column j of the inverse, from the diagonal down. */
  inverseColumn(j: number): Float64Array;
}

/** Runs `work` on a copy of the entries, which lasts only that long. */
export function withTriangle<T>(n: number, entries: Float64Array, work: (triangle: Triangle) => T): T {
  const heap = (workspace ??= new Heap());
  return heap.scoped(() => {
    const lower = heap.allocateDoubles(entries);
    const unknowns = heap.allocate(8 * n);
    return work({
      entries: heap.doublesAt(lower, n * n),
      substituteRow: (i) => heap.kernels.substitute(lower, n, past(lower, 8 * i * n), 0, i),
      inverseColumn(j) {
        const column = heap.doublesAt(unknowns, n).fill(0);
        column[j] = 1;
        heap.kernels.substitute(lower, n, unknowns, j, n);
        return column.slice(j);
      },
    });
  });
}
