// The keys of an analysis file, in the order that they are written, with the words that the editor completes them by.
import * as z from 'zod/mini';
import { DEFAULTS, optionsSchema, type OptionName } from './options';

export const FORMAT = 'fit-regression-analysis';
/** A file of any earlier version must still open. Raise this only together with a migration. */
export const FORMAT_VERSION = 1;

const OPTION_HELP: Record<OptionName, string> = {
  target: 'The column to predict. By default, the last.',
  positive: 'The positive class of the target, against the rest.',
  features: 'Columns, and terms such as a^2, log(a), sqrt(a) and a:b. By default, all usable columns.',
  include: 'Columns and terms to add to the features.',
  exclude: 'Columns and terms to leave out of the features.',
  categorical: 'Columns to treat as categories.',
  numeric: 'Columns to treat as numbers.',
  model: 'The model to fit. With "auto", the target decides.',
  lambda: 'The strength λ of the penalty. 0 is none, and "cv" chooses it by cross-validation.',
  l1Ratio: 'The kind of penalty, from 0 for ridge to 1 for lasso.',
  standardize: 'Whether to z-score the features. Estimates are in the units of the file either way.',
  testFraction: 'The share of the rows to hold out for testing.',
  folds: 'The folds of the cross-validation that chooses λ.',
  seed: 'Decides which rows are held out, and which fall in each fold.',
  solver: 'How the cost is minimized. "auto" is gradient descent, and then Newton\'s method.',
  learningRate: 'The step size of gradient descent.',
  tolerance: 'Gradient descent stops once no parameter moves by this much.',
  maxIterations: 'The most steps of gradient descent.',
  epochs: 'The most passes that the perceptron makes over the rows.',
  initialWeights: 'Where descent starts: a weight for each term, in the units of the file.',
  initialBias: 'The intercept that descent starts from, in the units of the file.',
  delimiter: 'The separator, such as ";" or "\\t". By default it is detected.',
  decimal: 'The decimal mark. By default it is detected.',
  encoding: 'Such as utf-8, utf-16le or windows-1251. By default it is detected.',
  headerLine: 'The line of the header, or 0 for none. By default it is detected.',
  missing: 'More spellings of a missing value, each in quotes, such as "-999".',
  dateOrder: 'How to read a date such as 03/04/2026. By default it is detected.',
  keepTotals: 'Whether to keep last rows that look like totals.',
  threads: 'The threads that read and fit the data. Saving drops it.',
  logIterations: 'Whether to log the steps of descent. Saving drops it.',
};

export const OPTION_NAMES = Object.keys(OPTION_HELP) as OptionName[];

const optionShape = Object.fromEntries(
  OPTION_NAMES.map((name) => [
    name,
    z
      .optional(z.nullable(optionsSchema.shape[name]))
      .check(z.meta({ description: OPTION_HELP[name], default: DEFAULTS[name] })),
  ]),
);

const path = (what: string): z.ZodMiniString<string> =>
  z.string().check(z.minLength(1), z.describe(`${what}, as a path from the folder of this file.`));

const modelSchema = z.strictObject({
  name: z.optional(z.string().check(z.describe('What the results call this model.'))),
  ...optionShape,
});

export const analysisFileSchema = z
  .strictObject({
    $schema: z.optional(z.string()),
    format: z.literal(FORMAT).check(z.describe('Marks this file as an analysis of Fit Regression.')),
    formatVersion: z
      .literal(FORMAT_VERSION)
      .check(z.describe('The version of the format. Later releases open it too.')),
    data: path('The data to fit'),
    targetFile: z.optional(path('The target, where it is in a file of its own')),
    testFile: z.optional(path('Rows to test the models on')),
    options: z.optional(
      z.strictObject(optionShape).check(z.describe('Options for all models. A model may give its own instead.')),
    ),
    models: z.optional(
      z
        .array(modelSchema)
        .check(
          z.minLength(1),
          z.describe('The models to fit. Each is tested against the one before. By default, one.'),
        ),
    ),
  })
  // VS Code's own keywords, without which it underlines what the reader accepts.
  .check(z.meta({ allowComments: true, allowTrailingCommas: true }));
