// A closer look at how a fit came about.
import type { Landscape, ParameterPaths, RateComparison, RateTrial } from '../../report/details';
import { range, sum, type Vector } from '../algebra/matrix';
import { sampleOf } from '../design/moments';
import { isPlain } from '../design/terms';
import type { Fit } from '../fit';
import { penalized } from '../models/penalty';
import { descendOn } from '../models/solve';
import type { Task } from '../models/task';
import { toFileUnits } from '../models/units';
import { hasDiverged } from '../optimize/descent';
import { History } from '../optimize/history';
import type { Objective } from '../optimize/objective';
import { roundDown } from '../optimize/rates';
import { landscapeOf } from './landscape';

const MOST_PATHS = 12;
const SAMPLED_ROWS = 4000;
/** What one picture may cost, in the units of Task.work. */
const BUDGET = 2e8;

/** A picture takes thousands of evaluations, so a classifier's are on a sample of the rows. */
async function affordable(task: Task): Promise<{ objective: Objective; work: number; sampledRows?: number }> {
  const { rows, table } = task.design;
  const sample = sampleOf(rows.used, SAMPLED_ROWS);
  if (!task.classifier || sample.every === 1) return { objective: task.objective, work: task.work };
  const sampledRows = sum(await table.pool.map((shard) => shard.countRows(sample)));
  return {
    objective: penalized(await task.lossOn(sample), task.penalty),
    work: (task.work * sampledRows) / rows.used,
    sampledRows,
  };
}

export function parameterPaths({ task, solution }: Fit): ParameterPaths {
  const { visits } = solution.history;
  const names = task.parameterNames();
  const travel = range(task.size).map((at) => Math.abs(visits.at(-1)!.parameters[at] - visits[0].parameters[at]));
  const shown = range(task.size)
    .sort((a, b) => travel[b] - travel[a])
    .slice(0, MOST_PATHS)
    .sort((a, b) => a - b);
  return {
    names,
    iterations: visits.map((visit) => visit.iteration),
    paths: shown.map((at) => ({ name: names[at], values: visits.map((visit) => visit.parameters[at]) })),
  };
}

export async function costLandscape({ task, solution }: Fit, first: number, second: number): Promise<Landscape> {
  const { coordinates, frame } = task;
  const { objective, work, sampledRows } = await affordable(task);
  const cost = async (shown: Vector): Promise<number> =>
    (await objective.evaluate(coordinates.toEngine(shown), 'quick')).cost;
  const names = task.parameterNames();
  const { visits } = solution.history;
  const side = Math.max(14, Math.min(44, Math.floor(Math.sqrt(BUDGET / work))));
  const landscape = await landscapeOf(
    cost,
    visits,
    [first, second].map((index) => ({ name: names[index], index })),
    side,
  );
  const straight =
    task.size === 2 && task.design.columns.length === 1 && isPlain(task.design.plan.terms[frame.terms[0]]);
  if (!straight) return { ...landscape, sampledRows };
  const lines = landscape.path.map(({ iteration }): [number, number] => {
    const [intercept, slope] = toFileUnits(
      frame,
      coordinates.toEngine(visits.find((visit) => visit.iteration === iteration)!.parameters),
    );
    return [intercept, slope];
  });
  return { ...landscape, sampledRows, lines };
}

/** Runs descent at rates from crawling to diverging. */
export async function compareRates({ task, options }: Fit): Promise<RateComparison> {
  const { objective, work, sampledRows } = await affordable(task);
  const iterations = Math.max(20, Math.min(200, Math.floor(BUDGET / 6 / work)));
  const attempt = async (rate: number): Promise<RateTrial> => {
    const history = new History();
    const run = { ...options, learningRate: rate, maxIterations: iterations };
    const descent = await descendOn(task, run, iterations, history.observer('gradient-descent'), objective);
    const { points } = history;
    // Late in a short run, a cost that still rises is one that swings.
    const rising = points
      .slice(-6)
      .some((point, i, last) => i > 0 && point.cost > last[i - 1].cost + 1e-9 * points[0].cost);
    return { rate, diverged: hasDiverged(descent) || rising, history: points };
  };
  const { largest } = task.rates();
  const trials: RateTrial[] = [];
  for (const share of [0.005, 0.04, 0.2, 0.6]) trials.push(await attempt(roundDown(share * largest, 1)));
  // The bound is exact for a linear model. A classifier's cost is flatter near its optimum, and allows more.
  let stable = await attempt(largest);
  let beyond = await attempt(roundDown(largest * (task.classifier ? 2 : 1.2), 2));
  for (let tries = 0; tries < 8 && !beyond.diverged; tries++)
    [stable, beyond] = [beyond, await attempt(roundDown(2 * beyond.rate, 2))];
  trials.push(stable, beyond);

  const working = trials.filter((trial) => !trial.diverged);
  const floor = Math.min(...working.map((trial) => trial.history.at(-1)!.cost));
  const near = floor + 1e-6 * (trials[0].history[0].cost - floor);
  const arrival = (trial: RateTrial): number =>
    trial.history.find((point) => point.cost <= near)?.iteration ?? Infinity;
  const best = working.reduce((a, b) => (arrival(b) < arrival(a) ? b : a));
  return { trials, best: best.rate, largestStable: working.at(-1)!.rate, sampledRows };
}
