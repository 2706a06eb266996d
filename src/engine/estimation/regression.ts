// A design and a λ, posed as a cost to minimize.
import type { Options } from '../../report/options';
import type { Vector } from '../algebra/vector';
import type { Design } from '../design/design';
import type { Moments } from '../design/moments';
import { TRAINING_ROWS } from '../design/subsets';
import type { Family } from '../likelihood/family';
import { leastSquares } from '../likelihood/least-squares';
import type { Objective } from '../optimize/objective';
import { conditionedBasis, varyingBasis, type Basis } from './basis';
import { familyOf, lossOn } from './loss';
import { parameterize, shownFrameOf, type Parameterization } from './parameters';
import { penalized, penaltyFactors, penaltyOf, type Penalty } from './penalty';

export interface Regression extends Parameterization {
  family: Family;
  lambda: number;
  penalty: Penalty;
  /** On the training rows, without and with the penalty. */
  loss: Objective;
  objective: Objective;
  /** Beside huge values: a start for Newton's method, and the proof that the classes are not separated. */
  optimumOfUsualRows?: Start;
}

export interface Start {
  parameters: Vector;
  /** NaN after a descent that diverged. */
  cost: number;
  gradient?: Vector;
}

type PenaltyOptions = Pick<Options, 'l1Ratio' | 'standardize'>;

/** Whether the solvers work on the z-scored terms, of which the Gram matrix tells much. */
export const worksOnBasis = ({ spec, basis }: Parameterization): boolean => spec.frame === basis.frame;

async function lossOnTrainingRows(parameterization: Parameterization): Promise<Objective> {
  const { spec, basis } = parameterization;
  const { loss: rowLoss } = familyOf(spec);
  if (rowLoss === 'least-squares') return leastSquares(basis.gram, basis.targetMean, basis.products);
  const loss = await lossOn(spec, TRAINING_ROWS);
  if (!rowLoss.gradientAtZero || !worksOnBasis(parameterization)) return loss;
  return {
    evaluate(parameters, need) {
      if (need === 'hessian' || parameters.some(Boolean)) return loss.evaluate(parameters, need);
      const cost = rowLoss.lossAtZero(spec.classes, basis.targetMean);
      return { cost, gradient: rowLoss.gradientAtZero!(basis.gram, basis.targetMean) };
    },
  };
}

export async function regressionOn(
  design: Design,
  basis: Basis,
  lambda: number,
  options: PenaltyOptions,
  workingFrame = basis.frame,
): Promise<Regression> {
  const family = familyOf(design);
  const frames = { working: workingFrame, shown: shownFrameOf(basis, options.standardize) };
  const parameterization = parameterize(design, basis, frames, lambda > 0);

  const factors = penaltyFactors(basis, options.standardize);
  const penalty = penaltyOf(lambda / design.rows.used, options, factors, parameterization.spec.layout);
  const loss = await lossOnTrainingRows(parameterization);
  return { ...parameterization, family, lambda, penalty, loss, objective: penalized(loss, penalty) };
}

export async function poseRegression(
  design: Design,
  moments: Moments,
  lambda: number,
  options: PenaltyOptions,
): Promise<Regression> {
  // A lasso solves for its active terms alone, so the conditioning of all does not matter to it.
  if (lambda > 0 && options.l1Ratio > 0) return regressionOn(design, varyingBasis(design, moments), lambda, options);
  const weakestFactor = options.standardize ? 1 : Math.min(...moments.frame.scales.filter((scale) => scale > 0));
  const ridge = (lambda / design.rows.used) * weakestFactor ** 2;
  return regressionOn(design, await conditionedBasis(design, moments, ridge), lambda, options);
}
