// Gradient descent on a typed function.
import { checkOptions } from '../../report/check-options';
import { withRate } from '../../report/cures';
import type { Landscape, MinimizeRequest } from '../../report/details';
import { formatDecimal, formatShort, plural, quote } from '../../report/format';
import { MINIMIZE_TOLERANCE } from '../../report/models';
import { numberOrText, type Changes } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { Listener, Minimum } from '../../report/result';
import { axpy, dot, norm, subtract, type Vector } from '../algebra/vector';
import { descend, hasDiverged, type Descent } from '../optimize/descent';
import { History } from '../optimize/history';
import { landscapeOf } from '../optimize/landscape';
import type { Objective } from '../optimize/objective';
import { howItDiverged, roundDown } from '../optimize/rates';
import { isStillFalling, wayDown, type WayDown } from './stationary';

export interface Minimized {
  result: Minimum;
  /** For one or two variables. */
  landscape(): Promise<Landscape | undefined>;
}

/** Enough for a descent to show whether it diverges. */
const TRIAL_ITERATIONS = 10_000;

function readStart(text: string): Map<string, number> {
  const start = new Map<string, number>();
  for (const part of text.split(/[,;]/).filter((each) => each.trim())) {
    const [, name, typed = ''] = /^\s*([\p{L}_][\p{L}\d_]*)\s*=(.*)$/u.exec(part) ?? [];
    const value = numberOrText(typed.replace('−', '-'));
    if (typeof value === 'string' || start.has(name)) {
      throw new FitError(
        `The start gives each variable once, as in x=3, y=1. ${quote(part.trim())} does not.`,
        [],
        'usage',
      );
    }
    start.set(name, value);
  }
  if (start.size === 0) throw new FitError('Give a starting value for each variable, as in x=3, y=1.', [], 'usage');
  return start;
}

/** By how much a function rises along a straight line, from its gradient, by Simpson's rule. */
function rise(gradient: (point: Vector) => Vector, from: Vector, to: Vector, panels: number): number {
  const step = subtract(to, from);
  let total = 0;
  for (let i = 0; i <= 2 * panels; i++) {
    const weight = i % (2 * panels) === 0 ? 1 : 2 + 2 * (i % 2);
    total += weight * dot(gradient(axpy(i / (2 * panels), step, from)), step);
  }
  return total / (6 * panels);
}

function endNotices(descent: Descent, variables: string[], rate: number, iterations: number): Notice[] {
  const { end, beyond, parameters } = descent;
  if (end === 'settled') return [];
  if (end === 'out-of-iterations') {
    const message = `Stopped after ${plural(iterations, 'iteration')}, with the gradient still above the tolerance. The function may have no minimum, or the rate may be too small.`;
    return [{ code: 'stopped-short', message, cures: [withRate(roundDown(10 * rate, 2))] }];
  }
  const place = (point: Vector): string => variables.map((name, i) => `${name} = ${formatShort(point[i])}`).join(', ');
  if (iterations < 0)
    throw new FitError(
      `The function or its gradient has no finite value at the start, ${place(parameters)}. Start elsewhere.`,
    );
  const smaller = roundDown(rate / 4, 1);
  const why =
    beyond && norm(beyond) < 1e100 && Math.abs(descent.point.cost) < 1e30
      ? `step ${iterations + 1} led to ${place(beyond)}, outside the function's domain`
      : descent.point.cost < 0 && end === 'not-finite'
        ? 'the function falls without end'
        : howItDiverged(descent);
  return [
    {
      code: 'diverged',
      message: `Gradient descent diverged: ${why}. Try a smaller rate, such as ${formatDecimal(smaller)}, or another start.`,
      cures: [withRate(smaller)],
    },
  ];
}

