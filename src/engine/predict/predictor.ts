// All that it takes to apply a fitted model to other rows.
import { range } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import type { Frame } from '../design/frame';
import type { BoundVariable, Variable } from '../design/plan';
import type { Estimate } from '../estimation/estimate';
import type { ClassicalCovariance } from '../inference/covariance';
import type { Predictor } from './predictor-schema';

export type { Predictor };

function intervalsOf({ regression }: Estimate, covariance: ClassicalCovariance | undefined): Predictor['intervals'] {
  if (!covariance || regression?.family.loss !== 'least-squares') return undefined;
  return {
    rows: regression.design.rows.used,
    degreesOfFreedom: covariance.degreesOfFreedom,
    variance: covariance.dispersion,
    inverseFactor: covariance.factor.inverseRows().map((row) => [...row]),
  };
}

export function predictorOf(estimate: Estimate, covariance?: ClassicalCovariance): Predictor {
  const { design, spec } = estimate.parameterization;
  const { model, plan, table } = design;
  const { frame, layout } = spec;
  const { delimiter, encoding, headerLine } = table.summary;
  const unbound = ({ column: _column, decimal, ...variable }: BoundVariable): Variable => {
    const holdsNumbers = variable.kind === 'number' || variable.byValue;
    return { ...variable, decimal: holdsNumbers && table.showsMarks ? decimal : undefined };
  };
  return {
    model,
    reading: { delimiter, encoding, headerLine, missing: table.options.missing ?? [] },
    target: unbound(plan.target),
    variables: plan.variables.map(unbound),
    terms: frame.terms.map((term, j) => ({
      ...plan.terms[term],
      centre: frame.centres[j + 1],
      scale: frame.scales[j + 1],
    })),
    weights: layout.split(estimate.solution.parameters).map((weights) => [...weights]),
    intervals: intervalsOf(estimate, covariance),
  };
}

export function frameOf({ terms }: Predictor): Frame {
  return {
    terms: range(terms.length),
    centres: Float64Array.of(0, ...terms.map((term) => term.centre)),
    scales: Float64Array.of(1, ...terms.map((term) => term.scale)),
  };
}

export function parametersOf({ weights }: Predictor): Vector {
  return Float64Array.from(weights.flat());
}

/** With only these of its terms, and only the variables that they use. */
export function withTerms(predictor: Predictor, kept: number[]): Predictor {
  const terms = kept.map((j) => predictor.terms[j]);
  const used = [...new Set(terms.flatMap(({ factors }) => factors.map((factor) => factor.variable)))].sort(
    (a, b) => a - b,
  );
  const newIndex = new Map(used.map((variable, i) => [variable, i]));
  return {
    ...predictor,
    variables: used.map((variable) => predictor.variables[variable]),
    terms: terms.map((term) => ({
      ...term,
      factors: term.factors.map((factor) => ({ ...factor, variable: newIndex.get(factor.variable)! })),
    })),
    weights: predictor.weights.map(([intercept, ...weights]) => [intercept, ...kept.map((j) => weights[j])]),
  };
}

/** Without what makes no difference to a prediction, such as the terms that a lasso has set to zero. */
export function neededPart(predictor: Predictor): Predictor {
  const { terms, weights, intervals } = predictor;
  const matters = (j: number): boolean => intervals !== undefined || weights.some((each) => each[j + 1] !== 0);
  return withTerms(predictor, range(terms.length).filter(matters));
}
