// Fits several models on the rows that all can use, and tests each against the one before.
import { modelLabel, type Comparison } from '../../report/comparison';
import { lastingOptions } from '../../report/lasting-options';
import { READ_OPTION_NAMES, type Options, type ReadOptions } from '../../report/options';
import { errorOf, FitError, problemOf } from '../../report/problem';
import type { Listener } from '../../report/result';
import type { BoundVariable } from '../design/plan';
import { requiredBy } from '../design/usable-rows';
import { releaseFit, type Fit } from '../explore/fitted';
import { anova, type NestedModel } from '../inference/anova';
import { areNested } from '../inference/nesting';
import type { Table } from '../table/table';
import { fit } from './fit';

export interface Candidate {
  name?: string;
  options: Options;
  listener?: Listener;
}

/** The options to read the one table with. Fails if the models differ in them. */
export function commonReading(models: Candidate[]): ReadOptions {
  const readings = models.map(({ options }) =>
    lastingOptions({ ...options, missing: options.missing?.toSorted(), keepTotals: options.keepTotals || undefined }),
  );
  for (const name of READ_OPTION_NAMES) {
    const odd = readings.findIndex((reading) => JSON.stringify(reading[name]) !== JSON.stringify(readings[0][name]));
    if (odd < 0) continue;
    throw new FitError(
      `${modelLabel(models[0], 0)} and ${modelLabel(models[odd], odd)} differ in "${name}", but models are compared ` +
        'on one reading of the data. Give it once, for all models.',
    );
  }
  return models[0].options;
}

/** Where there are several models, an error says which it is about. */
async function inModel<T>(models: Candidate[], index: number, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    const problem = problemOf(error);
    if (models.length === 1 || problem.kind === 'cancelled') throw error;
    throw errorOf({ ...problem, message: `${modelLabel(models[index], index)}: ${problem.message}` });
  }
}

/** For each model, the variables that only others require. */
async function requiredByOthers(table: Table, models: Candidate[]): Promise<BoundVariable[][]> {
  if (models.length === 1) return [[]];
  const required: Map<string, BoundVariable>[] = [];
  for (const [i, { options }] of models.entries()) {
    const variables = await inModel(models, i, requiredBy(table, options));
    required.push(new Map(variables.map((variable) => [JSON.stringify(variable), variable])));
  }
  const all = [...new Map(required.flatMap((own) => [...own]))];
  return required.map((own) => all.filter(([key]) => !own.has(key)).map(([, variable]) => variable));
}

/** Likelihoods compare only at an unpenalized optimum, for one target on the same training rows. */
function areComparable(a: Fit, b: Fit): boolean {
  const footing = ({ result, options: { testFraction, seed }, parameterization }: Fit): string =>
    JSON.stringify([
      result.model,
      parameterization.design.plan.target,
      result.rows.used,
      testFraction ? [testFraction, seed] : null,
    ]);
  return [a, b].every(({ assessment }) => assessment?.covariance) && footing(a) === footing(b);
}

export async function compare(table: Table, models: Candidate[], testTable?: Table): Promise<Comparison> {
  const others = await requiredByOthers(table, models);
  const results: Comparison['models'] = [];
  // Runs of models in which each is nested with the one before.
  const chains: NestedModel[][] = [];
  let before: Fit | undefined;
  for (const [i, { name, options, listener }] of models.entries()) {
    const fitted = await inModel(models, i, fit(table, options, listener, testTable, others[i]));
    const { result, parameterization } = fitted;
    try {
      const continues =
        before && areComparable(before, fitted) && (await areNested(before.parameterization, parameterization));
      if (!continues) chains.push([]);
    } finally {
      await releaseFit(fitted);
    }
    chains.at(-1)!.push({ parameters: parameterization.spec.layout.size, metrics: result.metrics });
    results.push(name === undefined ? result : { name, ...result });
    before = fitted;
  }
  return { models: results, tests: chains.flatMap(anova) };
}
