// From an estimate to its figures.
import { describeModel } from '../../report/models';
import type { Notice } from '../../report/problem';
import type { Coefficient, Metrics } from '../../report/result';
import type { Estimate } from '../estimation/estimate';
import { leakNotices } from '../estimation/warnings';
import { coefficientsOf } from './coefficients';
import { ClassicalCovariance } from './covariance';
import { trainingMetrics } from './metrics';

export interface Assessment {
  coefficients: Coefficient[];
  covariance?: ClassicalCovariance;
  /** Why there is no covariance. */
  withheld?: string;
  metrics: Metrics;
  notices: Notice[];
}

function reasonToWithhold({ parameterization: { design, spec }, regression, solution }: Estimate): string | undefined {
  const { status } = solution.convergence;
  if (!regression)
    return `A ${describeModel(design.model).title.toLowerCase()} is no probability model, so it has no standard errors.`;
  if (regression.lambda > 0)
    return 'A penalty biases the estimates on purpose, so standard errors and p-values do not hold.';
  if (status === 'separated')
    return 'The classes are separated, so no estimate is finite and standard errors do not hold.';
  if (status !== 'converged') return 'The fit is short of the optimum, where alone standard errors hold.';
  if (design.rows.used <= spec.layout.size)
    return 'There are as many parameters as rows, which leaves nothing to estimate the errors from.';
  return undefined;
}

export async function assess(estimate: Estimate): Promise<Assessment> {
  const { parameterization, regression, solution } = estimate;
  const withheld = reasonToWithhold(estimate);
  const covariance = withheld ? undefined : new ClassicalCovariance(regression!, solution);
  const metrics = await trainingMetrics(estimate, withheld ? NaN : parameterization.spec.layout.size);
  const notices = leakNotices(parameterization, solution, metrics.r2 ?? 0);
  return { coefficients: coefficientsOf(estimate, covariance), covariance, withheld, metrics, notices };
}
