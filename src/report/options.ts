// Every option with its range.
import * as z from 'zod/mini';
import { MODEL_NAMES } from './models';

export const MODELS = ['auto', ...MODEL_NAMES] as const;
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
  keepTotals: z.optional(z.boolean()),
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

/** Splits typed numbers at commas, semicolons or white space. What is no number stays text, for the error to show. */
export function splitNumbers(text: string): (number | string)[] {
  const parts = text.replace(/#.*|[[\]]/g, '').split(/[\s,;]+/);
  return parts.filter(Boolean).map(numberOrText);
}

export function numberOrText(text: string): number | string {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;
}
