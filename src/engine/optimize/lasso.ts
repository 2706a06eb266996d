// Newton's step under an L1 penalty: the minimum of the quadratic model plus the penalty.
import { cholesky } from '../algebra/cholesky';
import { along, pick, range, type Matrix, type Vector } from '../algebra/matrix';
import { stopIfCancelled } from '../workers/cancel';
import { softThreshold } from './objective';

/** A few do, as a rule. If these do not, Newton's next iteration goes on from where they ended. */
const MOST_ROUNDS = 40;

class Quadratic {
  readonly at: Vector;
  private readonly slope: Vector;

  constructor(
    private readonly curvature: Matrix,
    private readonly lasso: Vector,
    start: Vector,
    gradient: Vector,
  ) {
    this.at = start.slice();
    this.slope = gradient.slice();
  }

  /** One sweep of coordinate descent. Returns whether a parameter left zero, reached it or crossed it. */
  sweep(): boolean {
    const { n, high } = this.curvature;
    let changed = false;
    for (let j = 0; j < n; j++) {
      const bend = high[j * n + j];
      if (!(bend > 0)) continue;
      // The margin keeps a term that only ties with the penalty, such as a copy of another, at exactly zero.
      if (this.at[j] === 0 && Math.abs(this.slope[j]) <= this.lasso[j] * (1 + 1e-10)) continue;
      const value = softThreshold(this.at[j] - this.slope[j] / bend, this.lasso[j] / bend);
      changed ||= this.lasso[j] > 0 && Math.sign(value) !== Math.sign(this.at[j]);
      this.move(j, value);
    }
    return changed;
  }

  /** With the signs held, the minimum is one solve away. Goes there, or until a sign would change. */
  jump(): boolean {
    const { at, slope, lasso } = this;
    const active = range(at.length).filter((j) => at[j] !== 0 || lasso[j] === 0);
    const factor = cholesky(pick(this.curvature, active));
    const pull = Float64Array.from(active, (j) => -slope[j] - Math.sign(at[j]) * lasso[j]);
    let step = factor.solve(pull);
    let share = 1;
    // Where the active terms depend on each other, trading one for the rest changes only the penalty.
    for (let i = 0; i < active.length && share === 1; i++) {
      if (!factor.passedOver(i)) continue;
      const trade = factor.explain(i);
      trade[i] = -1;
      const gain = trade.reduce((total, weight, k) => total - weight * Math.sign(at[active[k]]) * lasso[active[k]], 0);
      if (Math.abs(gain) > 1e-9 * lasso[active[i]])
        [step, share] = [trade.map((weight) => weight * Math.sign(gain)), Infinity];
    }
    let blocking = -1;
    active.forEach((j, i) => {
      const toZero = -at[j] / step[i];
      if (lasso[j] > 0 && toZero > 0 && toZero < share) [share, blocking] = [toZero, j];
    });
    if (share < Infinity) active.forEach((j, i) => this.move(j, j === blocking ? 0 : at[j] + share * step[i]));
    return blocking < 0;
  }

  private move(j: number, value: number): void {
    const { n, high } = this.curvature;
    const change = value - this.at[j];
    if (change === 0) return;
    this.at[j] = value;
    for (let i = 0; i < n; i++) this.slope[i] += change * high[j * n + i];
  }
}

/** Coordinate descent finds which parameters are zero, and a solve gives the others to full precision. */
export function lassoStep(curvature: Matrix, gradient: Vector, parameters: Vector, lasso: Vector): Vector {
  const model = new Quadratic(curvature, lasso, parameters, gradient);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    stopIfCancelled();
    for (let sweeps = 0; sweeps < 3 + round && model.sweep();) sweeps++;
    // A jump that is cut short has set a parameter to zero, so this ends.
    while (!model.jump()) stopIfCancelled();
    if (!model.sweep()) break;
  }
  return along(model.at, parameters, -1);
}
