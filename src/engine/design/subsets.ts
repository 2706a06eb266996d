// Each row of a design is in one group: a fold of the training rows, the test rows, or none.
import { BLOCK_ROWS } from '../kernels/block-column';
import { LEFT_OUT, type Subset } from '../kernels/selection';

export type { Subset };

export const TEST_GROUP = LEFT_OUT - 1;
export const USABLE_ROWS: Subset = { from: 0, to: TEST_GROUP };
export const TRAINING_ROWS: Subset = { from: 0, to: TEST_GROUP - 1 };
export const TEST_ROWS: Subset = { from: TEST_GROUP, to: TEST_GROUP };

export const foldRows = (fold: number): Subset => ({ from: fold, to: fold });
export const trainingRowsWithout = (fold: number): Subset => ({ ...TRAINING_ROWS, except: fold });

/** A subset that has so many rows, thinned by whole blocks to about the wanted number. */
export function sampleOf(subset: Subset, rows: number, wanted: number): Subset {
  return { ...subset, every: Math.max(1, Math.floor(rows / Math.max(wanted, BLOCK_ROWS))) };
}
