// An estimate of the Hessian, for where computing one costs many gradients: a guess, corrected by BFGS after each step.
import { cholesky } from '../algebra/cholesky';
import { along, dot, scaled, times, type Matrix, type Vector } from '../algebra/matrix';

interface Lesson {
  step: Vector;
  /** Of the gradient along the step. */
  change: Vector;
  bend: number;
}

function correct(matrix: Matrix, { step, change, bend }: Lesson): void {
  const { n, high } = matrix;
  const expected = times(matrix, step);
  const believed = dot(step, expected);
  for (let i = 0; i < n && believed > 0; i++) {
    const less = expected[i] / believed;
    const more = change[i] / bend;
    for (let j = 0; j < n; j++) high[i * n + j] += more * change[j] - less * expected[j];
  }
}

export class Estimate {
  private readonly lessons: Lesson[] = [];
  private scale = 1;
  /** The estimate as a matrix, after so many lessons. */
  private formed?: { matrix: Matrix; lessons: number };

  /** With `shapeOnly`, the guess has about the right shape, and each step tells its size anew. */
  constructor(
    private readonly guess: Matrix,
    private readonly shapeOnly: boolean,
  ) {}

  learn(step: Vector, change: Vector): void {
    const bend = dot(step, change);
    if (!(bend > 0)) return;
    this.lessons.push({ step, change, bend });
    if (!this.shapeOnly) return;
    this.scale = bend / dot(step, times(this.guess, step));
    this.formed = undefined;
  }

  /** The estimate's inverse times a vector, without forming either (Nocedal's two loops). */
  solve(vector: Vector): Vector {
    const shares: number[] = [];
    let rest = vector;
    for (const { step, change, bend } of this.lessons.toReversed()) {
      shares.unshift(dot(step, rest) / bend);
      rest = along(rest, change, -shares[0]);
    }
    let solved = along(new Float64Array(rest.length), cholesky(this.guess).solve(rest), 1 / this.scale);
    this.lessons.forEach(
      ({ step, change, bend }, k) => (solved = along(solved, step, shares[k] - dot(change, solved) / bend)),
    );
    return solved;
  }

  /** It changes with the next lesson. */
  matrix(): Matrix {
    this.formed ??= { matrix: scaled(this.guess, this.scale), lessons: 0 };
    const { matrix, lessons } = this.formed;
    for (const lesson of this.lessons.slice(lessons)) correct(matrix, lesson);
    this.formed.lessons = this.lessons.length;
    return matrix;
  }
}
