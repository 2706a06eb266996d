// Runs the solver that the user chose on a task, and says how it went.
import { formatCount, plural } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { Convergence, Listener, Status } from '../../report/result';
import { along, length, type Vector } from '../algebra/matrix';
import { TRAINING_ROWS } from '../design/plan';
import { descend, hasDiverged, type Descent } from '../optimize/descent';
import { History, type Observer } from '../optimize/history';
import { newton, type Optimum } from '../optimize/newton';
import { steepest, type Point } from '../optimize/objective';
import { runEpochs, type Epoch } from '../optimize/perceptron';
import { crawledNotice, divergedNotice } from '../optimize/rates';
import type { Task } from './task';
import { fromFileUnits } from './units';

export interface Solution {
  /** On the frame's columns. */
  parameters: Vector;
  rest?: Vector;
  /** What Newton's method found, also where it only checked the descent. */
  optimum?: Optimum;
  history: History;
  convergence: Convergence;
  notices: Notice[];
}

type Outcome = Omit<Solution, 'history' | 'convergence'> & { status: Status; cost: number; gradient?: Vector };

/** What `auto` may spend on gradient descent: a whole curve for a classroom file, and two steps for a huge one. */
const DESCENT_BUDGET = 2.5e7;
const FEWEST_STEPS = 2;
/** The intercept's curvature alone bounds a good rate, which often saves working it out. */
const BEST_RATE_AT_MOST = 4.001;

function affordableSteps({ work }: Task): number {
  const steps = DESCENT_BUDGET / work;
  // Where the whole curve is out of reach anyway, its start will do, and a refit stays instant.
  return Math.max(FEWEST_STEPS, Math.floor(steps < 500 ? steps / 3 : steps));
}

export function startOf(task: Task, { initialWeights, initialBias = 0 }: Options): Vector {
  const { frame, outputs, size } = task;
  const count = task.design.plan.terms.length;
  if (initialWeights && initialWeights.length !== count * outputs) {
    const each = outputs > 1 ? ` for each of ${outputs} classes` : '';
    throw new FitError(
      `There ${initialWeights.length === 1 ? 'is' : 'are'} ${plural(initialWeights.length, 'initial weight')}, but the model has ${plural(count, 'term')}${each}.`,
      [{ label: 'Start from zero', change: { initialWeights: null } }],
    );
  }
  const n = size / outputs;
  const given = Float64Array.from({ length: size }, (_, at) =>
    at % n ? (initialWeights?.[Math.floor(at / n) * count + frame.terms[(at % n) - 1]] ?? 0) : initialBias,
  );
  const start = fromFileUnits(frame, given);
  if (outputs !== task.classifier?.classes) return start;
  // Only the differences between the intercepts count, and their sum is held at zero.
  const mean = start.reduce((total, value, at) => total + (at % n ? 0 : value), 0) / outputs;
  return start.map((value, at) => value - (at % n ? 0 : mean));
}

/** Gradient descent by the user's options. Its parameters are those that the user sees. */
export function descendOn(
  task: Task,
  options: Options,
  most: number,
  observe: Observer,
  objective = task.objective,
): Promise<Descent> {
  const { coordinates } = task;
  const tolerance = options.tolerance ?? (task.classifier ? 1e-5 : 1e-10);
  const plan = {
    rate: options.learningRate,
    maxIterations: Math.min(most, options.maxIterations),
    isLast: (move: number) => move < tolerance,
  };
  return descend(coordinates.objective(objective), coordinates.fromEngine(startOf(task, options)), plan, observe);
}

/** Newton's method from `start`, or from zero if the cost there is too flat or too steep to steer by. */
async function findOptimum(
  task: Task,
  start: Vector,
  startCost: number,
  observe?: Observer,
  gradient?: Vector,
): Promise<Optimum> {
  const { classifier, objective } = task;
  const plan = task.newtonPlan();
  const zero = new Float64Array(task.size);
  const saturated = task.lambda === 0 && startCost * task.design.rows.used < 0.1;
  const usable = classifier
    ? !saturated && startCost <= Math.log(classifier.classes) + 1e-9
    : Number.isFinite(startCost);
  let from = usable ? start : zero;
  let known: Point | undefined = usable && plan.guess && gradient ? { cost: startCost, gradient } : undefined;
  let { guess } = plan;
  const forecast = guess && (await task.forecast());
  const there = forecast && (await objective.evaluate(forecast.parameters, 'precise'));
  if (there && there.cost < (usable ? startCost : Math.LN2)) {
    [from, known, guess] = [forecast.parameters, there, forecast.curvature];
    observe?.(there.cost, from);
  }
  const optimum = await newton(objective, from, { ...plan, guess }, observe, known);
  return optimum.end === 'stalled' && from.some(Boolean) ? newton(objective, zero, plan, observe) : optimum;
}

function isNear(task: Task, shown: Vector, optimum: Optimum): boolean {
  const best = task.coordinates.fromEngine(optimum.parameters);
  return length(along(shown, best, -1)) <= 0.01 * length(best) + 1e-14 * Math.sqrt(task.newtonPlan().unit);
}

