import { range } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';

/** Where each parameter stands in a vector: output by output, and for each the intercept and then the terms. */
export class Layout {
  constructor(
    readonly outputs: number,
    /** The columns of the frame, the intercept's included. */
    readonly columns: number,
  ) {}

  get size(): number {
    return this.outputs * this.columns;
  }

  indexOf(output: number, column: number): number {
    return output * this.columns + column;
  }

  columnOf(index: number): number {
    return index % this.columns;
  }

  isIntercept(index: number): boolean {
    return this.columnOf(index) === 0;
  }

  /** All but those of the intercepts. */
  get weightIndices(): number[] {
    return range(this.size).filter((index) => !this.isIntercept(index));
  }

  zeros(): Vector {
    return new Float64Array(this.size);
  }

  /** A vector from a value for each output and column. */
  build(valueOf: (output: number, column: number) => number): Vector {
    return this.zeros().map((_, index) => valueOf(Math.floor(index / this.columns), this.columnOf(index)));
  }

  /** A view of each output's part. */
  split(parameters: Vector): Vector[] {
    return range(this.outputs).map((k) => parameters.subarray(k * this.columns, (k + 1) * this.columns));
  }
}

/** Of parameters for a frame with so many columns. */
export const layoutOf = (parameters: Vector, columns: number): Layout =>
  new Layout(parameters.length / columns, columns);
