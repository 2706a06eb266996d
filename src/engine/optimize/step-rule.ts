import type { Vector } from '../algebra/vector';
import { softThreshold } from './objective';

/** Gives the next parameters, in a new array. It may remember earlier steps. */
export type StepRule = (parameters: Vector, gradient: Vector) => Vector;

/** θ ← θ − α·∇J. With an L1 penalty it is the proximal gradient step (ISTA). */
export function plainStep(rate: number, lasso?: Vector): StepRule {
  return (parameters, gradient) => {
    const next = new Float64Array(parameters.length);
    for (let j = 0; j < next.length; j++) {
      const moved = parameters[j] - rate * gradient[j];
      next[j] = lasso ? softThreshold(moved, rate * lasso[j]) : moved;
    }
    return next;
  };
}
