// How the solvers go about a regression, by what its evaluations cost.
import { times, withDiagonal, type Matrix } from '../algebra/matrix';
import { targetVariance } from '../design/gram';
import type { Moments } from '../design/moments';
import type { Family, RowLoss } from '../likelihood/family';
import type { NewtonPlan } from '../optimize/newton-step';
import { ratesFor, type Rates } from '../optimize/rates';
import { Coordinates } from './coordinates';
import { assembleHessian } from './loss';
import { worksOnBasis, type Regression } from './regression';
import { canSeparate, separates } from './separation';

/** Above this many products in a Hessian, Newton's method steers by a guess and computes the true one last. */
const CHEAP_HESSIAN = 2e6;
/** A Hessian costs about one gradient for every so many parameters. */
const PARAMETERS_PER_GRADIENT = 30;

/** On the Newton decrement. The last step is still taken, and where the Hessian is true that squares the error. */
const TOLERANCES = { leastSquares: 1e-22, cheapHessian: 1e-20, costlyHessian: 1e-15 };

/** In about nanoseconds: what any evaluation costs, and what a row's loss does beside its terms. */
const OVERHEADS = { leastSquares: 900, pass: 3000, row: 12 };

/** The time of one gradient in about nanoseconds. It is worked out and not measured, so that runs repeat. */
export function workOfGradient({ family, design, spec: { layout } }: Regression): number {
  if (family.loss === 'least-squares') return layout.columns ** 2 + OVERHEADS.leastSquares;
  return design.rows.used * layout.outputs * (layout.columns + OVERHEADS.row) + OVERHEADS.pass;
}

/** The Hessian on the z-scored terms if every row had this curvature. */
function uniformHessian({ spec, basis, penalty }: Regression, loss: RowLoss, curvature: number): Matrix {
  return withDiagonal(
    assembleHessian(spec, loss, () => basis.products, curvature),
    penalty.ridge,
  );
}

/** The size of a cost that matters. That of a likelihood has no unit. */
export function costUnitOf({ family, basis }: { family: Family; basis: Moments }): number {
  return family.loss === 'least-squares' ? targetVariance(basis.gram) : 1;
}

/** After how many slow steps a true Hessian is worth its cost. Undefined where that is small anyway. */
export function patienceOf({
  family,
  spec,
  design,
}: Pick<Regression, 'family' | 'spec' | 'design'>): number | undefined {
  const { size } = spec.layout;
  const isCheap = family.loss === 'least-squares' || design.rows.used * size ** 2 <= CHEAP_HESSIAN;
  return isCheap ? undefined : size / PARAMETERS_PER_GRADIENT;
}

export function newtonPlanFor(regression: Regression): NewtonPlan {
  const { family, spec } = regression;
  const unit = costUnitOf(regression);
  if (family.loss === 'least-squares') return { unit, tolerance: TOLERANCES.leastSquares };
  const isUnbounded: NewtonPlan['isUnbounded'] = canSeparate(regression)
    ? (direction) => separates(regression, direction)
    : undefined;
  const patience = patienceOf(regression);
  const isDelicate = spec.exact || !worksOnBasis(regression);
  if (patience === undefined || isDelicate) return { unit, tolerance: TOLERANCES.cheapHessian, isUnbounded };
  const guess = uniformHessian(regression, family.loss, family.loss.curvatureAtZero(spec.classes));
  return { unit, tolerance: TOLERANCES.costlyHessian, isUnbounded, guess, patience };
}

/** From the largest curvature that the cost can have anywhere. */
export function learningRatesFor(regression: Regression): Rates {
  const { family, basis, spec, penalty, shownFrame } = regression;
  const bound =
    family.loss === 'least-squares'
      ? withDiagonal(basis.products, penalty.ridge)
      : uniformHessian(regression, family.loss, family.loss.largestCurvature(spec.classes, basis.targetMean));
  const coordinates = new Coordinates(basis.frame, shownFrame);
  return ratesFor((vector) => coordinates.shownGradient(times(bound, coordinates.toWorking(vector))), spec.layout.size);
}
