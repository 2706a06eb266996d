// What a script needs to know to repeat a fit, whatever its language.
import { describeModel } from '../../report/models';
import { FitError } from '../../report/problem';
import type { Variable } from '../design/plan';
import { TEST_GROUP } from '../design/subsets';
import { startOf } from '../estimation/start';
import type { Fit } from '../explore/fitted';
import type { Family } from '../likelihood/family';
import type { Predictor } from '../predict/predictor';
import type { Mark } from '../table/numbers';
import type { Extent } from '../table/table';
import { missingValues } from './shape';

export interface ColumnRecipe extends Variable {
  /** From 0. */
  position: number;
  mark: Mark;
}

export interface Recipe {
  /** Absent for a perceptron. */
  family?: Family;
  /** Whether each class has parameters of its own. */
  byClass: boolean;
  path: string;
  extent: Extent;
  encoding: string;
  delimiter: string;
  /** The user's own spellings of a missing value, and the numbers that they stand for. */
  missing: string[];
  missingNumbers: number[];
  predictor: Predictor;
  /** The variables, then the target. The target's levels are all that it has, also against the rest. */
  columns: ColumnRecipe[];
  usableRows: number;
  /** From 0, among the usable rows. */
  testRows: number[];
  lambda: number;
  l1Ratio: number;
  standardize: boolean;
  epochs: number;
  /** Where a perceptron starts: the bias, then the weights. */
  start: number[];
  /** The first lines of the script, without comment marks. */
  about: string[];
}

export type ScriptReader = 'number' | 'code' | 'date';

/** The helper that reads a column. Levels that match by their text need none. */
export function scriptReaderOf({ kind, byValue }: ColumnRecipe): ScriptReader | undefined {
  if (kind !== 'category') return kind;
  return byValue ? 'code' : undefined;
}

/** The helpers that a script needs. It always has the one for numbers, which finds the missing codes. */
export function scriptReadersOf({ columns }: Recipe): ScriptReader[] {
  return [...new Set(['number' as const, ...columns.flatMap((column) => scriptReaderOf(column) ?? [])])];
}

export async function recipeOf(fit: Fit, predictor: Predictor, path: string): Promise<Recipe> {
  const { parameterization, regression, options, result } = fit;
  const { table, columns, target, model, matrix } = parameterization.design;
  if (table.extent.form === 'arrays' || table.columns.some((column) => column.targetFile)) {
    throw new FitError(
      'A script repeats the fit of one text file. For .npy files, or two files, export a predict function instead.',
    );
  }
  const groups = [...(await matrix.rows.groups())];
  const { positive, rest, levels } = predictor.target;
  const variables = [...predictor.variables, { ...predictor.target, levels: rest ? [positive!, ...rest] : levels }];
  const descended = regression && options.solver === 'gradient-descent';
  return {
    family: regression?.family,
    byClass: describeModel(model).target === 'classes',
    path,
    extent: table.extent,
    encoding: table.summary.encoding,
    delimiter: table.summary.delimiter,
    missing: predictor.reading.missing,
    missingNumbers: missingValues(predictor, 'number'),
    predictor,
    columns: [...columns, target].map(({ index, mark = '.' }, i) => ({
      ...variables[i],
      position: index,
      mark,
    })),
    usableRows: groups.length,
    testRows: groups.flatMap((group, row) => (group === TEST_GROUP ? [row] : [])),
    lambda: result.lambda,
    l1Ratio: options.l1Ratio,
    standardize: options.standardize,
    epochs: options.epochs,
    start: [...startOf(parameterization, options)],
    about: [
      `Repeats a ${model} fit from Fit Regression, and leaves its coefficients in \`estimates\`.`,
      ...(descended ? ['It goes to the optimum itself, which gradient descent only approaches.'] : []),
    ],
  };
}
