// All that differs between models, as R's family objects hold it. A row has one score for each output: a weighted sum
// of its terms.
import type { Metrics } from '../../report/result';
import type { Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import type { BlockColumn, ScratchColumn } from '../kernels/block-column';
import type { TargetBlock } from '../kernels/losses';
import type { Point } from '../optimize/objective';
import type { Scores } from './scores';

/** What the figures of a fit on some rows are made of. */
export interface FitSummary {
  rows: number;
  meanLoss: number;
  /** The same for a model without features. */
  nullLoss: number;
  /** For classes: the rows by their actual class, and then by the predicted one. */
  confusion?: number[][];
  auc?: number;
  /** Absent for rows that were not fitted. NaN where the parameters cannot be counted, as under a penalty. */
  freeParameters?: number;
}

/** What it takes to apply a model and to judge it, however it was trained. */
export interface Learner {
  outputs(classes: number, penalized: boolean): number;
  /** The inverse link: the expected target, or the probability of the positive class. */
  mean(score: number): number;
  /** Its derivative. */
  meanSlope(score: number): number;
  /** The variance function: that of the target at this mean, but for a factor that all rows share. */
  variance(mean: number): number;
  metrics(summary: FitSummary): Metrics;
}

/** A learner that minimizes a loss: the negative log-likelihood of a row, but for a constant. */
export interface Family extends Learner {
  link(mean: number): number;
  /** Least squares needs only a Gram matrix, and has prediction intervals. Any other loss takes a pass over the rows. */
  loss: 'least-squares' | RowLoss;
  /** The factor of the variance function, from the mean loss. Absent where it is 1. */
  dispersion?(meanLoss: number, rows: number, degreesOfFreedom: number): number;
  /** What cross-validation reports: the mean loss times a factor. */
  validationError: { name: string; factor: number };
  /** How other tools fit it, for exported scripts. */
  peers: {
    /** Of `y` on the right side of a formula. */
    r(right: string): string;
    glmnetFamily: string;
    /** Of `y` on `design`. */
    statsmodels: string;
    /** An estimator of scikit-learn's with this λ. */
    ridge(lambda: number): string;
  };
}

/**
 * The loss of the current block of a pass. All of it is multiplied by the rows' weights. Kernels take rows in pairs, so
 * after an odd count one more is filled in, whose weight is 0.
 */
export interface BlockLoss {
  /** Returns the sum over the rows, and fills `slopes`. */
  evaluate(): number;
  /** The derivative of each row's loss by each of its scores. */
  slopes: BlockColumn[];
  /** After `evaluate`: each row's second derivative along one of the contrasts. The caller may overwrite it. */
  curvatures(contrast: number): ScratchColumn;
}

/** A combination of a row's scores. */
export type Contrast = { output: number; sign: 1 | -1 }[];

export interface RowLoss {
  onBlock(rows: TargetBlock, scores: Scores): BlockLoss;
  /** The Hessian is the sum over these of c·cᵀ ⊗ XᵀWX, where W has the rows' curvatures. */
  contrasts(classes: number, outputs: number): Contrast[];
  /** A row's curvature where all scores are zero. */
  curvatureAtZero(classes: number): number;
  /** A curvature that, given to every row, bounds the Hessian. Safe learning rates come from it. */
  largestCurvature(classes: number, targetMean: number): number;
  /** The mean loss where all scores are zero. A start that is worse than that is not used. */
  lossAtZero(classes: number, targetMean: number): number;
  /** These two save passes over the rows, from the Gram matrix of the z-scored terms. */
  gradientAtZero?(gram: Matrix, targetMean: number): Point['gradient'];
  warmStart?(gram: Matrix, products: Matrix, targetMean: number): Promise<WarmStart | undefined>;
}

export interface WarmStart {
  parameters: Vector;
  hessian: Matrix;
}

export const isFamily = (learner: Learner): learner is Family => 'loss' in learner;

/** For a loss with one score. */
export const oneContrast = (): Contrast[] => [[{ output: 0, sign: 1 }]];
