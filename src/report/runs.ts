// The fits of an analysis, to compare and to go back to.
import { differences } from './choices';
import { formatNumber, formatPercent, formatShort, listOf } from './format';
import { hasCost } from './models';
import type { OptionName, Options } from './options';
import type { Convergence, FitResult } from './result';

/** What a result came from. Two results with the same origin are the same. */
export interface Origin {
  options: Options;
  /** Changes whenever the data or the target file does. */
  dataVersion: string;
  test?: { file: string; version: string };
}

export interface Run extends Origin {
  number: number;
  /** The drag of a slider that it came from. */
  gesture?: string;
  /** The version of its test file when that was last seen, also while other runs do without it. */
  testNow?: string;
  /** Costs compare only between runs that share this. */
  subject: string;
  target: string;
  features: string[];
  lambda: number;
  score: string;
  convergence: Convergence;
}

const MOST_RUNS = 6;
const MOST_NAMES = 4;

function scoreOf({ metrics, testMetrics, classes }: FitResult): string {
  const { r2, accuracy } = testMetrics ?? metrics;
  if ((r2 ?? accuracy) === undefined) return '–';
  return `${testMetrics ? 'test ' : ''}${classes ? `accuracy ${formatPercent(accuracy)}` : `R² ${formatNumber(r2)}`}`;
}

function hasOrigin(run: Origin, { options, dataVersion, test }: Origin): boolean {
  return (
    run.dataVersion === dataVersion &&
    run.test?.version === test?.version &&
    differences(run.options, options).length === 0
  );
}

/** The run that is shown comes first. One that comes again keeps its number, and a whole drag makes one. */
export function addRun(runs: Run[], origin: Origin, result: FitResult, gesture?: string): Run[] {
  const dragged = gesture === undefined ? undefined : runs.find((run) => run.gesture === gesture);
  const { target, model, classes, features, lambda, convergence } = result;
  const run = runs.find((each) => hasOrigin(each, origin)) ?? {
    ...origin,
    number: dragged?.number ?? Math.max(0, ...runs.map((each) => each.number)) + 1,
    gesture,
    subject: JSON.stringify([target, model, classes]),
    target,
    features,
    lambda,
    score: scoreOf(result),
    convergence,
  };
  return [run, ...runs.filter((each) => each !== run && each !== dragged)].slice(0, MOST_RUNS);
}

/** Whether its files have changed since `now`, so that its options would give other numbers. */
export function isOutdated(run: Run, now: Run): boolean {
  const testNow = run.test?.file === now.test?.file ? now.test?.version : (run.testNow ?? run.test?.version);
  return run.dataVersion !== now.dataVersion || run.test?.version !== testNow;
}

const shown = (value: unknown): string =>
  Array.isArray(value) ? listOf(value.map(String), MOST_NAMES) : String(value);
const wordsOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Empty for an option that is not set. */
function describeOption(name: OptionName, { options }: Run): string {
  const value = options[name];
  if (value === undefined) return '';
  if (name === 'model' || name === 'solver') return value === 'auto' ? '' : shown(value);
  if (name === 'standardize') return value ? '' : 'unscaled';
  if (name === 'categorical' || name === 'numeric') return `${shown(value)} ${name}`;
  if (name === 'l1Ratio') return `L1 ${shown(value)}`;
  if (name === 'delimiter' || name === 'decimal') return `${name} ${JSON.stringify(value)}`;
  return value === true ? wordsOf(name) : `${wordsOf(name)} ${shown(value)}`;
}

/** By what it has beyond the others, or by what it lacks, whichever is shorter. */
function describeFeatures({ features }: Run, all: Run[]): string {
  const lacking = [...new Set(all.flatMap((run) => run.features))].filter((name) => !features.includes(name));
  const extra = features.filter((name) => all.some((run) => !run.features.includes(name)));
  if (lacking.length === 0) return extra.length ? `with ${shown(extra)}` : '';
  return extra.length && extra.length <= lacking.length ? `with ${shown(extra)}` : `without ${shown(lacking)}`;
}

/** Told by the result, or in words of their own. */
const TOLD_OTHERWISE: OptionName[] = ['target', 'learningRate', 'lambda', 'features', 'include', 'exclude'];

/** The rate and λ, and whatever else tells it from any of `all`, whose first is the one shown. */
export function describeRun(run: Run, all: Run[]): string {
  const { options, lambda, target, test } = run;
  const varying = new Set(all.flatMap((other) => differences(options, other.options)));
  const usesRate = hasCost(options.model) && options.solver !== 'newton';
  return [
    all.some((other) => other.target !== target) && target,
    (usesRate || varying.has('learningRate')) && `rate ${formatShort(options.learningRate, 15)}`,
    options.lambda === 'cv' && `λ ${formatShort(lambda)} by CV`,
    options.lambda !== 'cv' && (lambda > 0 || varying.has('lambda')) && `λ ${formatShort(lambda, 6)}`,
    ...[...varying].filter((name) => !TOLD_OTHERWISE.includes(name)).map((name) => describeOption(name, run)),
    describeFeatures(run, all),
    test && all.some((other) => other.test?.file !== test.file) && `tested on ${fileNameOf(test.file)}`,
    isOutdated(run, all[0]) && 'earlier data',
  ]
    .filter(Boolean)
    .join(', ');
}

const fileNameOf = (uri: string): string => decodeURIComponent(uri.slice(uri.lastIndexOf('/') + 1));
