// Cholesky in the given order, passing over each column that earlier ones explain: that is how R finds aliased terms.
import { withTriangle } from '../kernels/triangular';
import { stopIfCancelled } from '../platform/cancel';
import { range } from './arrays';
import { ExactSum } from './exact';
import type { Matrix } from './matrix';
import { dot, type Vector } from './vector';

/** The share of a column's squared length below which nothing is left of it. */
const NOTHING_LEFT = 1e-14;
const NOTHING_LEFT_EXACTLY = 1e-22;

/** Cholesky–Banachiewicz: row by row. */
function factorPlainly({ n, high }: Matrix): Float64Array {
  return withTriangle(n, high, (triangle) => {
    const lower = triangle.entries;
    for (let i = 0; i < n; i++) {
      stopIfCancelled();
      triangle.substituteRow(i);
      const left = high[i * n + i] - dot(lower, lower, i, i * n, i * n);
      lower[i * n + i] = left > NOTHING_LEFT * high[i * n + i] ? Math.sqrt(left) : 0;
      lower.fill(0, i * n + i + 1, (i + 1) * n);
    }
    return lower.slice();
  });
}

/** Rounded only at the end, the factor is as good as one from a QR decomposition of the rows. */
function factorExactly(n: number, high: Float64Array, low: Float64Array): Float64Array {
  const lower = new Float64Array(n * n);
  const rest = new Float64Array(n * n);
  const kept: number[] = [];
  const remainder = (i: number, j: number): ExactSum => {
    const left = new ExactSum(high[i * n + j], low[i * n + j]);
    for (let at = 0; at < kept.length && kept[at] < j; at++) {
      const a = i * n + kept[at];
      const b = j * n + kept[at];
      left.add(-lower[a], lower[b], -rest[a], rest[b]);
    }
    return left;
  };
  for (let i = 0; i < n; i++) {
    stopIfCancelled();
    for (const j of kept) {
      const left = remainder(i, j);
      const pivot = lower[j * n + j];
      const quotient = (lower[i * n + j] = left.high / pivot);
      rest[i * n + j] = left.add(-quotient, pivot, 0, rest[j * n + j]).high / pivot;
    }
    const left = remainder(i, i);
    if (!(left.high > NOTHING_LEFT_EXACTLY * high[i * n + i])) continue;
    const root = (lower[i * n + i] = Math.sqrt(left.high));
    rest[i * n + i] = left.add(-root, root).high / (2 * root);
    kept.push(i);
  }
  return lower.map((value, at) => value + rest[at]);
}

/** L, where L·Lᵀ is the matrix. An aliased column is zero, and so is its part of any solution. */
export class Factor {
  private inverted?: Vector[];

  constructor(
    readonly n: number,
    private readonly lower: Float64Array,
  ) {}

  isAliased(i: number): boolean {
    return this.lower[i * this.n + i] === 0;
  }

  get singular(): boolean {
    for (let i = 0; i < this.n; i++) if (this.isAliased(i)) return true;
    return false;
  }

  /** L⁻¹·b */
  forward(b: Vector): Vector {
    const { n, lower } = this;
    const x = new Float64Array(n);
    for (let i = 0; i < n; i++) if (!this.isAliased(i)) x[i] = (b[i] - dot(x, lower, i, 0, i * n)) / lower[i * n + i];
    return x;
  }

  solve(b: Vector): Vector {
    return this.backward(this.forward(b));
  }

  /** The weights with which earlier columns make up column i. */
  dependence(i: number): Vector {
    return this.backward(this.lower.slice(i * this.n, (i + 1) * this.n));
  }

  /** The rows of L⁻¹, each up to the diagonal. */
  inverseRows(): Vector[] {
    const rows = range(this.n).map((i) => new Float64Array(i + 1));
    this.inverseColumns().forEach((column, j) => {
      for (let i = j; i < this.n; i++) rows[i][j] = column[i - j];
    });
    return rows;
  }

  /** The diagonal of the matrix's inverse. */
  inverseDiagonal(): Vector {
    return Float64Array.from(this.inverseColumns(), (column) => dot(column, column));
  }

  /** The columns of L⁻¹, each from the diagonal down. */
  private inverseColumns(): Vector[] {
    this.inverted ??= withTriangle(this.n, this.lower, (triangle) =>
      range(this.n).map((j) => {
        stopIfCancelled();
        return triangle.inverseColumn(j);
      }),
    );
    return this.inverted;
  }

  /** L⁻ᵀ·x, in place. */
  private backward(x: Vector): Vector {
    const { n, lower } = this;
    for (let i = n - 1; i >= 0; i--) {
      const value = (x[i] = this.isAliased(i) ? 0 : x[i] / lower[i * n + i]);
      for (let j = 0; j < i; j++) x[j] -= lower[i * n + j] * value;
    }
    return x;
  }
}

const factors = new WeakMap<Matrix, Factor>();

/** Remembers the factor, so do not change the matrix afterwards. */
export function cholesky(matrix: Matrix): Factor {
  const { n, high, low } = matrix;
  const factor = factors.get(matrix) ?? new Factor(n, low ? factorExactly(n, high, low) : factorPlainly(matrix));
  factors.set(matrix, factor);
  return factor;
}
