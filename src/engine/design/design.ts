// From a table and the user's choices to terms, a target and the rows to use.
import { drop, goToLine } from '../../report/cures';
import { formatCount, plural, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { FitResult, Model } from '../../report/result';
import { sum } from '../algebra/matrix';
import { categoryOf, type Column } from '../table/columns';
import type { Table } from '../table/table';
import { chooseFeatures, factorName, featureName, type Feature } from './features';
import { countLevels, lookAlikeNotices } from './levels';
import { ALL_ROWS, TEST_GROUP, TEST_ROWS, TRAINING_ROWS, type Plan, type Term, type Variable } from './plan';
import { keepCompleteRows, splitRows } from './rows';
import { chooseTarget, describeTarget } from './target';

export interface Design {
  table: Table;
  model: Model;
  target: Column;
  classes?: string[];
  /** The column of each of the plan's variables. */
  columns: Column[];
  features: string[];
  /** The feature that each term comes from. */
  featureOfTerm: string[];
  plan: Plan;
  rows: FitResult['rows'];
  notices: Notice[];
}

function checkParameters(count: number): void {
  if (count <= LIMITS.parameters) return;
  throw new FitError(
    `This model would have ${formatCount(count)} parameters, and the limit is ${formatCount(LIMITS.parameters)}. ` +
      'Choose fewer features, or leave out those with many levels.',
  );
}

/** Each level after the first is a term. A product has one for each combination. */
function termsOf(feature: Feature, columns: Column[], variables: Variable[]): Term[] {
  let terms: Term[] = [{ name: '', factors: [] }];
  for (const factor of feature) {
    const { column, power, transform } = factor;
    const variable = columns.indexOf(column);
    const { levels } = variables[variable];
    if (levels && (power !== undefined || transform)) {
      throw new FitError(`${factorName(factor)} needs numbers, and ${quote(column.name)} holds categories.`, [
        drop(featureName(feature)),
      ]);
    }
    // A single level is a constant, and is reported as one.
    const parts =
      levels && levels.length > 1
        ? levels.slice(1).map((label, i) => ({ name: `${column.name}[${label}]`, factor: { variable, level: i + 1 } }))
        : [{ name: factorName(factor), factor: levels ? { variable, level: 0 } : { variable, power, transform } }];
    checkParameters(terms.length * parts.length);
    terms = parts.flatMap((part) =>
      terms.map(({ name, factors }) => ({
        name: name ? `${name}:${part.name}` : part.name,
        factors: [...factors, part.factor],
      })),
    );
  }
  return terms;
}

export async function buildDesign(table: Table, options: Options): Promise<Design> {
  const { pool } = table;
  const target = chooseTarget(table, options);
  const chosen = chooseFeatures(table, target, options);
  const { features } = chosen;
  const notices = [...table.notices, ...chosen.notices];
  const columns = [...new Set(features.flat().map((factor) => factor.column))];
  checkParameters(features.length + 1);

  const [categorical, numeric] = [options.categorical, options.numeric].map((names = []) =>
    names.map((name) => table.get(name)),
  );
  const isCategory = (column: Column): boolean =>
    categorical.includes(column) || (column.kind === 'text' && !numeric.includes(column));
  const used = [...columns, target].map((column) => ({ column, isCategory: isCategory(column) }));
  const counts = await keepCompleteRows(table, used, target, notices);
  const { model, variable } = await describeTarget(table, target, isCategory(target), options);
  const groups = await splitRows(table, variable, counts, options);
  notices.push(...lookAlikeNotices(target.name, variable.levels ?? []));

  const variables: Variable[] = [];
  const allTrain = sum(counts) === table.rows && !options.testFraction;
  for (const column of columns) {
    const category = categoryOf(column);
    const counted = isCategory(column) && (await countLevels(pool, category, allTrain ? ALL_ROWS : TRAINING_ROWS));
    const levels = counted ? [...counted.keys()] : undefined;
    variables.push({ ...category, levels });
    notices.push(...lookAlikeNotices(column.name, levels ?? []));
  }
  const termsByFeature = features.map((feature) => termsOf(feature, columns, variables));
  const plan = { variables, terms: termsByFeature.flat(), target: variable };
  checkParameters((plan.terms.length + 1) * (model === 'multinomial' ? variable.levels!.length : 1));
  const names = features.map(featureName);
  const featureOfTerm = termsByFeature.flatMap((terms, i) => terms.map(() => names[i]));

  const first = (await pool.map((shard) => shard.bind(plan, Boolean(options.testFraction)))).find(Boolean);
  if (first) {
    const feature = featureOfTerm[first.term];
    throw new FitError(
      `${plan.terms[first.term].name} has no value on line ${first.line}. A log needs a value above 0, and a root one of 0 or more.`,
      [goToLine(first.line), drop(feature)],
    );
  }
  const heldOut = groups?.reduce((count, group) => count + Number(group === TEST_GROUP), 0) ?? 0;
  const test = heldOut ? sum(await pool.map((shard) => shard.countRows(TEST_ROWS))) : undefined;
  if (test !== undefined && test < heldOut) {
    const message = `${plural(heldOut - test, 'test row has', 'test rows have')} a level that no training row has, and cannot be scored.`;
    notices.push({ code: 'unseen-levels', message });
  }
  const rows = { read: table.rows, used: sum(counts) - heldOut, test };
  return {
    table,
    model,
    target,
    classes: variable.levels,
    columns,
    features: names,
    featureOfTerm,
    plan,
    rows,
    notices,
  };
}
