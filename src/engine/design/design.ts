// From a table and the user's choices to terms, a target and the rows to use.
import { formatCount, plural, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import type { Options } from '../../report/options';
import { FitError, goToLine, type Notice } from '../../report/problem';
import type { FitResult, Model } from '../../report/result';
import { joinArrays, sum } from '../algebra/matrix';
import type { Column } from '../table/columns';
import type { Table } from '../table/table';
import { chooseFeatures, factorName, featureName, type Feature } from './features';
import { cellNotices, describeGaps, gapsIn, type Used } from './gaps';
import { countLevels, lookAlikeNotices } from './levels';
import { ALL_ROWS, TEST_GROUP, TEST_ROWS, TRAINING_ROWS, type Plan, type Term, type Variable } from './plan';
import { checkFolds, dealRows } from './split';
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

function tooManyLevels({ name }: Column): FitError {
  return new FitError(
    `${quote(name)} has more than ${formatCount(LIMITS.levels)} levels. Leave it out, or group its values.`,
    [{ label: `Drop ${name}`, change: { exclude: [name] } }],
  );
}

export function checkParameters(count: number): void {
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
        { label: `Drop ${featureName(feature)}`, change: { exclude: [featureName(feature)] } },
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

/** Leaves out the rows with a gap in a used column, and returns how many each shard has left. */
async function keepCompleteRows(table: Table, used: Used[], target: Column, notices: Notice[]): Promise<number[]> {
  for (const each of used) {
    const { column, isCategory } = each;
    if (!isCategory || column.kind === 'number') await table.useAsNumbers(column);
    const levels =
      isCategory && (await countLevels(table.pool, { column: column.index, naIsLevel: column.naIsLevel }, ALL_ROWS));
    if (levels === undefined || (levels && levels.size > LIMITS.levels)) throw tooManyLevels(column);
    notices.push(...cellNotices(each));
  }
  const gappy = used.filter((each) => gapsIn(each, table.rows) > 0);
  const required = gappy.map(({ column, isCategory }) => ({
    column: column.index,
    naIsLevel: column.naIsLevel,
    isCategory,
  }));
  const counts = await table.pool.map((shard) => shard.keepComplete(required));
  const dropped = table.rows - sum(counts);
  const { list, cures } = describeGaps(used, table.rows, target);
  if (sum(counts) < 2) {
    const why = dropped ? `, as values are missing in ${list}` : '';
    throw new FitError(`A fit needs two rows at least, and ${table.name} has ${sum(counts)} to use${why}.`, cures);
  }
  const message = `Left out ${formatCount(dropped)} of ${plural(table.rows, 'row')} for missing values in ${list}.`;
  if (dropped) notices.push({ code: 'rows-dropped', message, cures });
  return counts;
}

async function splitRows(
  table: Table,
  target: Variable,
  counts: number[],
  options: Options,
): Promise<Uint8Array | undefined> {
  const { testFraction = 0, seed } = options;
  if (options.lambda !== 'cv' && !testFraction) return undefined;
  const classes = target.levels
    ? joinArrays(await table.pool.map((shard) => shard.classesOf(target)))
    : new Uint8Array(sum(counts));
  const groups = dealRows(classes, testFraction, options.lambda === 'cv' ? options.folds : 1, seed);
  if (options.lambda === 'cv') checkFolds(target, classes, groups);
  if (testFraction && !groups.includes(TEST_GROUP)) {
    throw new FitError(
      `A test fraction of ${testFraction} of ${plural(groups.length, 'row')} is no row at all. Choose a larger one.`,
    );
  }
  await table.pool.map((shard, i) =>
    shard.setGroups(groups.slice(sum(counts.slice(0, i)), sum(counts.slice(0, i + 1)))),
  );
  return groups;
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
    const category = { column: column.index, naIsLevel: column.naIsLevel };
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
      [goToLine(first.line), { label: `Drop ${feature}`, change: { exclude: [feature] } }],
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
