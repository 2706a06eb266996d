import type { Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';

export interface Point {
  cost: number;
  gradient: Vector;
  /** Where it was asked for. */
  hessian?: Matrix;
}

/** `quick` may spend digits to save time; `precise` does not; `hessian` is precise and adds that. */
export type Need = 'quick' | 'precise' | 'hessian';

/** What the solvers see of a model. */
export interface Objective {
  evaluate(parameters: Vector, need: Need): Point | Promise<Point>;
  /** The strength of an L1 penalty on each parameter. The cost includes it, and the gradient does not. */
  lasso?: Vector;
}

export function softThreshold(value: number, by: number): number {
  return Math.abs(value) <= by ? 0 : value - Math.sign(value) * by;
}

export function lassoCost(lasso: Vector | undefined, parameters: Vector): number {
  return lasso ? lasso.reduce((total, strength, j) => total + strength * Math.abs(parameters[j]), 0) : 0;
}

/** The gradient of the whole cost, and at a corner of the L1 penalty its shortest subgradient. */
export function subgradient({ lasso }: Objective, parameters: Vector, gradient: Vector): Vector {
  if (!lasso) return gradient;
  return gradient.map((slope, j) =>
    parameters[j] ? slope + Math.sign(parameters[j]) * lasso[j] : softThreshold(slope, lasso[j]),
  );
}
