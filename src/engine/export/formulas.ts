// A predictor's terms as expressions, in any language that has these few operations.
import { range } from '../algebra/arrays';
import type { TermFactor, Variable } from '../design/plan';
import type { Predictor } from '../predict/predictor';
import { numeral } from './literals';

export interface Language {
  value(variable: Variable, index: number): string;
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

/** Python and SQLite refuse a chain of thousands of additions, so a long one is cut into brackets. */
const LONGEST_CHAIN = 200;

function sumOf(parts: string[], plus: string): string {
  if (parts.length <= LONGEST_CHAIN) return parts.join(plus);
  const chains = range(Math.ceil(parts.length / LONGEST_CHAIN)).map((i) =>
    parts.slice(i * LONGEST_CHAIN, (i + 1) * LONGEST_CHAIN),
  );
  return chains.map((chain) => `(${chain.join(plus)})`).join(plus);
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
    return sumOf([numeral(intercept), ...parts], `\n${indent}+ `);
  });
  return scores.length < (target.levels?.length ?? 0) ? ['0.0', ...scores] : scores;
}
