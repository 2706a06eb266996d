// Settings, flags, the panel and the chat tool all pass through here.
import { DEFAULTS, MODELS, optionsSchema, SOLVERS, type OptionName, type Options } from './options';
import { FitError, type Cure } from './problem';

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
  keepTotals: 'true or false',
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
