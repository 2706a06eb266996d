// A predictor's terms as expressions, in any language that has these few operations.
import type { TermFactor } from '../design/plan';
import type { NamedVariable, Predictor } from '../predict/predictor';
import { numeral } from './literals';

export interface Language {
  value(variable: NamedVariable, index: number): string;
  /** 1 where the value is the level, and 0 elsewhere. */
  indicator(value: string, level: string): string;
  power(value: string, exponent: string): string;
  log(value: string): string;
  sqrt(value: string): string;
}

export function termExpression({ variables }: Predictor, factors: TermFactor[], language: Language): string {
  const parts = factors.map(({ variable, level, power, transform }) => {
    const value = language.value(variables[variable], variable);
    if (level !== undefined) return language.indicator(value, variables[variable].levels![level]);
    if (transform) return language[transform](value);
    return power === undefined ? value : language.power(value, numeral(power));
  });
  return parts.join(' * ');
}

/** The score of each class, or the one prediction. Terms stay centred, which keeps the digits that a large mean would cost. */
export function scoreExpressions(predictor: Predictor, language: Language, indent: string): string[] {
  const { terms, weights, target } = predictor;
  const scores = weights.map(([intercept, ...rest]) => {
    const parts = terms.flatMap(({ factors, centre, scale }, j) =>
      rest[j]
        ? [`${numeral(rest[j] * scale)} * (${termExpression(predictor, factors, language)} - ${numeral(centre)})`]
        : [],
    );
    return [numeral(intercept), ...parts].join(`\n${indent}+ `);
  });
  return scores.length < (target.levels?.length ?? 0) ? ['0.0', ...scores] : scores;
}
