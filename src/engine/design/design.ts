// From a table and the user's choices to terms, a target and the rows to use.
import { drop, goToLine } from '../../report/cures';
import { plural } from '../../report/format';
import { describeModel, type Model } from '../../report/models';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { FitResult } from '../../report/result';
import type { Column } from '../table/columns';
import type { Table } from '../table/table';
import type { UsedColumn } from './complete-rows';
import { DesignRows } from './design-rows';
import { featureName } from './features';
import { ModelMatrix } from './model-matrix';
import type { BoundVariable, Plan } from './plan';
import { splitRows } from './split';
import { TEST_ROWS, TRAINING_ROWS } from './subsets';
import { checkParameters, termsOf } from './terms';
import { keepUsableRows, type Usable } from './usable-rows';
import { similarLevelNotices } from './variables';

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
  plan: Required<Plan>;
  /** Its rows take memory in the table's shards until they are released. */
  matrix: ModelMatrix;
  rows: FitResult['rows'];
  lost: Usable['lost'];
  notices: Notice[];
}

async function withTrainingLevels(rows: DesignRows, { column, variable }: UsedColumn): Promise<BoundVariable> {
  if (!variable.levels) return variable;
  const counts = await rows.countLevels(column.index, column.levelRule, TRAINING_ROWS);
  return { ...variable, levels: [...counts!.keys()] };
}

function checkDefined({ firstUndefined, plan }: ModelMatrix, featureOfTerm: string[]): void {
  if (!firstUndefined) return;
  const { term, line } = firstUndefined;
  throw new FitError(
    `${plan.terms[term].name} has no value on line ${line}. A log needs a value above 0, and a root one of 0 or more.`,
    [goToLine(line), drop(featureOfTerm[term])],
  );
}

function unseenLevelNotices(rows: number): Notice[] {
  const message = `${plural(rows, 'test row has', 'test rows have')} a level that no training row has, and cannot be scored.`;
  return rows ? [{ code: 'unseen-levels', message }] : [];
}

async function designOn(table: Table, rows: DesignRows, options: Options, others: BoundVariable[]): Promise<Design> {
  const usable = await keepUsableRows(table, rows, options, others);
  const { model, target, features, used } = usable;
  const heldOut = await splitRows(rows, target, options);
  const training = usable.count - heldOut;

  const variables: BoundVariable[] = [];
  for (const each of used) variables.push(training < table.rows ? await withTrainingLevels(rows, each) : each.variable);
  const termsByFeature = termsOf(features, variables);
  const plan = { variables, terms: termsByFeature.flat(), target };
  checkParameters((plan.terms.length + 1) * (describeModel(model).target === 'classes' ? target.levels!.length : 1));
  const names = features.map(featureName);
  const featureOfTerm = termsByFeature.flatMap((terms, i) => terms.map(() => names[i]));

  const matrix = await ModelMatrix.bind(rows, plan);
  checkDefined(matrix, featureOfTerm);
  const test = heldOut ? await rows.count(TEST_ROWS) : undefined;
  return {
    table,
    model,
    target: usable.targetColumn,
    classes: target.levels,
    columns: used.map(({ column }) => column),
    features: names,
    featureOfTerm,
    plan,
    matrix,
    rows: { read: table.rows, used: training, test },
    lost: usable.lost,
    notices: [
      ...table.notices,
      ...usable.notices,
      ...[target, ...variables].flatMap(similarLevelNotices),
      ...unseenLevelNotices(heldOut - (test ?? 0)),
    ],
  };
}

/** Builds a design and hands it to `use`. Should either fail, the design's memory is given back. */
export async function withDesign<T>(
  table: Table,
  options: Options,
  use: (design: Design) => Promise<T>,
  others: BoundVariable[] = [],
): Promise<T> {
  const rows = new DesignRows(table.pool);
  try {
    return await use(await designOn(table, rows, options, others));
  } catch (error) {
    await rows.release();
    throw error;
  }
}
