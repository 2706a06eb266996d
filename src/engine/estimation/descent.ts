// Gradient descent on a regression, and how near it came.
import { describeModel } from '../../report/models';
import type { Options } from '../../report/options';
import { norm, subtract, type Vector } from '../algebra/vector';
import { descend, type Descent } from '../optimize/descent';
import type { Observer } from '../optimize/history';
import type { Optimum } from '../optimize/newton';
import type { Regression } from './regression';
import { startOf } from './start';
import { costUnitOf, workOfGradient } from './tuning';

/** The work that `auto` may spend on descent: a whole curve for a classroom file, and two steps for a huge one. */
const BUDGET = 2.5e7;
const FEWEST_STEPS = 2;
/** Fewer steps than this show only the start of a curve. */
const WHOLE_CURVE = 500;

/** Descent has converged where its weights are within this share of the optimum's, by their z-scored length, … */
const NEAR_WEIGHTS = 0.01;
/** … which counts as at least this share of the typical error, so that weights of nearly zero can be reached too, … */
const LEAST_WEIGHTS = 0.1;
/** … and its cost within this share of the least, or within a negligible share of the cost without features. */
const NEAR_COST = 1e-3;
const NEGLIGIBLE_COST = 1e-8;

export function affordableSteps(regression: Regression): number {
  const steps = BUDGET / workOfGradient(regression);
  // Where the whole curve is out of reach anyway, its start will do, and a refit stays instant.
  return Math.max(FEWEST_STEPS, Math.floor(steps < WHOLE_CURVE ? steps / 3 : steps));
}

/** By the user's options, in the shown frame. `objective` may be that of a sample. */
export function descendOn(
  regression: Regression,
  options: Options,
  observe: Observer,
  objective = regression.objective,
): Promise<Descent> {
  const { coordinates, design } = regression;
  const tolerance = options.tolerance ?? describeModel(design.model).likelihood!.tolerance;
  const plan = {
    rate: options.learningRate,
    maxIterations: options.maxIterations,
    isLast: (move: number) => move < tolerance,
  };
  return descend(
    coordinates.shownObjective(objective),
    coordinates.toShown(startOf(regression, options)),
    plan,
    observe,
  );
}

/** The intercept counts through the cost alone: by its size it could swamp all weights. */
export function isNear(regression: Regression, parameters: Vector, cost: number, optimum: Optimum): boolean {
  const { weightIndices } = regression.spec.layout;
  const weightsOf = (all: Vector): Vector => Float64Array.from(weightIndices, (index) => all[index]);
  const best = weightsOf(optimum.parameters);
  const size = Math.max(norm(best), LEAST_WEIGHTS * Math.sqrt(2 * optimum.cost));
  const allowedExcess = NEAR_COST * optimum.cost + NEGLIGIBLE_COST * costUnitOf(regression);
  return norm(subtract(weightsOf(parameters), best)) <= NEAR_WEIGHTS * size && cost - optimum.cost <= allowedExcess;
}
