import { BLOCK_ROWS } from './assembly/layout';
import { scratchColumns, zeroColumns, type BlockColumn, type ScratchColumn } from './block-column';
import type { Address, Heap } from './heap';
import { Profiles, type Profile } from './profiles';
import { MovingColumn } from './selected-columns';

/** One block of rows of a model matrix X. Its columns stay where they are, and are centred and scaled on the way. */
export class MatrixBlock {
  /** The number of columns. */
  readonly n: number;
  /** The rows of the current block. */
  count = 0;
  /** The list of the columns' addresses. */
  readonly address: Address;
  readonly centresAddress: Address;
  readonly scalesAddress: Address;
  private readonly slots: Address;

  constructor(
    readonly heap: Heap,
    private readonly columns: BlockColumn[],
    centres: Float64Array,
    private readonly scales: Float64Array,
  ) {
    this.n = columns.length;
    // The kernels take two columns at a time. A spare one is the first again.
    const padded = [...columns, columns[0]];
    const fixed = heap.allocateInts(padded.map((column) => (column instanceof MovingColumn ? 0 : column.address)));
    this.slots = heap.allocateInts(
      padded.map((column, j) => (column instanceof MovingColumn ? column.addressSlot : fixed + 4 * j)),
    );
    this.address = heap.allocate(4 * padded.length);
    this.centresAddress = heap.allocateDoubles(centres, padded.length);
    this.scalesAddress = heap.allocateDoubles(scales, padded.length);
  }

  /** To be called when the columns have moved on to the next block. */
  advance(count: number): void {
    this.count = count;
    this.heap.kernels.lookUp(this.slots, this.n + 1, this.address);
  }

  /** Returns a function that writes X·b for the current block. Columns beyond the length of b have no part in it. */
  multiplier(b: Float64Array, out: ScratchColumn): () => void {
    const { heap, address, centresAddress } = this;
    const scaled = heap.allocate(8 * b.length);
    for (let j = 0; j < b.length; j++) heap.doubleMemory[scaled / 8 + j] = b[j] * this.scales[j];
    return () => heap.kernels.score(address, centresAddress, scaled, b.length, this.count, out.address);
  }

  /** Returns a function that writes |L·x|² for each row x. `lower` has the rows of L, each up to its diagonal. */
  squaredNormer(lower: Float64Array[], out: ScratchColumn): () => void {
    const [product] = scratchColumns(this.heap, 1);
    const multipliers = lower.map((row) => this.multiplier(row, product));
    return () => {
      out.values.fill(0);
      for (const multiply of multipliers) {
        multiply();
        out.addSquares(product, this.count);
      }
    };
  }

  /** Sums Xᵀ·r over the blocks for which `add` is called. The total has those of each r in turn. */
  transposeMultiplier(rs: BlockColumn[]): { add(): void; total(): Float64Array } {
    const { heap, address, centresAddress, n } = this;
    const sums = rs.map(() => heap.allocateZeros(n + 1));
    return {
      add: () => {
        for (let k = 0; k < rs.length; k++)
          heap.kernels.correlate(address, centresAddress, rs[k].address, n, this.count, sums[k]);
      },
      total: () => {
        const total = new Float64Array(rs.length * n);
        for (let k = 0; k < rs.length; k++)
          for (let j = 0; j < n; j++) total[k * n + j] = heap.doubleMemory[sums[k] / 8 + j] * this.scales[j];
        return total;
      },
    };
  }

  /** Profiles the columns as they are, neither centred nor scaled, over the blocks for which `add` is called. */
  profiler(): { add(): void; total(): Profile[] } {
    const { heap, columns } = this;
    const profiles = new Profiles(heap, this.n);
    // Lines matter only to texts, and a model matrix has none.
    const lines = heap.allocate(4 * BLOCK_ROWS);
    return {
      add: () =>
        columns.forEach((column, j) =>
          heap.kernels.profileCells(column.address, lines, this.count, profiles.addressOf(j)),
        ),
      total: () => columns.map((_, j) => profiles.get(j)),
    };
  }

  /** Rosenblatt's rule, row by row, on classes of 0 or 1. `update` returns the number of mistakes in the block. */
  perceptron(start: Float64Array, classes: BlockColumn): { update(): number; parameters(): Float64Array } {
    const { heap, n } = this;
    const [panel] = zeroColumns(heap, n);
    const parameters = heap.allocateDoubles(start);
    return {
      update: () => {
        this.pack(this.columns[0], panel);
        return heap.kernels.perceptron(panel.address, n, classes.address, this.count, parameters);
      },
      parameters: () => heap.doublesAt(parameters, n).slice(),
    };
  }

  /** Writes the centred and scaled columns from `panel` on, each row times its factor. */
  pack(factors: BlockColumn, panel: ScratchColumn): void {
    const { address, centresAddress, scalesAddress, n, count } = this;
    this.heap.kernels.pack(address, centresAddress, scalesAddress, n, factors.address, count, panel.address);
  }
}
