// How the estimates would vary in other samples.
import { cholesky, type Factor } from '../algebra/cholesky';
import { dot, scale, type Vector } from '../algebra/vector';
import type { Regression } from '../estimation/regression';
import type { Solution } from '../estimation/solution';

/** Of the parameters in the working frame. */
export interface Covariance {
  /** Infinity where the statistics are normal. */
  degreesOfFreedom: number;
  variances(): Vector;
  /** Of the combination cᵀθ. */
  varianceOf(combination: Vector): number;
}

/** What the model's own assumptions give: the dispersion over the summed information. */
export class ClassicalCovariance implements Covariance {
  /** Of the Hessian of the mean loss. */
  readonly factor: Factor;
  readonly dispersion: number;
  readonly degreesOfFreedom: number;
  private readonly rows: number;

  constructor({ family, design, spec }: Regression, { optimum }: Solution) {
    const { hessian, cost } = optimum!;
    this.rows = design.rows.used;
    this.factor = cholesky(hessian!);
    this.degreesOfFreedom = family.dispersion ? this.rows - spec.layout.size : Infinity;
    this.dispersion = family.dispersion?.(cost, this.rows, this.degreesOfFreedom) ?? 1;
  }

  variances(): Vector {
    return scale(this.dispersion / this.rows, this.factor.inverseDiagonal());
  }

  varianceOf(combination: Vector): number {
    const whitened = this.factor.forward(combination);
    return (this.dispersion / this.rows) * dot(whitened, whitened);
  }
}