/** `helps` is whether a descent from further down gets anywhere. */
function noMinimumNotice({ kind, point, distance }: WayDown, variables: string[], helps: boolean): Notice {
  // A hundredth of the way is near enough.
  const decimals = Math.max(0, 2 - Math.floor(Math.log10(distance)));
  const start = variables.map((name, i) => `${name}=${Number(point[i].toFixed(decimals))}`).join(', ');
  const what = kind === 'maximum' ? 'a maximum' : 'a saddle point or a flat stretch';
  const advice = helps
    ? 'Descent can go on from there.'
    : 'From there descent diverges, so the function may have no minimum.';
  const change: Changes & Pick<MinimizeRequest, 'start'> = { start };
  return {
    code: 'stopped-short',
    message: `This is ${what}, not a minimum: the gradient vanishes here, but the function falls further towards ${start}. ${advice}`,
    cures: helps ? [{ label: 'Start a little downhill', change }] : [],
  };
}

function gentleSlopeNotice(slope: number): Notice {
  const tolerance = roundDown(slope / 1000, 1);
  return {
    code: 'stopped-short',
    message:
      'The gradient is below the tolerance, but the function goes on falling gently. It may have no minimum, or one far from here.',
    cures: [{ label: `Set the tolerance to ${formatShort(tolerance)}`, change: { tolerance } }],
  };
}

export async function minimize(request: MinimizeRequest, listener: Listener = {}): Promise<Minimized> {
  const { learningRate: rate, tolerance = MINIMIZE_TOLERANCE, maxIterations } = checkOptions({ ...request });
  const named = readStart(request.start);
  const variables = [...named.keys()];
  const start = Float64Array.from(named.values());
  const { readFunction, readGradient } = await import('./formula');
  const { value, slopes } = request.isGradient
    ? { value: undefined, slopes: readGradient(request.formula, variables) }
    : readFunction(request.formula, variables);
  const gradient = (point: Vector): Vector => Float64Array.from(slopes, (slope) => slope(point));

  // A gradient fixes its function only up to a constant, so the cost then counts from 0 at the start.
  let last = { point: start as Vector, cost: 0 };
  const objective: Objective = {
    evaluate(point) {
      last = { point, cost: value ? value(point) : last.cost + rise(gradient, last.point, point, 1) };
      return { cost: last.cost, gradient: gradient(point) };
    },
  };
  const history = new History(listener);
  const plan = { rate, maxIterations, isLast: (_move: number, slope: Vector) => norm(slope) <= tolerance };
  const descent = await descend(objective, start, plan, history.observer('gradient-descent'));
  const notices = endNotices(descent, variables, rate, history.iterations);
  const down = descent.end === 'settled' ? wayDown(gradient, descent.parameters, tolerance) : undefined;
  if (down) {
    const trial = await descend(objective, down.point, { ...plan, maxIterations: TRIAL_ITERATIONS }, () => undefined);
    notices.push(noMinimumNotice(down, variables, !hasDiverged(trial)));
  } else if (descent.end === 'settled' && isStillFalling(gradient, descent.parameters)) {
    notices.push(gentleSlopeNotice(norm(descent.point.gradient)));
  }
  // Each notice so far tells why this is no minimum.
  const status = hasDiverged(descent) ? 'diverged' : notices.length ? 'stopped-short' : 'converged';
  if (!value)
    notices.push({
      code: 'relative-cost',
      message: 'With only the gradient given, the cost is the change in the function since the start.',
    });

  const point = Object.fromEntries(
    status === 'diverged' ? [] : variables.map((name, i) => [name, descent.parameters[i]]),
  );
  const cost = value ?? ((at: Vector): number => rise(gradient, start, at, 8));
  return {
    result: { point, convergence: history.convergence(status, descent.point.cost, descent.point.gradient), notices },
    landscape: async () =>
      variables.length > 2
        ? undefined
        : landscapeOf(
            cost,
            history.visits,
            variables.map((name, index) => ({ name, index })),
            variables.length === 1 ? 240 : 56,
          ),
  };
}