/** Newton's method stalls on an unpenalized classifier only when the weights of some rows have vanished. */
function statusOf(task: Task, { end }: Optimum): Status {
  if (end === 'converged') return end;
  return task.classifier && task.lambda === 0 ? 'separated' : 'stopped-short';
}

function outcomeOf(task: Task, optimum: Optimum, notices: Notice[]): Outcome {
  const { parameters, rest, cost } = optimum;
  const gradient = task.coordinates.gradient(steepest(task.objective, parameters, optimum.gradient));
  return { status: statusOf(task, optimum), parameters, rest, optimum, cost, gradient, notices };
}

async function byNewton(task: Task, options: Options, history: History): Promise<Outcome> {
  const observe = history.observer('newton', task.coordinates.fromEngine);
  const start = startOf(task, options);
  const { cost, gradient } = await task.objective.evaluate(start, 'precise');
  if (Number.isFinite(cost)) observe(cost, start);
  return outcomeOf(task, await findOptimum(task, start, cost, observe, gradient), []);
}

async function byDescent(task: Task, options: Options, history: History): Promise<Outcome> {
  const { learningRate: rate, standardize } = options;
  const finishes = options.solver === 'auto';
  const most = finishes ? affordableSteps(task) : Infinity;
  const descent = await descendOn(task, options, most, history.observer('gradient-descent'));
  const { iterations } = history;
  if (iterations < 0)
    throw new FitError('The initial weights are too large to compute with.', [
      { label: 'Start from zero', change: { initialWeights: null, initialBias: null } },
    ]);
  const diverged = hasDiverged(descent);
  const notices = diverged ? [divergedNotice(descent, rate, task.rates(), finishes)] : [];
  const parameters = task.coordinates.toEngine(descent.parameters);
  const { cost, gradient } = descent.point;
  if (diverged && !finishes) return { status: 'diverged', parameters, cost, notices };

  const observe = finishes ? history.observer('newton', task.coordinates.fromEngine) : undefined;
  const optimum = await findOptimum(
    task,
    parameters,
    diverged ? NaN : cost,
    observe,
    standardize ? gradient : undefined,
  );
  const outcome = outcomeOf(task, optimum, notices);
  const short = !diverged && outcome.status !== 'separated' && !isNear(task, descent.parameters, optimum);
  if (short) {
    // A few steps on a huge file end far from the optimum at any rate.
    const enough = rate * (iterations >= 1000 ? 2 : 100);
    const slow = descent.end === 'settled' || (enough < BEST_RATE_AT_MOST && enough < task.rates().good);
    if (!finishes || slow) notices.push(crawledNotice(iterations, rate, task.rates(), finishes, standardize));
  }
  if (finishes) return outcome;
  return {
    status: short ? 'stopped-short' : outcome.status,
    parameters,
    optimum,
    cost: task.classifier ? cost : (await task.objective.evaluate(parameters, 'precise')).cost,
    gradient: steepest(task.coordinates.objective(task.objective), descent.parameters, gradient),
    notices,
  };
}

async function byPerceptron(task: Task, options: Options, history: History): Promise<Outcome> {
  const epoch = async (start: Vector): Promise<Epoch> => {
    // Each row sees the updates of all rows before it, so the shards take turns.
    let reached = { parameters: start, mistakes: 0 };
    for (const shard of task.design.table.pool.shards) {
      const { parameters, mistakes } = await shard.perceptronEpoch(task.frame, TRAINING_ROWS, reached.parameters);
      reached = { parameters, mistakes: reached.mistakes + mistakes };
    }
    return reached;
  };
  // The first point of the curve is the first epoch: there are no mistakes before it.
  history.iterations = 0;
  const { parameters, mistakes } = await runEpochs(
    epoch,
    startOf(task, options),
    options.epochs,
    history.observer('perceptron'),
  );
  if (mistakes === 0) return { status: 'converged', parameters, cost: 0, notices: [] };
  const notice = {
    code: 'not-separable',
    message:
      `The perceptron still made ${plural(mistakes, 'mistake')} in epoch ${formatCount(options.epochs)}, its last. ` +
      'The classes may not be separable by a line. Logistic regression does not need them to be.',
    cures: [
      { label: 'Use logistic regression', change: { model: 'logistic' as const } },
      { label: `Run ${formatCount(10 * options.epochs)} epochs`, change: { epochs: 10 * options.epochs } },
    ],
  };
  return { status: 'stopped-short', parameters, cost: mistakes, notices: [notice] };
}

export async function solve(task: Task, options: Options, listener: Listener): Promise<Solution> {
  const history = new History(listener, task.frame.scales.length);
  const run = task.design.model === 'perceptron' ? byPerceptron : options.solver === 'newton' ? byNewton : byDescent;
  const { status, cost, gradient, ...outcome } = await run(task, options, history);
  return { ...outcome, history, convergence: history.convergence(status, cost, gradient) };
}
