// The columns that a fit uses, and the rows that they leave it.
import { listOf, plural, quote } from '../../report/format';
import type { Model } from '../../report/models';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import { isCategory } from '../../report/roles';
import type { Column } from '../table/columns';
import type { Table } from '../table/table';
import { keepCompleteRows, type UsedColumn } from './complete-rows';
import { DesignRows } from './design-rows';
import { chooseFeatures, columnChoicesOf, type Feature } from './features';
import type { BoundVariable } from './plan';
import { chooseTarget, describeTarget } from './target';
import { checkParameters } from './terms';
import { variableOf } from './variables';

export interface Usable {
  model: Model;
  targetColumn: Column;
  target: BoundVariable;
  features: Feature[];
  /** The columns of the features. */
  used: UsedColumn[];
  count: number;
  /** For each column in use, by name: the rows that have no usable value in it. */
  lost: Map<string, number>;
  /** The variables that cost rows. */
  required: BoundVariable[];
  notices: Notice[];
}

async function keepCommonRows(
  rows: DesignRows,
  usable: number,
  others: BoundVariable[],
): Promise<{ common: number; notices: Notice[] }> {
  const common = others.length ? await rows.require(others) : usable;
  if (common === usable) return { common, notices: [] };
  const names = listOf([...new Set(others.map(({ name }) => quote(name)))]);
  if (common < 2)
    throw new FitError(`A fit needs two rows at least, and the models have ${common} in common, for gaps in ${names}.`);
  const message = `Left out ${plural(usable - common, 'row')} that another model cannot use, for gaps in ${names}, so that all have the same rows.`;
  return { common, notices: [{ code: 'common-rows', message }] };
}

/** `others` are variables of other models, in which a row must have a value too. */
export async function keepUsableRows(
  table: Table,
  rows: DesignRows,
  options: Options,
  others: BoundVariable[],
): Promise<Usable> {
  const targetColumn = chooseTarget(table, options);
  const { features, notices: featureNotices } = chooseFeatures(table, targetColumn, options);
  checkParameters(features.length + 1);

  const choices = columnChoicesOf(table, options);
  const use = async (column: Column): Promise<UsedColumn> => {
    return { column, variable: await variableOf(table, column, isCategory(column, choices)) };
  };
  const used: UsedColumn[] = [];
  for (const column of new Set(features.flat().map((factor) => factor.column))) used.push(await use(column));
  const usedTarget = await use(targetColumn);

  const { usable, lost, notices: gapNotices } = await keepCompleteRows(table, rows, used, usedTarget);
  const withGaps = [...used, usedTarget].map(({ variable }) => variable).filter(({ name }) => lost.get(name));
  const { common, notices: commonNotices } = await keepCommonRows(rows, usable, others);
  const { model, variable: target, rowsLeftOut, notices } = await describeTarget(table, rows, usedTarget, options);
  lost.set(targetColumn.name, lost.get(targetColumn.name)! + rowsLeftOut);
  return {
    model,
    targetColumn,
    target,
    features,
    used,
    count: common - rowsLeftOut,
    lost,
    required: rowsLeftOut ? [...withGaps, target] : withGaps,
    notices: [...featureNotices, ...gapNotices, ...commonNotices, ...notices],
  };
}

/** The variables that cost a fit with these options rows. */
export async function requiredBy(table: Table, options: Options): Promise<BoundVariable[]> {
  const rows = new DesignRows(table.pool);
  try {
    return (await keepUsableRows(table, rows, options, [])).required;
  } finally {
    await rows.release();
  }
}
