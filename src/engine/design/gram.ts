// One shard's sums of products.
import { zeroMatrix, type Matrix } from '../algebra/matrix';
import { BLOCK_LINES } from '../kernels/layout';
import type { Pass } from './pass';

/** Sums `count` Gram matrices of a pass's columns, each under its own weights for the rows. */
export class GramSums {
  private readonly side: number;
  private readonly panel: number;
  private readonly errors: number;
  private readonly sums: { high: number; low: number }[];

  constructor(
    private readonly pass: Pass,
    private readonly exact: boolean,
    count = 1,
  ) {
    const { heap, n } = pass;
    this.side = exact ? n : 4 * Math.ceil(n / 4);
    this.panel = heap.columns(this.side);
    this.errors = exact ? heap.columns(n) : 0;
    const size = this.side ** 2;
    this.sums = Array.from({ length: count }, () => ({ high: heap.zeros(size), low: exact ? heap.zeros(size) : 0 }));
  }

  /** `roots` are the square roots of the weights. */
  add(roots: number, index = 0): void {
    const { kernels, columns, centres, scales, n, selection } = this.pass;
    const { high, low } = this.sums[index];
    this.pass.pack(roots, this.panel);
    if (this.exact) {
      kernels.packErrors(columns, centres, scales, n, roots, selection.count, this.errors);
      kernels.addExactGram(this.panel, this.errors, n, selection.count, high, low);
    } else {
      kernels.addGram(this.panel, n, this.side, selection.count, high);
    }
  }

  matrices(): Matrix[] {
    const { n, heap } = this.pass;
    const mirror = (address: number, into: Float64Array): void => {
      const from = heap.doublesAt(address, this.side ** 2);
      for (let i = 0; i < n; i++)
        for (let j = 0; j <= i; j++) into[i * n + j] = into[j * n + i] = from[i * this.side + j];
    };
    return this.sums.map(({ high, low }) => {
      const matrix = zeroMatrix(n, this.exact);
      mirror(high, matrix.high);
      if (matrix.low) mirror(low, matrix.low);
      return matrix;
    });
  }
}

export function gramOf(pass: Pass, exact: boolean): Matrix {
  const sums = new GramSums(pass, exact);
  pass.each(() => sums.add(pass.terms.present));
  return sums.matrices()[0];
}

/** The count, least, most and sum of each column, four numbers apiece. */
export function profileOf(pass: Pass): Float64Array {
  const { heap, kernels, n, selection } = pass;
  const profiles = heap.emptyProfiles(n);
  pass.each((count) => {
    const lines = selection.block.address + BLOCK_LINES;
    for (let j = 0; j < n; j++) kernels.profileCells(pass.column(j), lines, count, profiles + 32 * j);
  });
  return heap.doublesAt(profiles, 4 * n).slice();
}
