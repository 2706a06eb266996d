// An estimate of the Hessian, for where computing one costs many gradients: a guess, corrected by BFGS after each step.
import { cholesky } from '../algebra/cholesky';
import { along, dot, times, type Matrix, type Vector } from '../algebra/matrix';

interface Lesson {
  step: Vector;
  /** Of the gradient along the step. */
  change: Vector;
  bend: number;
}

export class Estimate {
  private readonly lessons: Lesson[] = [];
  private scale = 1;

  /** With `shapeOnly`, the guess has about the right shape, and each step tells its size anew. */
  constructor(
    private readonly guess: Matrix,
    private readonly shapeOnly: boolean,
  ) {}

  learn(step: Vector, change: Vector): void {
    const bend = dot(step, change);
    if (!(bend > 0)) return;
    this.lessons.push({ step, change, bend });
    if (this.shapeOnly) this.scale = bend / dot(step, times(this.guess, step));
  }

  /** The estimate's inverse times a vector, without forming either (Nocedal's two loops). */
  solve(vector: Vector): Vector {
    const shares: number[] = [];
    let rest = vector;
    for (const { step, change, bend } of this.lessons.toReversed()) {
      shares.unshift(dot(step, rest) / bend);
      rest = along(rest, change, -shares[0]);
    }
    let solved: Vector = cholesky(this.guess)
      .solve(rest)
      .map((value) => value / this.scale);
    this.lessons.forEach(
      ({ step, change, bend }, k) => (solved = along(solved, step, shares[k] - dot(change, solved) / bend)),
    );
    return solved;
  }

  matrix(): Matrix {
    const { n } = this.guess;
    const matrix = { n, high: this.guess.high.map((value) => value * this.scale) };
    for (const { step, change, bend } of this.lessons) {
      const expected = times(matrix, step);
      const believed = dot(step, expected);
      for (let i = 0; i < n && believed > 0; i++) {
        const [less, more] = [expected[i] / believed, change[i] / bend];
        for (let j = 0; j < n; j++) matrix.high[i * n + j] += more * change[j] - less * expected[j];
      }
    }
    return matrix;
  }
}
