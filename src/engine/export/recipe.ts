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

export interface ColumnRecipe extends NamedVariable {
  /** From 0. */
  position: number;
  mark: Mark;
  /** Whether its levels are numbers, so that 1.0 in the file is the level 1. */
  numeric: boolean;
}

export interface Recipe {
  path: string;
  extent: Extent;
  encoding: string;
  delimiter: string;
  missing: string[];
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

/** The kinds of column that a script needs a helper for. The other helpers build on the one for numbers. */
export function kindsToRead({ columns }: Recipe): ColumnRecipe['kind'][] {
  const others = (['category', 'date'] as const).filter((kind) => columns.some((column) => column.kind === kind));
  return ['number', ...others];
}

export async function recipeOf({ task, options, result }: Fit, predictor: Predictor, path: string): Promise<Recipe> {
  const { table, columns, target, model } = task.design;
  if (table.extent.form === 'arrays') {
    throw new FitError(
      'A script repeats the fit of one text file. For .npy files, or two files, export a predict function instead.',
    );
  }
  const groups = (await table.pool.map((shard) => shard.groups())).flat();
  const classes = predictor.target.positive && (await countLevels(table.pool, categoryOf(target), USABLE_ROWS));
  const variables = [
    ...predictor.variables,
    classes ? { ...predictor.target, levels: [...classes.keys()] } : predictor.target,
  ];
  const descended = options.solver === 'gradient-descent' && model !== 'perceptron';
  return {
    path,
    extent: table.extent,
    encoding: table.summary.encoding,
    delimiter: table.summary.delimiter,
    missing: options.missing ?? [],
    predictor,
    columns: [...columns, target].map(({ index, mark = '.', kind }, i) => ({
      ...variables[i],
      position: index,
      mark,
      numeric: kind === 'number',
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
