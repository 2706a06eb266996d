// The optima for a falling sequence of λ, each starting from those before it.
import type { Options } from '../../report/options';
import { range } from '../algebra/arrays';
import type { Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import type { Moments } from '../design/moments';
import { newton } from '../optimize/newton';
import { penalized, penaltyFactors, penaltyOf } from './penalty';
import type { Regression } from './regression';
import { costUnitOf, patienceOf } from './tuning';

const PATH_LENGTH = 100;
/** One factored Hessian steers for this many λ. */
const HESSIAN_EVERY = 5;
/** Up to this many parameters, factoring the Hessian of least squares anew costs less than steering by an old one. */
const CHEAP_FACTORING = 100;
/** Enough for an error curve. The fit at the chosen λ is solved again, in full. */
const PATH_TOLERANCE = 1e-13;

/** Where a lasso's path ends, as a share of where it starts. These are glmnet's. */
const LASSO_END = { moreRowsThanTerms: 1e-4, otherwise: 1e-2 };
/** A ridge's path starts where it shrinks a z-scored weight a hundredfold, and ends where it hardly does. */
const RIDGE_START = 100;
const ridgeEnd = (rows: number): number => Math.min(1e-5, 0.01 / rows);

async function endsOfPath({ basis, spec, loss, design }: Regression, options: Options): Promise<[number, number]> {
  const { layout } = spec;
  const { weightIndices } = layout;
  const { ridge, lasso } = penaltyOf(1, options, penaltyFactors(basis, options.standardize), layout);
  const rows = design.rows.used;
  if (!lasso) {
    const ridges = weightIndices.map((index) => ridge[index]);
    return [RIDGE_START / Math.min(...ridges), ridgeEnd(rows) / Math.max(...ridges)];
  }
  // The terms are centred, so at zero their slopes are those of the model without features.
  const { gradient } = await loss.evaluate(layout.zeros(), 'quick');
  const zeroesAll = Math.max(1e-300, ...weightIndices.map((index) => Math.abs(gradient[index]) / lasso[index]));
  const share = rows > layout.columns ? LASSO_END.moreRowsThanTerms : LASSO_END.otherwise;
  // With little L1 in the mix, zeroing all weights takes a penalty so large that the path would end too early.
  return [zeroesAll, zeroesAll * share * Math.min(1, 10 * options.l1Ratio)];
}

/** Strengths per row, λ/m, from where the weights are zero or nearly so down to where the penalty hardly matters. */
export async function pathStrengths(regression: Regression, options: Options): Promise<number[]> {
  const [first, last] = await endsOfPath(regression, options);
  return range(PATH_LENGTH).map((i) => first * (last / first) ** (i / (PATH_LENGTH - 1)));
}

/** The path is smooth, so its last step foretells the next. A weight that would cross zero stops there. */
function extrapolate(path: Vector[]): Vector | undefined {
  const [before, last] = [path.at(-2), path.at(-1)];
  if (!before) return last;
  return last!.map((value, j) => {
    const next = 2 * value - before[j];
    return value * next > 0 ? next : 0;
  });
}

/** What a path is walked on: the training rows, or those outside a fold. */
export type PathProblem = Pick<Regression, 'design' | 'family' | 'loss' | 'spec'> & { basis: Moments };

export async function walkPath(problem: PathProblem, strengths: number[], options: Options): Promise<Vector[]> {
  const { layout } = problem.spec;
  const factors = penaltyFactors(problem.basis, options.standardize);
  const plan = {
    unit: costUnitOf(problem),
    tolerance: PATH_TOLERANCE,
    trustsGuess: true,
    patience: patienceOf(problem),
  };
  const path: Vector[] = [];
  let lastHessian: Matrix | undefined;
  for (const [i, strength] of strengths.entries()) {
    const penalty = penaltyOf(strength, options, factors, layout);
    const isCostly = problem.family.loss !== 'least-squares' || (!penalty.lasso && layout.size > CHEAP_FACTORING);
    const guess = isCostly && i % HESSIAN_EVERY ? lastHessian : undefined;
    const start = extrapolate(path) ?? layout.zeros();
    const optimum = await newton(penalized(problem.loss, penalty), start, { ...plan, guess });
    lastHessian = optimum.hessian ?? lastHessian;
    path.push(optimum.parameters);
  }
  return path;
}
