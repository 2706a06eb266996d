// Newton's method with a line search.
import { sumError } from '../algebra/exact';
import type { Matrix } from '../algebra/matrix';
import { add, subtract, type Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import { Curvature } from './curvature';
import type { Observer } from './history';
import { searchLine } from './line-search';
import { newtonStep, type NewtonPlan, type NewtonStep } from './newton-step';
import { reasonToStop, STALLED, type Stop } from './newton-stop';
import type { Objective, Point } from './objective';

export interface Optimum {
  end: Stop['end'];
  parameters: Vector;
  /** What rounding took from the parameters. */
  roundoff?: Vector;
  cost: number;
  /** These two are from before the last, tiny step. A run that trusted its guess has no Hessian. */
  gradient: Vector;
  hessian?: Matrix;
  /** Of that last step. */
  direction: Vector;
}

function optimumAt(parameters: Vector, point: Point, { direction, decrement }: NewtonStep, stop: Stop): Optimum {
  const optimum = { ...point, end: stop.end, parameters, direction };
  if (!stop.takesStep) return optimum;
  return {
    ...optimum,
    parameters: add(parameters, direction),
    roundoff: parameters.map((value, j) => sumError(value, direction[j])),
    cost: Math.max(0, point.cost - decrement / 2),
  };
}

/** `atStart` saves the first evaluation. */
export async function newton(
  objective: Objective,
  start: Vector,
  plan: NewtonPlan,
  observe?: Observer,
  atStart?: Point,
): Promise<Optimum> {
  const curvature = new Curvature(plan);
  let parameters = start;
  let point = atStart ?? (await objective.evaluate(start, curvature.needAtStart));
  let previous: NewtonStep | undefined;
  for (let iteration = 1; ; iteration++) {
    stopIfCancelled();
    const step = newtonStep(objective, parameters, point, curvature.estimate, plan);
    const progress = { step, previous, iteration };
    const stop = await reasonToStop(progress, point, objective.lasso !== undefined, plan);
    if (stop) return optimumAt(parameters, point, step, stop);

    const need = curvature.needAfter(progress, point);
    const reached = await searchLine(objective, { parameters, cost: point.cost }, step, need, plan.unit);
    if (!reached) return optimumAt(parameters, point, step, STALLED);
    curvature.estimate?.add(reached.taken, subtract(reached.point.gradient, point.gradient));
    parameters = add(parameters, reached.taken);
    point = reached.point;
    previous = step;
    observe?.(point.cost, parameters);
  }
}
