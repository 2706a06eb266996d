// An estimate of the Hessian, for where computing one costs many gradients: a guess, corrected by BFGS after each step.
import { cholesky } from '../algebra/cholesky';
import { scaled, times, type Matrix } from '../algebra/matrix';
import { axpy, dot, scale, type Vector } from '../algebra/vector';

/** A step s, and the change y of the gradient along it. */
interface SecantPair {
  s: Vector;
  y: Vector;
  /** sᵀy */
  curvature: number;
}

/** B ← B + y·yᵀ/(sᵀy) − Bs·(Bs)ᵀ/(sᵀBs), in place. */
function update(matrix: Matrix, { s, y, curvature }: SecantPair): void {
  const { n, high } = matrix;
  const bs = times(matrix, s);
  const sbs = dot(s, bs);
  if (!(sbs > 0)) return;
  for (let i = 0; i < n; i++) {
    const added = y[i] / curvature;
    const removed = bs[i] / sbs;
    for (let j = 0; j < n; j++) high[i * n + j] += added * y[j] - removed * bs[j];
  }
}

export class Bfgs {
  private readonly pairs: SecantPair[] = [];
  private guessFactor = 1;
  /** The estimate as a matrix, after so many pairs. */
  private formed?: { matrix: Matrix; pairs: number };

  /** With `rescales`, the guess has only about the right shape, and each step tells its size anew. */
  constructor(
    private readonly guess: Matrix,
    private readonly rescales: boolean,
  ) {}

  add(s: Vector, y: Vector): void {
    const curvature = dot(s, y);
    if (!(curvature > 0)) return;
    this.pairs.push({ s, y, curvature });
    if (!this.rescales) return;
    this.guessFactor = curvature / dot(s, times(this.guess, s));
    this.formed = undefined;
  }

  /** The estimate's inverse times a vector, without forming either: the two-loop recursion (Nocedal, 1980). */
  solve(vector: Vector): Vector {
    const alphas: number[] = [];
    let q = vector;
    for (let k = this.pairs.length - 1; k >= 0; k--) {
      const { s, y, curvature } = this.pairs[k];
      alphas[k] = dot(s, q) / curvature;
      q = axpy(-alphas[k], y, q);
    }
    let r = scale(1 / this.guessFactor, cholesky(this.guess).solve(q));
    for (const [k, { s, y, curvature }] of this.pairs.entries()) r = axpy(alphas[k] - dot(y, r) / curvature, s, r);
    return r;
  }

  /** It changes with the next pair. */
  matrix(): Matrix {
    this.formed ??= { matrix: scaled(this.guess, this.guessFactor), pairs: 0 };
    for (const pair of this.pairs.slice(this.formed.pairs)) update(this.formed.matrix, pair);
    this.formed.pairs = this.pairs.length;
    return this.formed.matrix;
  }
}
