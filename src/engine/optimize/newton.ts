// Newton's method with a line search. An L1 penalty changes only how the step is found.
import { cholesky } from '../algebra/cholesky';
import { sumError } from '../algebra/exact';
import { along, dot, largestSize, type Matrix, type Vector } from '../algebra/matrix';
import { stopIfCancelled } from '../workers/cancel';
import { Estimate } from './estimate';
import type { Observer } from './history';
import { lassoStep } from './lasso';
import { lassoCost, type Objective, type Point } from './objective';

export interface NewtonPlan {
  /** The size of a cost that matters: that of the model without features. */
  unit: number;
  /** Ends once a step promises less than this share of the unit. That step is still taken. */
  tolerance: number;
  /** Where a Hessian costs many gradients: one to start from, which the steps then correct (BFGS). */
  guess?: Matrix;
  /** With a guess: after this many slow steps, a true Hessian takes its place. */
  patience?: number;
  /** With a guess: end without computing the true Hessian. */
  trustGuess?: boolean;
  /** Whether the cost falls for ever along this step. */
  recedes?(step: Vector): Promise<boolean>;
}

export interface Optimum {
  end: 'converged' | 'unbounded' | 'stalled';
  parameters: Vector;
  /** What rounding took from the parameters. */
  rest: Vector;
  cost: number;
  /** These two are from before the last, tiny step. A run that trusted its guess has no Hessian. */
  gradient: Vector;
  curvature?: Matrix;
  step: Vector;
}

const MOST_ITERATIONS = 200;
const MOST_GUESSED = 25;
/** A step is slow if it shrinks what is left to gain by less than this factor. */
const SLOW_GAIN = 30;

export async function newton(
  objective: Objective,
  start: Vector,
  plan: NewtonPlan,
  observe?: Observer,
  known?: Point,
): Promise<Optimum> {
  const { lasso } = objective;
  let parameters = start;
  let point = known ?? (await objective.evaluate(start, plan.guess ? 'precise' : 'curvature'));
  let estimate = plan.guess && new Estimate(plan.guess, !plan.trustGuess);
  let last = { promise: Infinity, size: Infinity, exact: false };
  let slowSteps = 0;

  for (let iteration = 1; ; iteration++) {
    stopIfCancelled();
    const { cost, gradient } = point;
    const exact = point.curvature !== undefined;
    const solver = point.curvature && !lasso ? cholesky(point.curvature) : estimate!;
    const step = lasso
      ? lassoStep(point.curvature ?? estimate!.matrix(), gradient, parameters, lasso)
      : solver.solve(gradient.map((x) => -x));
    const whole = along(parameters, step);
    const promise = Math.abs(dot(gradient, step) + lassoCost(lasso, whole) - lassoCost(lasso, parameters));
    const size = largestSize(step);
    const finish = (end: Optimum['end'], takesStep = end === 'converged'): Optimum => {
      const rest = parameters.map((value, j) => (takesStep ? sumError(value, step[j]) : 0));
      const reached = takesStep ? { parameters: whole, cost: Math.max(0, cost - promise / 2) } : { parameters, cost };
      return { end, rest, gradient, curvature: point.curvature, step, ...reached };
    };

    // Where the classes are separated the promise vanishes too, but the steps stay long.
    const short = size <= 1e-4 * Math.max(largestSize(parameters), Math.sqrt(plan.unit));
    const atNoise = last.exact && promise >= last.promise / 4 && promise <= 1e-9 * plan.unit;
    if ((exact || plan.trustGuess) && short && (promise <= plan.tolerance * plan.unit || atNoise)) {
      // Along a direction in which the curvature has vanished there was no step, and so nothing is known.
      return finish(plan.recedes && point.curvature && cholesky(point.curvature).singular ? 'stalled' : 'converged');
    }
    // A lasso's optimum can be a whole valley. Steps along it stay long, gain nothing, and end in rounding errors.
    if (lasso && exact && last.exact && !short && last.promise <= 1e-10 * cost) return finish('converged', false);
    if (exact && last.exact && size > last.size / 2 && !short && (await plan.recedes?.(step)))
      return finish('unbounded');
    if (iteration > MOST_ITERATIONS || !Number.isFinite(promise)) return finish('stalled');

    const nearlyThere = !plan.trustGuess && promise <= 100 * plan.tolerance * plan.unit;
    if (estimate && point.curvature) [estimate, slowSteps] = [new Estimate(point.curvature, true), 0];
    else if (promise > last.promise / SLOW_GAIN) slowSteps++;
    const stale = slowSteps >= (plan.patience ?? Infinity) || iteration >= MOST_GUESSED;
    const need = !estimate || nearlyThere || stale ? 'curvature' : 'precise';
    let share = 1;
    let next = await objective.evaluate(whole, need);
    // A change that drowns in the cost's rounding cannot be checked, and needs no check.
    while (
      !(next.cost <= cost - 1e-4 * share * promise + 1e-13 * plan.unit) &&
      !(short && promise < 1e-9 * plan.unit)
    ) {
      if ((share /= 4) < 1e-30) return finish('stalled');
      next = await objective.evaluate(along(parameters, step, share), need);
    }
    const taken = step.map((value) => share * value);
    estimate?.learn(taken, along(next.gradient, gradient, -1));
    parameters = along(parameters, taken);
    point = next;
    last = { promise, size, exact };
    observe?.(point.cost, parameters);
  }
}
