import type { Options } from '../../report/options';
import { withDiagonal, type Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import { variance } from '../design/gram';
import type { Layout } from '../design/layout';
import type { Moments } from '../design/moments';
import { lassoCost, type Objective, type Point } from '../optimize/objective';

/** The strength on each parameter: ½·ridge·θ² + lasso·|θ|. */
export interface Penalty {
  ridge: Vector;
  lasso?: Vector;
}

/** A z-scored term with less variance than this in a fold's rows is constant there. */
const CONSTANT_VARIANCE = 1e-12;

/**
 * For each column of the frame, what turns its parameter into the weight that is penalized. With standardizing on, that
 * is the term's standard deviation in the rows of the Gram matrix: a fold z-scores the terms in its own way.
 */
export function penaltyFactors({ frame, gram }: Moments, standardize: boolean): Vector {
  return frame.scales.map((scale, column) => {
    if (column === 0) return 0;
    if (!standardize) return scale;
    // A constant tells nothing, and any penalty keeps its weight at zero.
    return variance(gram, column) > CONSTANT_VARIANCE ? Math.sqrt(variance(gram, column)) : 1;
  });
}

/** `strength` is λ/m. */
export function penaltyOf(
  strength: number,
  { l1Ratio }: Pick<Options, 'l1Ratio'>,
  factors: Vector,
  layout: Layout,
): Penalty {
  const [l1, l2] = [strength * l1Ratio, strength * (1 - l1Ratio)];
  return {
    ridge: layout.build((_, column) => l2 * factors[column] ** 2),
    lasso: l1 > 0 ? layout.build((_, column) => l1 * factors[column]) : undefined,
  };
}

export function penaltyCost({ ridge, lasso }: Penalty, parameters: Vector): number {
  let cost = lassoCost(lasso, parameters);
  for (let j = 0; j < ridge.length; j++) cost += (ridge[j] * parameters[j] * parameters[j]) / 2;
  return cost;
}

export function penalized(loss: Objective, penalty: Penalty): Objective {
  const { ridge, lasso } = penalty;
  if (!lasso && ridge.every((strength) => strength === 0)) return loss;
  // Least squares always has the same Hessian. Giving the same sum back saves factoring it again.
  let known: { ofLoss: Matrix; sum: Matrix } | undefined;
  const addPenalty = ({ cost, gradient, hessian }: Point, parameters: Vector): Point => {
    for (let j = 0; j < ridge.length; j++) gradient[j] += ridge[j] * parameters[j];
    if (hessian && known?.ofLoss !== hessian) known = { ofLoss: hessian, sum: withDiagonal(hessian, ridge) };
    return { cost: cost + penaltyCost(penalty, parameters), gradient, hessian: hessian && known?.sum };
  };
  return {
    lasso,
    evaluate(parameters, need) {
      const point = loss.evaluate(parameters, need);
      return point instanceof Promise
        ? point.then((reached) => addPenalty(reached, parameters))
        : addPenalty(point, parameters);
    },
  };
}
