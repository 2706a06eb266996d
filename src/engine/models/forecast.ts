// What the Gram matrix tells about a fit of two classes, before any pass over the rows.
import { logistic } from '../../report/logistic';
import { cholesky } from '../algebra/cholesky';
import { dot, scaled, type Matrix, type Vector } from '../algebra/matrix';
import { newton } from '../optimize/newton';
import type { Objective, Point } from '../optimize/objective';

export interface Forecast {
  parameters: Vector;
  curvature: Matrix;
}

// The points that stand for a standard normal distribution.
const REACH = 6;
const SPACING = 1 / 8;
/** A steeper curve falls between those points, and the classes are as good as separated. */
const STEEPEST = 15;

/** The covariance of each z-scored term with the class. `gram` has the ones first and the centred class last. */
function covariances({ n, high }: Matrix): Vector {
  return high.slice((n - 1) * n, n * n - 1).map((total) => total / high[0]);
}

/** At zero every row has a probability of a half. `share` is that of the positive class. */
export function pointAtZero(gram: Matrix, share: number): Point {
  const { high } = gram;
  return { cost: Math.LN2, gradient: covariances(gram).map((each, j) => ((0.5 - share) * high[j]) / high[0] - each) };
}

/** The log-loss of an intercept and a slope on a normal score that has this covariance with the class. */
function lossOnNormalScore(share: number, covariance: number): Objective {
  return {
    evaluate([intercept, slope]): Point {
      let cost = -intercept * share - slope * covariance;
      const gradient = Float64Array.of(-share, -covariance);
      const high = new Float64Array(4);
      for (let z = -REACH; z <= REACH; z += SPACING) {
        const mass = (SPACING * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
        const p = logistic(intercept + slope * z);
        const weight = mass * p * (1 - p);
        cost += mass * Math.log1p(Math.exp(intercept + slope * z));
        gradient[0] += mass * p;
        gradient[1] += mass * p * z;
        high[0] += weight;
        high[2] = high[1] += weight * z;
        high[3] += weight * z * z;
      }
      return { cost, gradient, curvature: { n: 2, high } };
    },
  };
}

/**
 * The optimum and its Hessian if the terms were normally distributed: the weights are then a multiple of those of
 * least squares (Brillinger, 1982). Other terms get a start that is near, which saves a few passes all the same.
 */
export async function forecast(gram: Matrix, products: Matrix, share: number): Promise<Forecast | undefined> {
  const pulls = covariances(gram);
  const leastSquares = cholesky(products).solve(pulls);
  const covariance = Math.sqrt(dot(leastSquares, pulls));
  const curve = await newton(lossOnNormalScore(share, covariance), new Float64Array(2), { unit: 1, tolerance: 1e-12 });
  const [intercept, slope] = curve.parameters;
  if (curve.end !== 'converged' || !(covariance > 0 && slope < STEEPEST)) return undefined;

  // The rows weigh the same on average in every direction but those of the intercept and of the score.
  const [flat, mixed, , steep] = curve.curvature!.high;
  const along = pulls.map((pull) => pull / covariance);
  const curvature = scaled({ n: products.n, high: products.high }, flat);
  const { n, high } = curvature;
  for (let i = 1; i < n; i++) {
    high[i] = high[i * n] = mixed * along[i];
    for (let j = 1; j < n; j++) high[i * n + j] += (steep - flat) * along[i] * along[j];
  }
  return { parameters: leastSquares.map((weight, j) => (j ? (slope * weight) / covariance : intercept)), curvature };
}
