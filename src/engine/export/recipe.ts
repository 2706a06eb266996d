// What a script needs to know to repeat a fit, whatever its language.
import { FitError } from '../../report/problem';
import { countLevels } from '../design/levels';
import { TEST_GROUP, USABLE_ROWS } from '../design/plan';
import type { Fit } from '../fit';
import { startOf } from '../models/solve';
import type { NamedVariable, Predictor } from '../predict/predictor';
import type { Mark } from '../table/cells';
import { categoryOf } from '../table/columns';
import type { Extent } from '../table/table';
import { missingValues } from './shape';

export interface ColumnRecipe extends NamedVariable {
  /** From 0. */
  position: number;
  mark: Mark;
}

export interface Recipe {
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

export async function recipeOf({ task, options, result }: Fit, predictor: Predictor, path: string): Promise<Recipe> {
  const { table, columns, target, model } = task.design;
  if (table.extent.form === 'arrays') {
    throw new FitError(
      'A script repeats the fit of one text file. For .npy files, or two files, export a predict function instead.',
    );
  }
  const groups = (await table.pool.map((shard) => shard.groups())).flat();
  const { positive, rest, levels } = predictor.target;
  const allClasses = async (): Promise<string[]> =>
    rest ? [positive!, ...rest] : [...(await countLevels(table.pool, categoryOf(target), USABLE_ROWS))!.keys()];
  const variables = [...predictor.variables, { ...predictor.target, levels: positive ? await allClasses() : levels }];
  const descended = options.solver === 'gradient-descent' && model !== 'perceptron';
  return {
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
    start: [...startOf(task, options)],
    about: [
      `Repeats a ${model} fit from Fit Regression, and leaves its coefficients in \`estimates\`.`,
      ...(descended ? ['It goes to the optimum itself, which gradient descent only approaches.'] : []),
    ],
  };
}
