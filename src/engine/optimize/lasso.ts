// Newton's step under an L1 penalty: the minimum of the quadratic model plus the penalty.
import { range } from '../algebra/arrays';
import { cholesky, type Factor } from '../algebra/cholesky';
import { entry, pick, type Matrix } from '../algebra/matrix';
import { dot, scale, subtract, type Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import { softThreshold } from './objective';

/** A few do, as a rule. If these do not, Newton's next iteration goes on from where they ended. */
const MOST_ROUNDS = 40;
/** Before the first solve. Each further round has one more. */
const FIRST_SWEEPS = 3;
/** This margin keeps a term that only ties with the penalty, such as a copy of another, at exactly zero. */
const TIE_MARGIN = 1 + 1e-10;
/** A change of the penalty below this share of one term's is a rounding error. */
const LEAST_GAIN = 1e-9;

class PenalizedQuadratic {
  readonly parameters: Vector;
  /** Of the quadratic alone, at the current parameters. */
  private readonly gradient: Vector;

  constructor(
    private readonly hessian: Matrix,
    private readonly lasso: Vector,
    start: Vector,
    gradient: Vector,
  ) {
    this.parameters = start.slice();
    this.gradient = gradient.slice();
  }

  /** One sweep of coordinate descent. Returns whether a parameter left zero, reached it or crossed it. */
  sweep(): boolean {
    const { parameters, gradient, lasso } = this;
    let signChanged = false;
    for (let j = 0; j < parameters.length; j++) {
      const curvature = entry(this.hessian, j, j);
      const staysAtZero = parameters[j] === 0 && Math.abs(gradient[j]) <= lasso[j] * TIE_MARGIN;
      if (!(curvature > 0) || staysAtZero) continue;
      const value = softThreshold(parameters[j] - gradient[j] / curvature, lasso[j] / curvature);
      if (lasso[j] > 0 && Math.sign(value) !== Math.sign(parameters[j])) signChanged = true;
      this.set(j, value);
    }
    return signChanged;
  }

  /** With the signs held, the minimum is one solve away. Goes there, or until a sign would change: then it is false. */
  solveActiveSet(): boolean {
    const { parameters, gradient, lasso } = this;
    const active = range(parameters.length).filter((j) => parameters[j] !== 0 || lasso[j] === 0);
    const factor = cholesky(pick(this.hessian, active));
    const penaltySlopes = Float64Array.from(active, (j) => Math.sign(parameters[j]) * lasso[j]);
    const free = this.freeDirection(factor, active, penaltySlopes);
    const direction = free ?? factor.solve(penaltySlopes.map((slope, i) => -gradient[active[i]] - slope));

    let distance = free ? Infinity : 1;
    let blocking = -1;
    for (const [i, j] of active.entries()) {
      const toZero = -parameters[j] / direction[i];
      if (lasso[j] > 0 && toZero > 0 && toZero < distance) {
        distance = toZero;
        blocking = j;
      }
    }
    if (distance < Infinity)
      for (const [i, j] of active.entries()) this.set(j, j === blocking ? 0 : parameters[j] + distance * direction[i]);
    return blocking < 0;
  }

  /** Where the active terms depend on each other, trading one for the rest changes only the penalty. This lowers it. */
  private freeDirection(factor: Factor, active: number[], penaltySlopes: Vector): Vector | undefined {
    for (let i = 0; i < active.length; i++) {
      if (!factor.isAliased(i)) continue;
      const trade = factor.dependence(i);
      trade[i] = -1;
      const gain = -dot(trade, penaltySlopes);
      if (Math.abs(gain) > LEAST_GAIN * this.lasso[active[i]]) return scale(Math.sign(gain), trade);
    }
    return undefined;
  }

  private set(j: number, value: number): void {
    const { n, high } = this.hessian;
    const change = value - this.parameters[j];
    if (change === 0) return;
    this.parameters[j] = value;
    for (let i = 0; i < n; i++) this.gradient[i] += change * high[j * n + i];
  }
}

/** Coordinate descent finds which parameters are zero, and a solve gives the others to full precision. */
export function lassoStep(hessian: Matrix, gradient: Vector, parameters: Vector, lasso: Vector): Vector {
  const model = new PenalizedQuadratic(hessian, lasso, parameters, gradient);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    stopIfCancelled();
    for (let sweeps = 0; sweeps < FIRST_SWEEPS + round; sweeps++) if (!model.sweep()) break;
    // A solve that is cut short has set a parameter to zero, so this ends.
    while (!model.solveActiveSet()) stopIfCancelled();
    if (!model.sweep()) break;
  }
  return subtract(model.parameters, parameters);
}
