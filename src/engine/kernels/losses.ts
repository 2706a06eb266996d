// The losses of one block of rows. Each writes its derivatives by the score, and returns the sum over the rows.
import type { BlockColumn, ScratchColumn } from './block-column';

export interface TargetBlock {
  count: number;
  /** The number to predict, or the index of the class. */
  target: BlockColumn;
  weights: BlockColumn;
}

/** Writes p − y, and p·(1 − p). */
export function logLoss(
  rows: TargetBlock,
  scores: BlockColumn,
  slopes: ScratchColumn,
  curvatures: ScratchColumn,
): number {
  const { target, weights, count } = rows;
  const { kernels } = scores.heap;
  return kernels.logistic(scores.address, target.address, weights.address, count, slopes.address, curvatures.address);
}

/** Writes p − y, and p. Each list has a column for each class, and comes from one call of `zeroColumns`. */
export function crossEntropy(
  { target, weights, count }: TargetBlock,
  scores: ScratchColumn[],
  [slopes]: ScratchColumn[],
  [probabilities]: ScratchColumn[],
): number {
  const [{ heap, address }] = scores;
  const classes = scores.length;
  return heap.kernels.softmax(
    address,
    classes,
    target.address,
    weights.address,
    count,
    slopes.address,
    probabilities.address,
  );
}
