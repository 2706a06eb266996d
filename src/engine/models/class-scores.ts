import type { Vector } from '../algebra/matrix';
import type { Pass } from '../design/pass';
import { COLUMN_BYTES } from '../kernels/layout';

/** Scores and probabilities of the current block. With fewer outputs than classes, the first class scores 0. */
export class ClassScores {
  readonly outputs: number;
  readonly scores: number;
  /** One column for each class. */
  readonly probabilities: number;
  readonly residuals: number;
  readonly score: () => void;
  /** Where the first output's column is, among those of the classes. */
  readonly offset: number;

  constructor(
    private readonly pass: Pass,
    parameters: Vector,
    readonly classes: number,
  ) {
    this.outputs = parameters.length / pass.n;
    this.offset = (classes - this.outputs) * COLUMN_BYTES;
    this.scores = pass.heap.columns(classes);
    this.probabilities = pass.heap.columns(classes);
    this.residuals = pass.heap.columns(classes);
    this.score = pass.scorer(parameters, this.scores + this.offset);
  }

  /** Returns the block's loss. Without a target only the probabilities mean anything. */
  softmax(): number {
    const { kernels, terms, selection } = this.pass;
    const target = terms.target || terms.present;
    return kernels.softmax(
      this.scores,
      this.classes,
      target,
      terms.present,
      selection.count,
      this.residuals,
      this.probabilities,
    );
  }

  /** The likeliest class of a row. Between two, a tie goes to the positive one. */
  predicted(i: number): number {
    const { doubles } = this.pass.heap;
    const first = this.scores / 8 + i;
    if (this.classes === 2) return Number(doubles[first + COLUMN_BYTES / 8] >= doubles[first]);
    let best = 0;
    for (let k = 1; k < this.classes; k++)
      if (doubles[first + (k * COLUMN_BYTES) / 8] > doubles[first + (best * COLUMN_BYTES) / 8]) best = k;
    return best;
  }
}
