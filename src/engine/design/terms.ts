// From features to terms, as R's model.matrix codes them with treatment contrasts.
import { drop } from '../../report/cures';
import { formatCount, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { factorName, featureName, type Feature, type FeatureFactor } from './features';
import type { Term, Variable } from './plan';

export function checkParameters(count: number): void {
  if (count <= LIMITS.parameters) return;
  throw new FitError(
    `This model would have ${formatCount(count)} parameters, and the limit is ${formatCount(LIMITS.parameters)}. ` +
      'Choose fewer features, or leave out those with many levels.',
  );
}

/**
 * A category in a product does without its first level only if the model has the rest of the product already: as a
 * feature of lower order, or within an earlier one of the same (Chambers and Hastie, 1992, chapter 2).
 */
function dropsFirstLevel(factor: FeatureFactor, feature: Feature, features: Feature[]): boolean {
  const rest = feature.filter((other) => other !== factor).map(factorName);
  if (rest.length === 0) return true;
  const position = features.indexOf(feature);
  return features.some((other, i) => {
    const comesBefore = other.length < feature.length || (other.length === feature.length && i < position);
    return comesBefore && rest.every((name) => other.some((each) => factorName(each) === name));
  });
}

/** What a factor adds to a product: itself, or one indicator for each level. */
function partsOf(factor: FeatureFactor, variable: number, { levels }: Variable, firstLevel: number): Term[] {
  const { column, power, transform } = factor;
  if (!levels) return [{ name: factorName(factor), factors: [{ variable, power, transform }] }];
  // A single level is a constant, and is reported as one.
  if (levels.length === 1) return [{ name: column.name, factors: [{ variable, level: 0 }] }];
  return levels
    .map((label, level) => ({ name: `${column.name}[${label}]`, factors: [{ variable, level }] }))
    .slice(firstLevel);
}

/** The terms of each feature. `variables` has one for each column that the features use. */
export function termsOf(features: Feature[], variables: Variable[]): Term[][] {
  const indexOf = new Map(variables.map(({ name }, index) => [name, index]));
  const isCategory = ({ column }: FeatureFactor): boolean => variables[indexOf.get(column.name)!].kind === 'category';
  for (const feature of features) {
    const misused = feature.find((factor) => isCategory(factor) && factorName(factor) !== factor.column.name);
    if (!misused) continue;
    throw new FitError(`${factorName(misused)} needs numbers, and ${quote(misused.column.name)} holds categories.`, [
      drop(featureName(feature)),
    ]);
  }
  // A category times itself is that category.
  const products = features.map((feature) =>
    feature.filter(
      (factor, i) => !isCategory(factor) || feature.findIndex(({ column }) => column === factor.column) === i,
    ),
  );

  return products.map((feature) => {
    let terms: Term[] = [{ name: '', factors: [] }];
    for (const factor of feature) {
      const variable = indexOf.get(factor.column.name)!;
      const firstLevel = isCategory(factor) && dropsFirstLevel(factor, feature, products) ? 1 : 0;
      const parts = partsOf(factor, variable, variables[variable], firstLevel);
      checkParameters(terms.length * parts.length);
      terms = parts.flatMap((part) =>
        terms.map(({ name, factors }) => ({
          name: name ? `${name}:${part.name}` : part.name,
          factors: [...factors, ...part.factors],
        })),
      );
    }
    return terms;
  });
}
