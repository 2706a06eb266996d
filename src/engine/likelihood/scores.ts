import type { Vector } from '../algebra/vector';
import { layoutOf } from '../design/layout';
import type { Pass } from '../design/pass';
import { zeroColumns, type ScratchColumn } from '../kernels/block-column';

/** The scores of the rows of a pass, block by block. */
export class Scores {
  /** One column for each output. */
  readonly outputs: ScratchColumn[];
  /** One for each class. With fewer outputs than classes, the first is the baseline and scores 0. */
  readonly byClass: ScratchColumn[];
  private readonly multipliers: (() => void)[];

  /** `classes` is 0 for a target of numbers. */
  constructor(
    private readonly pass: Pass,
    parameters: Vector,
    classes: number,
  ) {
    const weights = layoutOf(parameters, pass.matrix.n).split(parameters);
    this.byClass = zeroColumns(pass.heap, Math.max(classes, weights.length));
    this.outputs = this.byClass.slice(-weights.length);
    this.multipliers = weights.map((each, k) => pass.matrix.multiplier(each, this.outputs[k]));
  }

  /** For the current block. */
  compute(): void {
    for (const multiply of this.multipliers) multiply();
  }

  /** More columns of zeros, for what is worked out from the scores. */
  newColumns(count: number): ScratchColumn[] {
    return zeroColumns(this.pass.heap, count);
  }

  /** Returns the likeliest class of a row of the current block. Between two, a tie goes to the positive one. */
  classifier(): (i: number) => number {
    const scores = this.byClass.map((column) => column.values);
    if (scores.length === 2) return (i) => Number(scores[1][i] >= scores[0][i]);
    return (i) => {
      let best = 0;
      for (let k = 1; k < scores.length; k++) if (scores[k][i] > scores[best][i]) best = k;
      return best;
    };
  }
}
