import type { Options } from '../../report/options';
import type { FitResult } from '../../report/result';
import type { Estimate } from '../estimation/estimate';
import type { Assessment } from '../inference/assess';
import type { Predictor } from '../predict/predictor';

/** A result, and what it takes to look further into it until its design is released. */
export interface Fit extends Estimate {
  result: FitResult;
  options: Options;
  /** A run that diverged has neither. */
  assessment?: Assessment;
  predictor?: Predictor;
}

export const releaseFit = (fit: Fit): Promise<void> => fit.parameterization.design.matrix.rows.release();
