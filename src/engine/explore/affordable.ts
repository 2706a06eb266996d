import { FitError } from '../../report/problem';
import { sampleOf, TRAINING_ROWS } from '../design/subsets';
import { lossOn } from '../estimation/loss';
import { penalized } from '../estimation/penalty';
import type { Regression } from '../estimation/regression';
import { workOfGradient } from '../estimation/tuning';
import type { Objective } from '../optimize/objective';
import type { Fit } from './fitted';

const SAMPLED_ROWS = 4000;
/** What one picture may cost, in the units of `workOfGradient`. */
const BUDGET = 2e8;

export interface AffordableCost {
  regression: Regression;
  objective: Objective;
  /** How many of them the budget allows. */
  evaluations: number;
  sampledRows?: number;
}

/** A picture takes thousands of evaluations. Where each is a pass over the rows, they are on a sample. */
export async function affordableCost({ regression }: Fit): Promise<AffordableCost> {
  if (!regression) throw new FitError('This model minimizes no cost.');
  const { design, family, spec, penalty, objective } = regression;
  const evaluations = BUDGET / workOfGradient(regression);
  const sample = sampleOf(TRAINING_ROWS, design.rows.used, SAMPLED_ROWS);
  if (family.loss === 'least-squares' || sample.every === 1) return { regression, objective, evaluations };
  const sampledRows = await design.matrix.rows.count(sample);
  return {
    regression,
    objective: penalized(await lossOn(spec, sample), penalty),
    evaluations: (evaluations * design.rows.used) / sampledRows,
    sampledRows,
  };
}
