// Gradient descent, for the regressions and for typed functions alike.
import type { Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import { DivergenceMonitor } from './divergence';
import type { Observer } from './history';
import type { Objective, Point } from './objective';
import { plainStep } from './step-rule';

export interface DescentPlan {
  rate: number;
  maxIterations: number;
  /** Whether a step was the last, by the largest move of a parameter and the gradient that it followed. */
  isLast(move: number, gradient: Vector): boolean;
}

export interface Descent {
  end: 'settled' | 'out-of-iterations' | 'grew' | 'swung' | 'not-finite';
  /** The last place with a finite cost. */
  parameters: Vector;
  point: Point;
  /** For `not-finite`: where the step led. */
  beyond?: Vector;
}

export const hasDiverged = ({ end }: Descent): boolean => end !== 'settled' && end !== 'out-of-iterations';

function isFinitePoint({ cost, gradient }: Point): boolean {
  for (let j = 0; j < gradient.length; j++) if (!Number.isFinite(gradient[j])) return false;
  return Number.isFinite(cost);
}

function sizeOfStep(from: Vector, to: Vector): { largestMove: number; squaredLength: number } {
  let largestMove = 0;
  let squaredLength = 0;
  for (let j = 0; j < to.length; j++) {
    const move = to[j] - from[j];
    largestMove = Math.max(largestMove, Math.abs(move));
    squaredLength += move * move;
  }
  return { largestMove, squaredLength };
}

export async function descend(
  objective: Objective,
  start: Vector,
  plan: DescentPlan,
  observe: Observer,
): Promise<Descent> {
  let parameters = start;
  let point = await objective.evaluate(start, 'quick');
  if (!isFinitePoint(point)) return { end: 'not-finite', parameters, point, beyond: start };
  observe(point.cost, parameters);

  const step = plainStep(plan.rate, objective.lasso);
  const monitor = new DivergenceMonitor(point.cost);
  for (let iteration = 1; iteration <= plan.maxIterations; iteration++) {
    stopIfCancelled();
    const { gradient } = point;
    const next = step(parameters, gradient);
    const answer = objective.evaluate(next, 'quick');
    // A linear step takes less time than an await.
    const reached = answer instanceof Promise ? await answer : answer;
    if (!isFinitePoint(reached)) return { end: 'not-finite', parameters, point, beyond: next };

    const { largestMove, squaredLength } = sizeOfStep(parameters, next);
    parameters = next;
    point = reached;
    observe(point.cost, parameters);
    const end = plan.isLast(largestMove, gradient) ? 'settled' : monitor.watch(point.cost, squaredLength / plan.rate);
    if (end) return { end, parameters, point };
  }
  return { end: monitor.isRisingAboveStart ? 'grew' : 'out-of-iterations', parameters, point };
}
