// λ by k-fold cross-validation.
import { formatShort, plural } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { CrossValidation, Listener } from '../../report/result';
import { sum } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import type { Design } from '../design/design';
import type { Moments } from '../design/moments';
import { varyingBasis } from './basis';
import { foldOf } from './folds';
import { parameterNames } from './parameters';
import { pathStrengths, walkPath } from './path';
import { regressionOn, type Regression } from './regression';

const FEWEST_ROWS = 4;
/** More paths than this make an unreadable chart and a heavy message. */
const MOST_PATHS = 50;

interface FoldErrors {
  weight: number;
  /** For each λ. */
  errors: number[];
}

function checkEnoughRows({ design, spec }: Regression, folds: number): void {
  const rows = design.rows.used;
  const needed = Math.max(folds, FEWEST_ROWS);
  if (rows >= needed && spec.frame.terms.length > 0) return;
  const cures = rows >= FEWEST_ROWS && rows < folds ? [{ label: `Use ${rows} folds`, change: { folds: rows } }] : [];
  throw new FitError(
    `Cross-validation in ${folds} folds needs ${needed} rows and a feature that varies. There are ${plural(rows, 'row')}.`,
    cures,
  );
}

async function errorsOn(
  regression: Regression,
  fold: number,
  strengths: number[],
  options: Options,
): Promise<FoldErrors> {
  const { training, heldOut, weight } = await foldOf(regression, fold);
  const errors: number[] = [];
  for (const parameters of await walkPath(training, strengths, options)) {
    const { cost } = await heldOut.evaluate(parameters, 'precise');
    errors.push(cost * regression.family.validationError.factor);
  }
  return { weight, errors };
}

/** The mean over the folds by their sizes, and its standard error. */
function summarize(folds: FoldErrors[], i: number): { error: number; stdError: number } {
  const total = sum(folds.map((fold) => fold.weight));
  const error = sum(folds.map((fold) => fold.weight * fold.errors[i])) / total;
  // The square of a squared error may overflow, and hypot forms none.
  const spread = Math.hypot(...folds.map((fold) => Math.sqrt(fold.weight / total) * (fold.errors[i] - error)));
  return { error, stdError: spread / Math.sqrt(folds.length - 1) };
}

/** The weights that are largest along the path, as the user sees them. */
function strongestPaths(regression: Regression, path: Vector[]): { terms: string[]; weights: number[][] } {
  const sized = regression.spec.layout.weightIndices.map((index) => ({
    index,
    size: sum(path.map((parameters) => Math.abs(parameters[index]))),
  }));
  const strongest = sized.sort((a, b) => b.size - a.size).slice(0, MOST_PATHS);
  const names = parameterNames(regression);
  const shown = path.map((parameters) => regression.coordinates.toShown(parameters));
  return {
    terms: strongest.map(({ index }) => names[index]),
    weights: shown.map((parameters) => strongest.map(({ index }) => parameters[index])),
  };
}

export async function crossValidate(
  design: Design,
  moments: Moments,
  options: Options,
  listener: Listener,
): Promise<CrossValidation> {
  const { folds } = options;
  // Any λ above 0 gives the parameters of a penalized model.
  const regression = await regressionOn(design, varyingBasis(design, moments), 1, options);
  checkEnoughRows(regression, folds);
  const strengths = await pathStrengths(regression, options);
  const byFold: FoldErrors[] = [];
  for (let fold = 0; fold < folds; fold++) {
    listener.stage?.(`Cross-validating fold ${fold + 1} of ${folds}`);
    byFold.push(await errorsOn(regression, fold, strengths, options));
  }
  const { terms, weights } = strongestPaths(regression, await walkPath(regression, strengths, options));
  const path = strengths.map((strength, i) => ({
    lambda: strength * design.rows.used,
    ...summarize(byFold, i),
    weights: weights[i],
  }));
  const best = path.reduce((a, b) => (b.error < a.error ? b : a));
  const simplest = path.find((point) => point.error <= best.error + best.stdError)!;
  const measure = regression.family.validationError.name;
  return { folds, measure, best: best.lambda, oneStandardError: simplest.lambda, path, terms };
}

export function validationNotice({ folds, measure, best, oneStandardError }: CrossValidation): Notice {
  const message = `λ = ${formatShort(best)} has the least ${measure} over ${folds} folds.`;
  if (oneStandardError <= best) return { code: 'cross-validated', message, cures: [] };
  const simpler = formatShort(oneStandardError);
  return {
    code: 'cross-validated',
    message: `${message} Up to λ = ${simpler}, simpler models are within one standard error of it.`,
    cures: [{ label: `Set λ to ${simpler}`, change: { lambda: oneStandardError } }],
  };
}
