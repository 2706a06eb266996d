import { COLUMN_BYTES } from '../kernels/layout';
import type { Heap, Kernels } from '../workers/heap';
import type { Frame, Rows } from './plan';
import { Selection } from './selection';
import type { Terms } from './terms';

/** One walk over a shard's rows, with the columns of a frame laid out for the kernels. */
export class Pass {
  readonly heap: Heap;
  readonly kernels: Kernels;
  readonly selection: Selection;
  /** The number of columns. A frame with one more centre than it has columns ends in the target. */
  readonly n: number;
  readonly columns: number;
  readonly centres: number;
  readonly scales: number;
  /** How many rows have been visited. */
  rows = 0;

  constructor(
    readonly terms: Terms,
    private readonly frame: Frame,
    rows: Rows,
  ) {
    const { heap } = terms.store;
    this.heap = heap;
    this.kernels = heap.kernels;
    this.selection = new Selection(terms.store, rows);
    this.n = frame.centres.length;
    // The kernels take two columns at a time. A spare one is the ones again.
    this.centres = heap.copyIn(frame.centres, this.n + 1);
    this.scales = heap.copyIn(frame.scales, this.n + 1);
    this.columns = heap.allocate(4 * (this.n + 1));
    heap.ints.fill(terms.present, this.columns / 4, this.columns / 4 + this.n + 1);
  }

  each(visit: (count: number) => void): void {
    const { terms, selection } = this;
    const chosen = [...this.frame.terms, terms.plan.terms.length].slice(0, this.n - 1);
    const places = this.heap.copyInInts(chosen.map((term) => terms.placeOf(term)));
    terms.each(selection, () => {
      this.kernels.lookUp(places, chosen.length, this.columns + 4);
      visit(selection.count);
      this.rows += selection.count;
    });
  }

  column(j: number): number {
    return this.heap.ints[this.columns / 4 + j];
  }

  /** Returns a function that scores the current block: one column from `out` on for each output in `parameters`. */
  scorer(parameters: Float64Array, out: number): () => void {
    const weights = this.weightsOf(parameters);
    return () => weights.forEach((each, k) => this.score(each, this.n, out + k * COLUMN_BYTES));
  }

  /** Returns a function that gives |L⁻¹·x|² for each row x of the current block. */
  leverager(inverse: Float64Array, out: number): () => void {
    const weights = this.weightsOf(inverse);
    const scratch = this.heap.columns();
    return () => {
      this.heap.bytes.fill(0, out, out + COLUMN_BYTES);
      for (let k = 0; k < weights.length; k++) {
        this.score(weights[k], k + 1, scratch);
        this.kernels.addSquares(scratch, this.selection.count, out);
      }
    };
  }

  /** Writes the frame's columns of the current block, each row times its weight. */
  pack(weights: number, panel: number): void {
    this.kernels.pack(this.columns, this.centres, this.scales, this.n, weights, this.selection.count, panel);
  }

  private score(weights: number, n: number, out: number): void {
    this.kernels.score(this.columns, this.centres, weights, n, this.selection.count, out);
  }

  private weightsOf(parameters: Float64Array): number[] {
    const { n, heap } = this;
    const addresses: number[] = [];
    for (let start = 0; start < parameters.length; start += n) {
      const address = heap.zeros(n + 1);
      const { doubles } = heap;
      for (let j = 0; j < n; j++) doubles[address / 8 + j] = parameters[start + j] * this.frame.scales[j];
      addresses.push(address);
    }
    return addresses;
  }
}
