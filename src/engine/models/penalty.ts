import { withDiagonal, type Matrix, type Vector } from '../algebra/matrix';
import { lassoCost, type Objective, type Point } from '../optimize/objective';

/** The strength on each parameter: ½·ridge·θ² + lasso·|θ|. */
export interface Penalty {
  ridge: Vector;
  lasso?: Vector;
}

/** `strength` is λ/m. `sizes` turn one output's parameters into the weights that are penalized; the intercept's is 0. */
export function penaltyOf(strength: number, l1Ratio: number, sizes: Vector, outputs: number): Penalty {
  const all = Float64Array.from({ length: outputs * sizes.length }, (_, at) => sizes[at % sizes.length]);
  return {
    ridge: all.map((size) => strength * (1 - l1Ratio) * size * size),
    lasso: strength * l1Ratio > 0 ? all.map((size) => strength * l1Ratio * size) : undefined,
  };
}

export function penalized(loss: Objective, { ridge, lasso }: Penalty): Objective {
  if (!lasso && ridge.every((strength) => strength === 0)) return loss;
  // A linear loss always has the same Hessian. Giving the same sum back saves factoring it again.
  let known: { of: Matrix; sum: Matrix } | undefined;
  const add = ({ cost, gradient, curvature }: Point, parameters: Vector): Point => {
    let total = cost + lassoCost(lasso, parameters);
    for (let j = 0; j < ridge.length; j++) {
      gradient[j] += ridge[j] * parameters[j];
      total += (ridge[j] * parameters[j] * parameters[j]) / 2;
    }
    if (curvature && known?.of !== curvature) known = { of: curvature, sum: withDiagonal(curvature, ridge) };
    return { cost: total, gradient, curvature: curvature && known?.sum };
  };
  return {
    lasso,
    evaluate(parameters, need) {
      const point = loss.evaluate(parameters, need);
      return point instanceof Promise ? point.then((reached) => add(reached, parameters)) : add(point, parameters);
    },
  };
}
