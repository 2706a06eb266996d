import { zeroColumns, type BlockColumn, type ScratchColumn } from './block-column';
import type { Address } from './heap';
import type { MatrixBlock } from './matrix-block';

/** A symmetric matrix, by rows. For ill-conditioned data `low` carries 16 more digits. */
export interface Matrix {
  n: number;
  high: Float64Array;
  low?: Float64Array;
}

/** Sums XᵀWX over the blocks of a model matrix, for each of `count` weightings of the rows. */
export class GramSums {
  /** The plain kernel works on tiles of four columns. */
  private readonly side: number;
  private readonly panel: ScratchColumn;
  /** What rounding took from the panel. */
  private readonly errors?: ScratchColumn;
  private readonly sums: { high: Address; low?: Address }[];

  /** `exact` sums to about 31 digits. */
  constructor(
    private readonly matrix: MatrixBlock,
    exact: boolean,
    count = 1,
  ) {
    const { heap, n } = matrix;
    this.side = exact ? n : 4 * Math.ceil(n / 4);
    [this.panel] = zeroColumns(heap, this.side);
    this.errors = exact ? zeroColumns(heap, n)[0] : undefined;
    const zeros = (): Address => heap.allocateZeros(this.side ** 2);
    this.sums = Array.from({ length: count }, () => ({ high: zeros(), low: exact ? zeros() : undefined }));
  }

  /** Adds the current block. `roots` are the square roots of the rows' weights. */
  add(roots: BlockColumn, weighting = 0): void {
    const { matrix, panel, errors } = this;
    const { heap, address, centresAddress, scalesAddress, n, count } = matrix;
    const { high, low } = this.sums[weighting];
    matrix.pack(roots, panel);
    if (errors) {
      heap.kernels.packErrors(address, centresAddress, scalesAddress, n, roots.address, count, errors.address);
      heap.kernels.addExactGram(panel.address, errors.address, n, count, high, low!);
    } else {
      heap.kernels.addGram(panel.address, n, this.side, count, high);
    }
  }

  totals(): Matrix[] {
    const { n } = this.matrix;
    return this.sums.map(({ high, low }) => ({ n, high: this.mirrored(high), low: low && this.mirrored(low) }));
  }

  /** The kernels write only the lower triangle. */
  private mirrored(address: Address): Float64Array {
    const { n, heap } = this.matrix;
    const lower = heap.doublesAt(address, this.side ** 2);
    const whole = new Float64Array(n * n);
    for (let i = 0; i < n; i++)
      for (let j = 0; j <= i; j++) whole[i * n + j] = whole[j * n + i] = lower[i * this.side + j];
    return whole;
  }
}
