// Plain gradient descent, for the regressions and for typed functions alike.
import type { Vector } from '../algebra/matrix';
import { stopIfCancelled } from '../workers/cancel';
import type { Observer } from './history';
import { softThreshold, type Objective, type Point } from './objective';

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

/** A stable rate never raises the cost. A logistic fit can recover from a few rises, though. */
const MOST_RISES = 10;
/** The logistic cost is too flat to explode: at too large a rate it swings for ever instead. */
const MOST_SWINGS = 300;

export const hasDiverged = ({ end }: Descent): boolean => end !== 'settled' && end !== 'out-of-iterations';

function isFinitePoint({ cost, gradient }: Point): boolean {
  for (let j = 0; j < gradient.length; j++) if (!Number.isFinite(gradient[j])) return false;
  return Number.isFinite(cost);
}

export async function descend(
  objective: Objective,
  start: Vector,
  plan: DescentPlan,
  observe: Observer,
): Promise<Descent> {
  const { rate } = plan;
  const { lasso } = objective;
  let parameters = start;
  let point = await objective.evaluate(start, 'quick');
  if (!isFinitePoint(point)) return { end: 'not-finite', parameters, point, beyond: start };
  observe(point.cost, parameters);

  const initialCost = point.cost;
  let [best, rises, swings] = [initialCost, 0, 0];
  for (let iteration = 1; iteration <= plan.maxIterations; iteration++) {
    stopIfCancelled();
    const { gradient, cost } = point;
    const next = new Float64Array(parameters.length);
    let move = 0;
    let effort = 0;
    for (let j = 0; j < next.length; j++) {
      const plain = parameters[j] - rate * gradient[j];
      next[j] = lasso ? softThreshold(plain, rate * lasso[j]) : plain;
      const change = next[j] - parameters[j];
      move = Math.max(move, Math.abs(change));
      effort += (change * change) / rate;
    }
    const answer = objective.evaluate(next, 'quick');
    // A linear step takes less time than an await.
    const reached = answer instanceof Promise ? await answer : answer;
    if (!isFinitePoint(reached)) return { end: 'not-finite', parameters, point, beyond: next };
    parameters = next;
    point = reached;
    observe(point.cost, parameters);
    if (plan.isLast(move, gradient)) return { end: 'settled', parameters, point };

    const noise = 1e-12 * (Math.abs(initialCost) + Math.abs(cost));
    rises = point.cost > cost + noise ? rises + 1 : 0;
    // A swing is a step that should have lowered the cost plainly, and did not.
    if (point.cost < best - 1e-6 * effort) [best, swings] = [point.cost, 0];
    else if (effort > 1e3 * noise) swings++;
    if (rises >= MOST_RISES) return { end: 'grew', parameters, point };
    if (swings >= MOST_SWINGS) return { end: 'swung', parameters, point };
  }
  return { end: rises > 0 && point.cost > initialCost ? 'grew' : 'out-of-iterations', parameters, point };
}
