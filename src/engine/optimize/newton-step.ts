// One step of Newton's method, and what it is planned by.
import { cholesky } from '../algebra/cholesky';
import type { Matrix } from '../algebra/matrix';
import { add, dot, maxNorm, scale, type Vector } from '../algebra/vector';
import type { Bfgs } from './bfgs';
import { lassoStep } from './lasso';
import { lassoCost, type Objective, type Point } from './objective';

export interface NewtonPlan {
  /** The size of a cost that matters: that of the model without features. */
  unit: number;
  /** Ends once the Newton decrement is below this share of the unit. That step is still taken. */
  tolerance: number;
  /** Where a Hessian costs many gradients: one to start from, which the steps then correct. */
  guess?: Matrix;
  /** With a guess: after this many slow steps, a true Hessian takes its place. */
  patience?: number;
  /** With a guess: end without computing the true Hessian. */
  trustsGuess?: boolean;
  /** For a cost that may have no minimum: whether it falls for ever along this direction. */
  isUnbounded?(direction: Vector): Promise<boolean>;
}

export interface NewtonStep {
  direction: Vector;
  /** The squared Newton decrement: twice what the quadratic model gains by the whole step. */
  decrement: number;
  /** The largest move of a parameter. */
  size: number;
  /** Whether it hardly moves the parameters. Where classes are separated the decrement vanishes, but steps stay long. */
  isShort: boolean;
  /** Whether it comes from the true Hessian. */
  isExact: boolean;
}

/** A short step moves the parameters by at most this share of their size. */
const SHORT = 1e-4;

function isShort(direction: Vector, parameters: Vector, plan: NewtonPlan): boolean {
  const least = Math.sqrt(plan.unit);
  // One large parameter must not hide that another is on its way to infinity.
  if (plan.isUnbounded)
    return direction.every((move, j) => Math.abs(move) <= SHORT * Math.max(Math.abs(parameters[j]), least));
  return maxNorm(direction) <= SHORT * Math.max(maxNorm(parameters), least);
}

/** By the point's own Hessian if it has one, and otherwise by the estimate. An L1 penalty changes only this solve. */
export function newtonStep(
  { lasso }: Objective,
  parameters: Vector,
  { gradient, hessian }: Point,
  estimate: Bfgs | undefined,
  plan: NewtonPlan,
): NewtonStep {
  const direction = lasso
    ? lassoStep(hessian ?? estimate!.matrix(), gradient, parameters, lasso)
    : (hessian ? cholesky(hessian) : estimate!).solve(scale(-1, gradient));
  const lassoChange = lasso ? lassoCost(lasso, add(parameters, direction)) - lassoCost(lasso, parameters) : 0;
  return {
    direction,
    decrement: Math.abs(dot(gradient, direction) + lassoChange),
    size: maxNorm(direction),
    isShort: isShort(direction, parameters, plan),
    isExact: hessian !== undefined,
  };
}
