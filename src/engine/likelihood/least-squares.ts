// Half the mean squared error, from the Gram matrix alone: an iteration never revisits the rows.
import { range } from '../algebra/arrays';
import { ExactSum, sumError } from '../algebra/exact';
import type { Matrix } from '../algebra/matrix';
import { dot, type Vector } from '../algebra/vector';
import { meanProducts, targetColumn, totalWeight } from '../design/gram';
import type { Objective, Point } from '../optimize/objective';

/** Writes G·b into `products`, and returns bᵀ·G·b. */
function quadraticForm({ n, high }: Matrix, b: Vector, products: Vector): number {
  for (let i = 0; i < n; i++) products[i] = dot(b, high, n, 0, i * n);
  return dot(b, products);
}

/** The same in about 31 digits. `roundoff` is what rounding took from the first of b. */
function exactQuadraticForm({ n, high, low }: Matrix, b: Vector, roundoff: number, products: Vector): number {
  const total = new ExactSum();
  for (let i = 0; i < n; i++) {
    const product = new ExactSum();
    for (let j = 0; j < n; j++) product.add(high[i * n + j], b[j], low![i * n + j], j === 0 ? roundoff : 0);
    total.add(product.high, b[i], product.low, i === 0 ? roundoff : 0);
    products[i] = product.high;
  }
  return total.high;
}

/** `gram` has the target less `targetCentre`. `knownHessian` saves working that out, and factoring it again. */
export function leastSquares(gram: Matrix, targetCentre: number, knownHessian?: Matrix): Objective {
  const size = targetColumn(gram);
  const weight = totalWeight(gram);
  let hessian = knownHessian;
  // A row's residual is its columns times b: the parameters, and −1 for the target.
  const b = new Float64Array(gram.n).fill(-1);
  const products = new Float64Array(gram.n);
  return {
    evaluate(parameters, need): Point {
      b.set(parameters);
      b[0] -= targetCentre;
      const squares =
        gram.low && need !== 'quick'
          ? exactQuadraticForm(gram, b, sumError(parameters[0], -targetCentre), products)
          : quadraticForm(gram, b, products);
      const cost = Math.max(0, squares) / (2 * weight);
      const gradient = new Float64Array(size);
      for (let j = 0; j < size; j++) gradient[j] = products[j] / weight;
      if (need !== 'hessian') return { cost, gradient };
      hessian ??= meanProducts(gram, range(size));
      return { cost, gradient, hessian };
    },
  };
}
