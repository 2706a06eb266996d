// Every option with its range. Settings, flags, the panel and the chat tool all pass through checkOptions.
import * as z from 'zod/mini';
import { FitError, type Cure } from './problem';

export const MODELS = ['auto', 'linear', 'logistic', 'multinomial', 'perceptron'] as const;
export const SOLVERS = ['auto', 'gradient-descent', 'newton'] as const;

const above0 = z.number().check(z.gt(0));
const whole = (least: number, most: number): z.ZodMiniNumber<number> => z.int().check(z.gte(least), z.lte(most));
const names = z.array(z.string());

/** The options that are also settings of the editor. */
const settings = {
  learningRate: above0,
  lambda: z.union([z.number().check(z.gte(0)), z.literal('cv')]),
  l1Ratio: z.number().check(z.gte(0), z.lte(1)),
  model: z.enum(MODELS),
  solver: z.enum(SOLVERS),
  standardize: z.boolean(),
  tolerance: z.optional(above0),
  maxIterations: whole(1, 1e12),
  epochs: whole(1, 1e9),
  logIterations: z.boolean(),
  threads: z.optional(whole(1, 64)),
};

/** The options that change how a file is read. */
const reading = {
  delimiter: z.optional(z.string().check(z.regex(/^[\t !#-*,/:-@[-`{-~]$/))),
  decimal: z.optional(z.enum(['.', ','])),
  encoding: z.optional(z.string()),
  headerLine: z.optional(whole(0, 1e6)),
  missing: z.optional(names),
  dateOrder: z.optional(z.enum(['day-first', 'month-first'])),
};

export const optionsSchema = z.object({
  ...settings,
  ...reading,
  target: z.optional(z.string()),
  features: z.optional(names),
  include: z.optional(names),
  exclude: z.optional(names),
  categorical: z.optional(names),
  numeric: z.optional(names),
  positive: z.optional(z.string()),
  initialWeights: z.optional(z.array(z.number())),
  initialBias: z.optional(z.number()),
  testFraction: z.optional(z.number().check(z.gte(0), z.lt(1))),
  folds: whole(2, 200),
  seed: whole(0, 2 ** 31 - 1),
});

export type Options = z.infer<typeof optionsSchema>;
export type OptionName = keyof Options;
export type SettingName = keyof typeof settings;
export type ReadOptions = Pick<Options, keyof typeof reading | 'threads'>;
/** Changes to options. Null returns one to its default, and survives JSON. */
export type Changes = { [Name in OptionName]?: Options[Name] | null };

export const SETTING_NAMES = Object.keys(settings) as SettingName[];
export const READ_OPTION_NAMES = [...Object.keys(reading), 'threads'] as (keyof ReadOptions)[];

export const DEFAULTS: Options = {
  learningRate: 0.1,
  lambda: 0,
  l1Ratio: 0,
  model: 'auto',
  solver: 'auto',
  standardize: true,
  maxIterations: 10_000_000,
  epochs: 100,
  logIterations: false,
  folds: 10,
  seed: 1,
};

const RANGES: Partial<Record<OptionName, string>> = {
  learningRate: 'a number above 0',
  lambda: 'a number from 0 up, or cv',
  l1Ratio: 'a number from 0 to 1',
  model: `one of ${MODELS.join(', ')}`,
  solver: `one of ${SOLVERS.join(', ')}`,
  standardize: 'true or false',
  tolerance: 'a number above 0',
  maxIterations: 'a whole number from 1 to 1e12',
  epochs: 'a whole number from 1 to 1e9',
  logIterations: 'true or false',
  threads: 'a whole number from 1 to 64',
  delimiter: 'tab, space or one punctuation mark that is no part of a number',
  decimal: 'a point or a comma',
  encoding: 'the name of an encoding',
  headerLine: 'a line number, or 0 for no header',
  dateOrder: 'day-first or month-first',
  target: 'the name of a column',
  positive: 'the name of a class',
  initialWeights: 'a list of numbers',
  initialBias: 'a number',
  testFraction: 'a number from 0 up to, but not including, 1',
  folds: 'a whole number from 2 to 200',
  seed: 'a whole number from 0 to 2147483647',
};

/** Fills in the defaults. `nameOf` says what the user calls an option: a flag, a setting or a field. */
export function checkOptions(
  given: object,
  nameOf: (name: OptionName) => string = (name) => name,
  curesFor: (name: OptionName) => Cure[] = () => [],
): Options {
  const present = Object.entries(given).filter(([, value]) => value !== undefined && value !== null);
  const merged: Record<string, unknown> = { ...DEFAULTS, ...Object.fromEntries(present) };
  const checked = optionsSchema.safeParse(merged);
  if (checked.success) return checked.data;
  const name = checked.error.issues[0].path[0] as OptionName;
  const range = RANGES[name] ?? 'a list of names';
  throw new FitError(`${nameOf(name)} must be ${range}, not ${JSON.stringify(merged[name])}.`, curesFor(name), 'usage');
}

/** Splits typed numbers at commas, semicolons or white space. What is no number stays text, for the error to show. */
export function splitNumbers(text: string): (number | string)[] {
  const parts = text.replace(/#.*|[[\]]/g, '').split(/[\s,;]+/);
  return parts.filter(Boolean).map(numberOrText);
}

export function numberOrText(text: string): number | string {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}
