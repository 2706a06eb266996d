// What the Gram matrix tells about a logistic fit, before any pass over the rows.
import { logistic } from '../../report/logistic';
import { cholesky } from '../algebra/cholesky';
import { scaled, type Matrix } from '../algebra/matrix';
import { dot, scale } from '../algebra/vector';
import { targetProducts } from '../design/gram';
import { newton } from '../optimize/newton';
import type { Objective, Point } from '../optimize/objective';
import type { WarmStart } from './family';

// The quadrature points that stand for a standard normal distribution.
const LARGEST_Z = 6;
const SPACING = 1 / 8;
/** A steeper curve falls between those points, and the classes are as good as separated. */
const STEEPEST = 15;

/** The log-loss of an intercept and a slope on a normal score that has this covariance with the class. */
function lossOnNormalScore(positiveShare: number, covariance: number): Objective {
  return {
    evaluate([intercept, slope]): Point {
      let cost = -intercept * positiveShare - slope * covariance;
      const gradient = Float64Array.of(-positiveShare, -covariance);
      const high = new Float64Array(4);
      for (let z = -LARGEST_Z; z <= LARGEST_Z; z += SPACING) {
        const mass = (SPACING * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
        const p = logistic(intercept + slope * z);
        const curvature = mass * p * (1 - p);
        cost += mass * Math.log1p(Math.exp(intercept + slope * z));
        gradient[0] += mass * p;
        gradient[1] += mass * p * z;
        high[0] += curvature;
        high[2] = high[1] += curvature * z;
        high[3] += curvature * z * z;
      }
      return { cost, gradient, hessian: { n: 2, high } };
    },
  };
}

/**
 * The optimum and its Hessian if the terms were normally distributed: the weights are then a multiple of those of
 * least squares (Brillinger, 1982). Other terms get a start that is near, which saves a few passes all the same.
 */
export async function logisticStart(
  gram: Matrix,
  products: Matrix,
  positiveShare: number,
): Promise<WarmStart | undefined> {
  const covariances = targetProducts(gram);
  const linearWeights = cholesky(products).solve(covariances);
  const covariance = Math.sqrt(dot(linearWeights, covariances));
  const loss = lossOnNormalScore(positiveShare, covariance);
  const curve = await newton(loss, new Float64Array(2), { unit: 1, tolerance: 1e-12 });
  const [intercept, slope] = curve.parameters;
  if (curve.end !== 'converged' || !(covariance > 0 && slope < STEEPEST)) return undefined;

  // The rows weigh the same on average in every direction but those of the intercept and of the score.
  const [ofIntercept, mixed, , ofScore] = curve.hessian!.high;
  const direction = scale(1 / covariance, covariances);
  const hessian = scaled({ n: products.n, high: products.high }, ofIntercept);
  const { n, high } = hessian;
  for (let i = 1; i < n; i++) {
    high[i] = high[i * n] = mixed * direction[i];
    for (let j = 1; j < n; j++) high[i * n + j] += (ofScore - ofIntercept) * direction[i] * direction[j];
  }
  const parameters = scale(slope / covariance, linearWeights);
  parameters[0] = intercept;
  return { parameters, hessian };
}
