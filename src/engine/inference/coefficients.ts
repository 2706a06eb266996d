// The table of coefficients, with standard errors where they hold.
import { finiteOrNull, INTERCEPT } from '../../report/format';
import { describeModel } from '../../report/models';
import type { Coefficient } from '../../report/result';
import { cholesky } from '../algebra/cholesky';
import type { Vector } from '../algebra/vector';
import { levelOfTerm } from '../design/plan';
import { toFileUnits } from '../estimation/coordinates';
import type { Estimate } from '../estimation/estimate';
import type { ModelSpec } from '../estimation/loss';
import { outputClasses } from '../estimation/parameters';
import type { Covariance } from './covariance';
import { criticalValue95, pValue } from './distributions';

type Inference = Pick<Coefficient, 'stdError' | 'statistic' | 'pValue' | 'ciLow' | 'ciHigh'>;

const NO_INFERENCE: Inference = { stdError: null, statistic: null, pValue: null, ciLow: null, ciHigh: null };

/** How large a term's values get in ordinary rows: two standard deviations beyond its mean. */
export const typicalSize = (centre: number, scale: number): number => Math.abs(centre) + 2 / scale;

/** In the file's units. */
function standardErrors({ frame: { centres, scales }, layout }: ModelSpec, covariance: Covariance): Vector {
  const variances = covariance.variances();
  return layout.build((output, column) => {
    if (column > 0) return Math.sqrt(variances[layout.indexOf(output, column)]) * scales[column];
    // The intercept is the score of a row of zeros.
    const rowOfZeros = layout.build((k, j) => (k !== output ? 0 : j === 0 ? 1 : -centres[j] * scales[j]));
    return Math.sqrt(covariance.varianceOf(rowOfZeros));
  });
}

/** Wald's test and interval for each parameter. */
function waldInference(spec: ModelSpec, estimates: Vector, covariance: Covariance): Inference[] {
  const { degreesOfFreedom } = covariance;
  const critical = criticalValue95(degreesOfFreedom);
  return Array.from(standardErrors(spec, covariance), (stdError, index) => {
    const estimate = estimates[index];
    const statistic = finiteOrNull(estimate / stdError);
    return {
      stdError,
      statistic,
      pValue: statistic === null ? null : pValue(statistic, degreesOfFreedom),
      ciLow: estimate - critical * stdError,
      ciHigh: estimate + critical * stdError,
    };
  });
}

export function coefficientsOf(
  { parameterization, regression, solution }: Estimate,
  covariance?: Covariance,
): Coefficient[] {
  const { design, spec, basis, coordinates } = parameterization;
  const estimates = toFileUnits(spec.frame, solution.parameters, solution.roundoff);
  const standardized = coordinates.toShown(solution.parameters, solution.roundoff);
  const inference = covariance && waldInference(spec, estimates, covariance);
  const inflation = regression?.lambda === 0 ? cholesky(basis.products).inverseDiagonal() : undefined;
  const ratio = describeModel(design.model).likelihood?.ratio;

  // A term that is aliased has no column.
  const columnOf = new Map(spec.frame.terms.map((term, j) => [term, j + 1]));
  const rows = [
    { names: { term: INTERCEPT }, column: 0 },
    ...design.plan.terms.map((term, j) => ({
      names: { term: term.name, ...levelOfTerm(design.plan, term) },
      column: columnOf.get(j),
    })),
  ];
  return outputClasses(parameterization).flatMap((label, output) =>
    rows.map(({ names, column }): Coefficient => {
      const name = label === undefined ? names : { class: label, ...names };
      if (column === undefined) return { ...name, estimate: null, standardized: null, ...NO_INFERENCE };
      const index = spec.layout.indexOf(output, column);
      return {
        ...name,
        estimate: estimates[index],
        standardized: standardized[index],
        ...(inference?.[index] ?? NO_INFERENCE),
        ...(ratio && { [ratio]: finiteOrNull(Math.exp(estimates[index])) }),
        vif: column > 0 ? inflation?.[column] : undefined,
        termSize: column > 0 ? typicalSize(basis.frame.centres[column], basis.frame.scales[column]) : 1,
      };
    }),
  );
}
