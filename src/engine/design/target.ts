// The target, and the model that suits it.
import { formatCount, listOf, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import type { Options } from '../../report/options';
import { FitError, type Cure } from '../../report/problem';
import type { Model } from '../../report/result';
import { readNumber } from '../table/cells';
import { isRemark, type Column } from '../table/columns';
import { findName } from '../table/names';
import type { Table } from '../table/table';
import { countLevels } from './levels';
import { USABLE_ROWS, type Variable } from './plan';

export interface Target {
  model: Model;
  variable: Variable;
}

function otherTargets(table: Table, target: Column): Cure[] {
  const others = table.columns.filter((column) => column !== target && !column.reason);
  return others.slice(-2).map(({ name }) => ({ label: `Predict ${name}`, change: { target: name } }));
}

function refuseTarget(table: Table, target: Column, why: string, cures: Cure[] = []): FitError {
  return new FitError(`The target ${quote(target.name)} ${why}`, [...cures, ...otherTargets(table, target)]);
}

export function chooseTarget(table: Table, options: Options): Column {
  const name = options.target ?? table.summary.defaultTarget;
  const target = name === undefined ? table.columns.at(-1)! : table.get(name);
  if (target.kind === 'empty' || (name === undefined && isRemark(target) && table.columns.length > 1)) {
    throw refuseTarget(table, target, `cannot be predicted: ${target.reason}. Choose another column as the target.`);
  }
  return target;
}

function positiveClass(table: Table, target: Column, classes: string[], typed: string): string {
  const index = findName(classes, typed);
  const found = index >= 0 ? classes[index] : classes.find((label) => label === String(readNumber(typed)?.['.']));
  if (found !== undefined) return found;
  throw refuseTarget(table, target, `has no class ${quote(typed)}. It has ${listOf(classes.map(quote))}.`, [
    { label: 'Use the default class', change: { positive: null } },
  ]);
}

/** Looks at the usable rows only, so call it once those with gaps are left out. */
export async function describeTarget(
  table: Table,
  target: Column,
  isCategory: boolean,
  options: Options,
): Promise<Target> {
  const { index: column, naIsLevel } = target;
  const counts = await countLevels(table.pool, { column, naIsLevel }, USABLE_ROWS);
  const classes = [...(counts?.keys() ?? [])];
  const refuse = (why: string, ...cures: Cure[]): FitError => refuseTarget(table, target, why, cures);
  const automatic: Cure = { label: 'Choose the model for me', change: { model: 'auto' } };
  if (classes.length === 1)
    throw refuse(`is ${quote(classes[0])} in every usable row, so there is nothing to predict.`);

  const twoWay = classes.length === 2 || options.positive !== undefined;
  const natural = twoWay ? 'logistic' : isCategory ? 'multinomial' : 'linear';
  const model = options.model === 'auto' ? natural : options.model;
  if (model === 'linear') {
    if (isCategory) throw refuse('holds categories, and a linear model needs numbers.', automatic);
    return { model, variable: { column } };
  }
  if (!counts || (classes.length > LIMITS.classes && !twoWay)) {
    throw refuse(`has more than ${formatCount(LIMITS.classes)} different values, too many for classes.`, automatic);
  }
  if (model === 'multinomial') return { model, variable: { column, levels: classes, naIsLevel } };
  if (!twoWay) {
    const against = classes
      .slice(0, 3)
      .map((label) => ({ label: `${label} against the rest`, change: { positive: label } }));
    throw refuse(
      `has ${classes.length} classes, and a ${model} model needs two. Name the positive one.`,
      automatic,
      ...against,
    );
  }
  const positive =
    options.positive === undefined ? classes[1] : positiveClass(table, target, classes, options.positive);
  if (classes.length > 2)
    return { model, variable: { column, levels: [`not ${positive}`, positive], positive, naIsLevel } };
  const levels = [classes.find((label) => label !== positive)!, positive];
  return { model, variable: { column, levels, naIsLevel, holdsIndices: !isCategory && String(levels) === '0,1' } };
}
