// Newton's method on a regression, from the best start at hand.
import { withDiagonal } from '../algebra/matrix';
import type { WarmStart } from '../likelihood/family';
import type { Observer } from '../optimize/history';
import { newton, type Optimum } from '../optimize/newton';
import type { Point } from '../optimize/objective';
import type { Regression, Start } from './regression';
import { canSeparate } from './separation';
import { newtonPlanFor } from './tuning';

/** With less summed loss than this, every row is predicted with certainty, and the cost is too flat to steer by. */
const SATURATED_LOSS = 0.1;
const SAME_COST = 1e-9;
/** A warm start rests on the terms' moments, which take many rows for each parameter. */
const WARM_START_ROWS = 10;

function costAtZero({ family: { loss }, spec, basis }: Regression): number {
  // Least squares is one step from anywhere.
  return loss === 'least-squares' ? Number.MAX_VALUE : loss.lossAtZero(spec.classes, basis.targetMean);
}

export function isUsable(regression: Regression, { cost }: Start): boolean {
  const isSaturated = canSeparate(regression) && cost * regression.design.rows.used < SATURATED_LOSS;
  return !isSaturated && cost <= costAtZero(regression) + SAME_COST;
}

async function warmStartOf({
  family: { loss },
  basis,
  design,
  spec,
  penalty,
}: Regression): Promise<WarmStart | undefined> {
  if (loss === 'least-squares' || design.rows.used < WARM_START_ROWS * spec.layout.size) return undefined;
  const start = await loss.warmStart?.(basis.gram, basis.products, basis.targetMean);
  return start && { ...start, hessian: withDiagonal(start.hessian, penalty.ridge) };
}

export async function findOptimum(regression: Regression, given: Start, observe?: Observer): Promise<Optimum> {
  const { objective, spec } = regression;
  const plan = newtonPlanFor(regression);
  const zero = spec.layout.zeros();
  const usable = [regression.optimumOfUsualRows, given].find((each) => each && isUsable(regression, each));
  const start = usable ?? { parameters: zero, cost: costAtZero(regression) };

  const fromStart = async (): Promise<Optimum> => {
    // Only a run that steers by a guess can begin without a Hessian.
    if (!plan.guess) return newton(objective, start.parameters, plan, observe);
    const warm = await warmStartOf(regression);
    const atWarm = warm && (await objective.evaluate(warm.parameters, 'precise'));
    if (atWarm && atWarm.cost < start.cost) {
      observe?.(atWarm.cost, warm.parameters);
      return newton(objective, warm.parameters, { ...plan, guess: warm.hessian }, observe, atWarm);
    }
    const atStart: Point | undefined = start.gradient && { cost: start.cost, gradient: start.gradient };
    return newton(objective, start.parameters, plan, observe, atStart);
  };
  const optimum = await fromStart();
  const mayDoBetter = optimum.end === 'stalled' && (start.parameters.some(Boolean) || plan.guess !== undefined);
  return mayDoBetter ? newton(objective, zero, plan, observe) : optimum;
}
