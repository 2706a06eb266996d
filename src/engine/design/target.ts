// The target, and the model that suits it.
import { formatCount, listOf, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { describeModel, USUAL_MODELS, type Model } from '../../report/models';
import type { Options } from '../../report/options';
import { FitError, type Cure, type Notice } from '../../report/problem';
import { targetOf } from '../../report/roles';
import { isRemark, type Column } from '../table/columns';
import type { LevelCounts } from '../table/levels';
import { nameFinder } from '../table/names';
import { exactDecimal } from '../table/numbers';
import { getColumn, type Table } from '../table/table';
import type { UsedColumn } from './complete-rows';
import type { DesignRows } from './design-rows';
import type { BoundVariable } from './plan';
import { findStrayClasses, strayClassNotice } from './stray-classes';
import { USABLE_ROWS } from './subsets';

export interface Target {
  model: Model;
  variable: BoundVariable;
  rowsLeftOut: number;
  notices: Notice[];
}

const AUTOMATIC: Cure = { label: 'Choose the model for me', change: { model: 'auto' } };

function refusal(table: Table, target: Column, why: string, cures: Cure[] = []): FitError {
  const others = table.columns.filter((column) => column !== target && !column.exclusion).slice(-2);
  const retarget = others.map(({ name }) => ({ label: `Predict ${name}`, change: { target: name } }));
  return new FitError(`The target ${quote(target.name)} ${why}`, [...cures, ...retarget]);
}

export function chooseTarget(table: Table, options: Options): Column {
  const target = getColumn(table, targetOf(options, table.summary));
  const lastResort = options.target === undefined && isRemark(target) && table.columns.length > 1;
  if (target.kind !== 'empty' && !lastResort) return target;
  throw refusal(table, target, `cannot be predicted: ${target.reason}. Choose another column as the target.`);
}

function findPositive(table: Table, target: Column, classes: string[], typed: string): string {
  const byValue = target.levelRule.byValue ? classes.indexOf(exactDecimal(typed, '.') ?? '') : -1;
  const index = Math.max(nameFinder(classes)(typed), byValue);
  if (index >= 0) return classes[index];
  throw refusal(table, target, `has no class ${quote(typed)}. It has ${listOf(classes.map(quote))}.`, [
    { label: 'Use the default class', change: { positive: null } },
  ]);
}

/** The second is the positive one. */
function twoClasses(
  table: Table,
  target: Column,
  classes: string[],
  model: Model,
  typed: string | undefined,
): Pick<BoundVariable, 'levels' | 'positive' | 'rest'> {
  if (typed === undefined && classes.length > 2) {
    const against = classes
      .slice(0, 3)
      .map((label) => ({ label: `${label} against the rest`, change: { positive: label } }));
    const why = `has ${classes.length} classes, and a ${model} model needs two. Name the positive one.`;
    throw refusal(table, target, why, [AUTOMATIC, ...against]);
  }
  const positive = typed === undefined ? classes[1] : findPositive(table, target, classes, typed);
  const rest = classes.filter((label) => label !== positive);
  return rest.length === 1
    ? { levels: [rest[0], positive] }
    : { levels: [`not ${positive}`, positive], positive, rest };
}

function describeAs(
  model: Model,
  table: Table,
  { column, variable }: UsedColumn,
  classes: string[] | undefined,
  positive: string | undefined,
): BoundVariable {
  const { target: takes } = describeModel(model);
  if (takes === 'numbers') {
    if (variable.kind !== 'category') return variable;
    throw refusal(table, column, `holds categories, and a ${model} model needs numbers.`, [AUTOMATIC]);
  }
  // One class against the rest makes two, however many the rest are.
  const isUnlimited = takes === 'two-classes' && positive !== undefined;
  if (!classes || (classes.length > LIMITS.classes && !isUnlimited)) {
    const why = `has more than ${formatCount(LIMITS.classes)} different values, too many for classes.`;
    throw refusal(table, column, why, [AUTOMATIC]);
  }
  const levels = takes === 'classes' ? { levels: classes } : twoClasses(table, column, classes, model, positive);
  return { ...variable, kind: 'category', byValue: column.levelRule.byValue, dateOrder: undefined, ...levels };
}

function usualModel({ kind }: BoundVariable, classes: string[] | undefined, positive: string | undefined): Model {
  if (classes?.length === 2 || positive !== undefined) return USUAL_MODELS['two-classes'];
  return USUAL_MODELS[kind === 'category' ? 'classes' : 'numbers'];
}

/** Looks at the usable rows, and leaves out the few whose number is neither of two classes. */
export async function describeTarget(
  table: Table,
  rows: DesignRows,
  used: UsedColumn,
  options: Options,
): Promise<Target> {
  const { column, variable } = used;
  const counts: LevelCounts | undefined = await rows.countLevels(column.index, column.levelRule, USABLE_ROWS);
  if (counts?.size === 1) {
    const [only] = counts.keys();
    throw refusal(table, column, `is ${quote(only)} in every usable row, so there is nothing to predict.`);
  }
  const mayTakeTwo = options.model === 'auto' || describeModel(options.model).target === 'two-classes';
  const strays =
    mayTakeTwo && variable.kind === 'number' && counts ? findStrayClasses(counts, options.positive) : undefined;
  const classes = strays?.areLeftOut ? strays.classes : counts && [...counts.keys()];

  const model = options.model === 'auto' ? usualModel(variable, classes, options.positive) : options.model;
  const described = describeAs(model, table, used, classes, options.positive);
  const notices = strays ? [await strayClassNotice(rows, used, strays)] : [];
  if (strays?.areLeftOut) await rows.require([described]);
  return { model, variable: described, rowsLeftOut: strays?.areLeftOut ? strays.strayRows : 0, notices };
}
