// Half the mean squared error, from the Gram matrix alone: an iteration never revisits the rows.
import { ExactSum, sumError } from '../algebra/exact';
import { dot, pick, range, scaled, type Matrix, type Vector } from '../algebra/matrix';
import type { Objective, Point } from '../optimize/objective';

/** `gram` has the ones first and the target, less `targetCentre`, last. `products` is its Hessian, if known. */
export function linearLoss(gram: Matrix, targetCentre: number, products?: Matrix): Objective {
  const { n, high, low } = gram;
  const rows = high[0];
  let curvature = products;
  // The residual of a row is its columns times these.
  const weights = new Float64Array(n).fill(-1);

  function plainly(gradient: Vector): number {
    let squares = 0;
    for (let i = 0; i < n; i++) {
      const product = dot(weights, high, n, 0, i * n);
      squares += weights[i] * product;
      if (i < n - 1) gradient[i] = product / rows;
    }
    return squares;
  }

  function exactly(gradient: Vector, rest: Float64Array, interceptLow: number): number {
    const squares = new ExactSum();
    for (let i = 0; i < n; i++) {
      const product = new ExactSum();
      for (let j = 0; j < n; j++) product.add(high[i * n + j], weights[j], rest[i * n + j], j ? 0 : interceptLow);
      squares.add(product.high, weights[i], product.low, i ? 0 : interceptLow);
      if (i < n - 1) gradient[i] = product.high / rows;
    }
    return squares.high;
  }

  return {
    evaluate(parameters, need): Point {
      weights.set(parameters);
      weights[0] -= targetCentre;
      const gradient = new Float64Array(n - 1);
      const squares =
        low && need !== 'quick' ? exactly(gradient, low, sumError(parameters[0], -targetCentre)) : plainly(gradient);
      const cost = Math.max(0, squares) / (2 * rows);
      if (need !== 'curvature') return { cost, gradient };
      curvature ??= scaled(pick(gram, range(n - 1)), 1 / rows);
      return { cost, gradient, curvature };
    },
  };
}

/** The variance of a column of a Gram matrix whose first column is the ones. */
export function varianceIn({ n, high }: Matrix, column: number): number {
  return Math.max(0, high[column * n + column] / high[0] - (high[column] / high[0]) ** 2);
}
