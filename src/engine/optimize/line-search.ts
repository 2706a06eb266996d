// Backtracking until the cost falls by enough (Armijo).
import { add, scale, type Vector } from '../algebra/vector';
import type { NewtonStep } from './newton-step';
import { ROUNDING_LEVEL } from './newton-stop';
import type { Need, Objective, Point } from './objective';

/** The share of the decrement that a step must gain. */
const SUFFICIENT_DECREASE = 1e-4;
/** The rounding error of a cost, as a share of the unit. */
const COST_ERROR = 1e-13;
const BACKTRACKING = 1 / 4;
const SHORTEST_FRACTION = 1e-30;

/** The step that was taken and the point that it leads to, or undefined if no fraction of it lowers the cost. */
export async function searchLine(
  objective: Objective,
  from: { parameters: Vector; cost: number },
  { direction, decrement, isShort }: NewtonStep,
  need: Need,
  unit: number,
): Promise<{ taken: Vector; point: Point } | undefined> {
  // A change that drowns in the cost's rounding cannot be checked, and needs no check.
  const isUncheckable = isShort && decrement < ROUNDING_LEVEL * unit;
  for (let fraction = 1; fraction >= SHORTEST_FRACTION; fraction *= BACKTRACKING) {
    const taken = scale(fraction, direction);
    const point = await objective.evaluate(add(from.parameters, taken), need);
    const enough = from.cost - SUFFICIENT_DECREASE * fraction * decrement + COST_ERROR * unit;
    if (isUncheckable || point.cost <= enough) return { taken, point };
  }
  return undefined;
}
