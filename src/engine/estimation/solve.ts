// Runs the solver that the user chose on a regression, and says how it went.
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { Convergence, Listener, Status } from '../../report/result';
import type { Vector } from '../algebra/vector';
import { hasDiverged, type Descent } from '../optimize/descent';
import type { History } from '../optimize/history';
import type { Optimum } from '../optimize/newton';
import { subgradient } from '../optimize/objective';
import { crawledNotice, divergedNotice } from '../optimize/rates';
import { affordableSteps, descendOn, isNear } from './descent';
import { findOptimum } from './optimum';
import type { Regression, Start } from './regression';
import { canSeparate } from './separation';
import { newHistory, type Solution } from './solution';
import { startOf } from './start';
import { learningRatesFor } from './tuning';

/** The intercept's curvature alone keeps a good rate below this, which often saves working it out. */
const GOOD_RATE_AT_MOST = 4.001;
/** After this many iterations, a rate of half the good one is to blame. After fewer, only one of a hundredth. */
const MANY_ITERATIONS = 1000;

/** Without a penalty, Newton's method stalls on classes only when the curvature of some rows has vanished. */
function statusOf(regression: Regression, { end }: Optimum): Status {
  if (end === 'converged') return end;
  return canSeparate(regression) && !regression.optimumOfUsualRows ? 'separated' : 'stopped-short';
}

function solutionAt(regression: Regression, optimum: Optimum, history: History, notices: Notice[] = []): Solution {
  const { parameters, roundoff, cost } = optimum;
  const gradient = regression.coordinates.shownGradient(
    subgradient(regression.objective, parameters, optimum.gradient),
  );
  const convergence = history.convergence(statusOf(regression, optimum), cost, gradient);
  return { parameters, roundoff, optimum, history, convergence, notices };
}

async function byNewton(regression: Regression, options: Options, history: History): Promise<Solution> {
  const observe = history.observer('newton', regression.coordinates.toShown);
  const parameters = startOf(regression, options);
  const { cost, gradient } = await regression.objective.evaluate(parameters, 'precise');
  if (Number.isFinite(cost)) observe(cost, parameters);
  return solutionAt(regression, await findOptimum(regression, { parameters, cost, gradient }, observe), history);
}

/** Returns where it ended too, as a start for Newton's method. */
async function runDescent(
  regression: Regression,
  options: Options,
  history: History,
): Promise<{ descent: Descent; end: Start }> {
  const { coordinates, objective, family } = regression;
  const descent = await descendOn(regression, options, history.observer('gradient-descent'));
  if (history.iterations < 0) {
    throw new FitError('The initial weights are too large to compute with.', [
      { label: 'Start from zero', change: { initialWeights: null, initialBias: null } },
    ]);
  }
  const parameters: Vector = coordinates.toWorking(descent.parameters);
  if (hasDiverged(descent)) return { descent, end: { parameters, cost: NaN } };
  // Only least squares spends digits to be quick.
  const { cost } = family.loss === 'least-squares' ? await objective.evaluate(parameters, 'precise') : descent.point;
  return { descent, end: { parameters, cost, gradient: coordinates.areSame ? descent.point.gradient : undefined } };
}

async function byDescent(regression: Regression, options: Options, history: History): Promise<Solution> {
  const { learningRate: rate, standardize } = options;
  const { descent, end } = await runDescent(regression, options, history);
  const { parameters } = end;
  if (hasDiverged(descent)) {
    const notices = [divergedNotice(descent, rate, learningRatesFor(regression), false)];
    return { parameters, history, convergence: history.convergence('diverged', descent.point.cost), notices };
  }
  const optimum = await findOptimum(regression, end);
  const ofOptimum = statusOf(regression, optimum);
  const isShort = ofOptimum !== 'separated' && !isNear(regression, parameters, end.cost, optimum);
  const notices = isShort
    ? [crawledNotice(history.iterations, rate, learningRatesFor(regression), false, standardize)]
    : [];
  const shown = regression.coordinates.shownObjective(regression.objective);
  const gradient = subgradient(shown, descent.parameters, descent.point.gradient);
  const convergence = history.convergence(isShort ? 'stopped-short' : ofOptimum, end.cost, gradient);
  return { parameters, optimum, history, convergence, notices };
}

/** A few steps on a huge file end far from the optimum at any rate, and that calls for no advice. */
function isRateToBlame(regression: Regression, descent: Descent, rate: number, iterations: number): boolean {
  if (descent.end === 'settled') return true;
  const muchFaster = rate * (iterations >= MANY_ITERATIONS ? 2 : 100);
  return muchFaster < GOOD_RATE_AT_MOST && muchFaster < learningRatesFor(regression).good;
}

async function byDescentThenNewton(regression: Regression, options: Options, history: History): Promise<Solution> {
  const { learningRate: rate, standardize } = options;
  const maxIterations = Math.min(options.maxIterations, affordableSteps(regression));
  const { descent, end } = await runDescent(regression, { ...options, maxIterations }, history);
  const { iterations } = history;
  const optimum = await findOptimum(regression, end, history.observer('newton', regression.coordinates.toShown));

  let status: NonNullable<Convergence['descent']>['status'] = 'converged';
  const notices: Notice[] = [];
  if (hasDiverged(descent)) {
    status = 'diverged';
    notices.push(divergedNotice(descent, rate, learningRatesFor(regression), true));
  } else if (!isNear(regression, end.parameters, end.cost, optimum)) {
    status = 'stopped-short';
    if (statusOf(regression, optimum) !== 'separated' && isRateToBlame(regression, descent, rate, iterations))
      notices.push(crawledNotice(iterations, rate, learningRatesFor(regression), true, standardize));
  }
  const solution = solutionAt(regression, optimum, history, notices);
  return { ...solution, convergence: { ...solution.convergence, descent: { status, iterations } } };
}

const SOLVERS = { auto: byDescentThenNewton, 'gradient-descent': byDescent, newton: byNewton };

export function solve(regression: Regression, options: Options, listener: Listener): Promise<Solution> {
  return SOLVERS[options.solver](regression, options, newHistory(regression, listener));
}
