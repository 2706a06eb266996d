// λ by k-fold cross-validation, along a path of warm starts.
import { formatShort, plural } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { CrossValidation, Listener } from '../../report/result';
import { addBlock, range, scaled, sum, type Matrix, type Vector } from '../algebra/matrix';
import type { Design } from '../design/design';
import type { Moments } from '../design/moments';
import { TRAINING_ROWS } from '../design/plan';
import { classifierLoss } from '../models/classifier';
import { linearLoss } from '../models/linear';
import { penalized } from '../models/penalty';
import { Task } from '../models/task';
import { newton } from '../optimize/newton';
import type { Objective } from '../optimize/objective';

const PATH_LENGTH = 100;
const HESSIAN_EVERY = 5;
/** More paths than this make an unreadable chart and a heavy message. */
const MOST_PATHS = 50;

/** Strengths per row, λ/m, from where the weights are zero or nearly so down to where the penalty hardly matters. */
async function strengthsFor(task: Task, { l1Ratio }: Options): Promise<number[]> {
  const n = task.frame.scales.length;
  // The terms are centred, so at zero their slopes are those of the model without features.
  const { gradient } = await task.loss.evaluate(new Float64Array(task.size), 'quick');
  const { ridge, lasso } = task.penaltyAt(1);
  const weights = range(task.size).filter((at) => at % n);
  const [largest, smallest] = lasso
    ? [1, task.design.rows.used > n ? 1e-4 : 1e-2].map(
        (share) => share * Math.max(1e-300, ...weights.map((at) => Math.abs(gradient[at]) / lasso[at])),
      )
    : [
        100 / Math.min(...weights.map((at) => ridge[at])),
        Math.min(1e-5, 0.01 / task.design.rows.used) / Math.max(...weights.map((at) => ridge[at])),
      ];
  // With little L1 in the mix, zeroing all weights takes a penalty so large that the path would end too early.
  const end = lasso ? smallest * Math.min(1, 10 * l1Ratio) : smallest;
  return range(PATH_LENGTH).map((i) => largest * (end / largest) ** (i / (PATH_LENGTH - 1)));
}

async function walkPath(task: Task, loss: Objective, gram: Matrix, strengths: number[]): Promise<Vector[]> {
  const path: Vector[] = [];
  const plan = { ...task.newtonPlan(), trustGuess: true, tolerance: 1e-13 };
  let known: Matrix | undefined;
  for (const [i, strength] of strengths.entries()) {
    const penalty = task.penaltyAt(strength, gram);
    const [before, last] = [path.at(-2), path.at(-1) ?? new Float64Array(task.size)];
    // The path is smooth, so its last step foretells the next, and one factored Hessian steers for several λ.
    const start = before
      ? last.map((value, j) => (value * (2 * value - before[j]) > 0 ? 2 * value - before[j] : 0))
      : last;
    const costly = task.classifier || (!penalty.lasso && task.size > 100);
    const guess = costly && i % HESSIAN_EVERY ? known : undefined;
    const { parameters, curvature } = await newton(penalized(loss, penalty), start, { ...plan, guess });
    known = curvature ?? known;
    path.push(parameters);
  }
  return path;
}

/** The error of each λ on one fold. A linear fold needs only sums: all rows' less its own. */
async function foldErrors(task: Task, fold: number, strengths: number[]): Promise<{ rows: number; errors: number[] }> {
  const { classifier, targetMean } = task;
  const heldRows = { from: fold, to: fold };
  const held = await task.gramOf(heldRows);
  const rest = addBlock(scaled(task.gram, 1), held, -1);
  const [training, test] = classifier
    ? [classifierLoss(classifier, { ...TRAINING_ROWS, except: fold }), classifierLoss(classifier, heldRows)]
    : [linearLoss(rest, targetMean), linearLoss(held, targetMean)];
  const errors: number[] = [];
  for (const parameters of await walkPath(task, training, rest, strengths)) {
    errors.push((await test.evaluate(parameters, 'quick')).cost * (classifier ? 1 : 2));
  }
  return { rows: held.high[0], errors };
}

function coefficientPaths(task: Task, path: Vector[]): { terms: string[]; weights: number[][] } {
  const n = task.frame.scales.length;
  const strongest = range(task.size).filter((at) => at % n);
  const size = (at: number): number => sum(path.map((parameters) => Math.abs(parameters[at])));
  const shown = strongest
    .map((at) => ({ at, size: size(at) }))
    .sort((a, b) => b.size - a.size)
    .slice(0, MOST_PATHS)
    .map(({ at }) => at);
  const names = task.parameterNames();
  return {
    terms: shown.map((at) => names[at]),
    weights: path
      .map((parameters) => task.coordinates.fromEngine(parameters))
      .map((each) => shown.map((at) => each[at])),
  };
}

export async function crossValidate(
  design: Design,
  moments: Moments,
  options: Options,
  listener: Listener,
): Promise<CrossValidation> {
  const { folds } = options;
  const rows = design.rows.used;
  const task = await Task.pose(design, moments, 1, options, false);
  if (rows < Math.max(folds, 4) || task.frame.terms.length === 0) {
    const cures = rows >= 4 && rows < folds ? [{ label: `Use ${rows} folds`, change: { folds: rows } }] : [];
    throw new FitError(
      `Cross-validation in ${folds} folds needs ${Math.max(folds, 4)} rows and a feature that varies. There are ${plural(rows, 'row')}.`,
      cures,
    );
  }
  const strengths = await strengthsFor(task, options);
  const results: Awaited<ReturnType<typeof foldErrors>>[] = [];
  for (let fold = 0; fold < folds; fold++) {
    listener.stage?.(`Cross-validating fold ${fold + 1} of ${folds}`);
    results.push(await foldErrors(task, fold, strengths));
  }
  const { terms, weights } = coefficientPaths(task, await walkPath(task, task.loss, task.gram, strengths));
  const path = strengths.map((strength, i) => {
    const error = sum(results.map((fold) => fold.rows * fold.errors[i])) / rows;
    const spread = sum(results.map((fold) => fold.rows * (fold.errors[i] - error) ** 2)) / rows;
    return { lambda: strength * rows, error, stdError: Math.sqrt(spread / (folds - 1)), weights: weights[i] };
  });
  const best = path.reduce((a, b) => (b.error < a.error ? b : a));
  const simplest = path.find((point) => point.error <= best.error + best.stdError)!;
  const measure = task.classifier ? 'log-loss' : 'mean squared error';
  return { folds, measure, best: best.lambda, oneStandardError: simplest.lambda, path, terms };
}

export function validationNotice({ folds, measure, best, oneStandardError }: CrossValidation): Notice {
  const simpler = oneStandardError > best;
  return {
    code: 'cross-validated',
    message:
      `λ = ${formatShort(best)} has the least ${measure} over ${folds} folds.` +
      (simpler
        ? ` Up to λ = ${formatShort(oneStandardError)}, simpler models are within one standard error of it.`
        : ''),
    cures: simpler
      ? [{ label: `Set λ to ${formatShort(oneStandardError)}`, change: { lambda: oneStandardError } }]
      : [],
  };
}
