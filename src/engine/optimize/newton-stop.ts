// When Newton's method ends, and how.
import { cholesky } from '../algebra/cholesky';
import type { NewtonPlan, NewtonStep } from './newton-step';
import type { Point } from './objective';

export interface Stop {
  end: 'converged' | 'unbounded' | 'stalled';
  takesStep: boolean;
}

/** A row far out on the flat of a sigmoid moves by one unit a step, and may be 320 units from where it belongs. */
const MOST_ITERATIONS = 400;
/** A decrement below this share of the unit drowns in the rounding of the cost. */
export const ROUNDING_LEVEL = 1e-9;
/** Convergence is quadratic, so a decrement that shrinks by less than this factor has met the rounding errors. */
const LEAST_SHRINKING = 4;
/** Along a valley of optima, a step gains less than this share of the cost. */
const VALLEY_GAIN = 1e-10;

export const STALLED: Stop = { end: 'stalled', takesStep: false };

function hasConverged(step: NewtonStep, previous: NewtonStep | undefined, plan: NewtonPlan): boolean {
  if (!step.isShort || !(step.isExact || plan.trustsGuess)) return false;
  if (step.decrement <= plan.tolerance * plan.unit) return true;
  const stagnates = Boolean(previous?.isExact) && step.decrement >= previous!.decrement / LEAST_SHRINKING;
  return stagnates && step.decrement <= ROUNDING_LEVEL * plan.unit;
}

export async function reasonToStop(
  { step, previous, iteration }: { step: NewtonStep; previous?: NewtonStep; iteration: number },
  { cost, hessian }: Point,
  hasLasso: boolean,
  plan: NewtonPlan,
): Promise<Stop | undefined> {
  if (hasConverged(step, previous, plan)) {
    // Along a direction in which the curvature has vanished there was no step, and so nothing is known.
    const isBlind = plan.isUnbounded && hessian && cholesky(hessian).singular;
    return isBlind ? STALLED : { end: 'converged', takesStep: true };
  }
  if (step.isExact && previous?.isExact && !step.isShort) {
    // A lasso's optimum can be a whole valley. Steps along it stay long, gain nothing, and end in rounding errors.
    if (hasLasso && previous.decrement <= VALLEY_GAIN * cost) return { end: 'converged', takesStep: false };
    const keepsItsLength = step.size > previous.size / 2;
    if (keepsItsLength && (await plan.isUnbounded?.(step.direction))) return { end: 'unbounded', takesStep: false };
  }
  return iteration > MOST_ITERATIONS || !Number.isFinite(step.decrement) ? STALLED : undefined;
}
