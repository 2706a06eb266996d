// Which learning rates work, from the largest curvature of the cost.
import { withRate } from '../../report/cures';
import { formatDecimal, plural } from '../../report/format';
import type { Notice } from '../../report/problem';
import { dot, norm, scale, type Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import type { Descent } from './descent';

export interface Rates {
  /** Every rate up to this one converges. */
  largest: number;
  /** Never less than half as fast as the best fixed rate. */
  good: number;
}

/** The first iterations can stand still by chance, so they never end the search. */
const FEWEST_ITERATIONS = 20;
const EIGENVALUE_TOLERANCE = 1e-10;

/** About 2e8 products in all, whatever the size. */
const affordableIterations = (size: number): number => Math.max(100, Math.min(5000, 2e8 / size ** 2));

/** By power iteration. It slows down only where the next eigenvalue is nearly as large, and then either will do. */
function largestEigenvalue(multiply: (vector: Vector) => Vector, size: number): number {
  // Any start will do that has no pattern in common with the matrix.
  let vector: Vector = Float64Array.from({ length: size }, (_, j) => 1 + Math.sin(1 + 7 * j) / 2);
  let eigenvalue = 0;
  for (let i = 0; i < affordableIterations(size); i++) {
    stopIfCancelled();
    const unit = scale(1 / norm(vector), vector);
    vector = multiply(unit);
    const previous = eigenvalue;
    eigenvalue = dot(unit, vector);
    if (i > FEWEST_ITERATIONS && eigenvalue - previous <= EIGENVALUE_TOLERANCE * eigenvalue) break;
  }
  return eigenvalue;
}

export function roundDown(value: number, digits: number): number {
  const [leading, exponent] = value.toExponential(12).split('e');
  return Number(`${leading.slice(0, digits + 1)}e${exponent}`);
}

/** Just below 2/L and at 1/L, where L is the largest eigenvalue of the Hessian that `multiply` stands for. */
export function ratesFor(multiply: (vector: Vector) => Vector, size: number): Rates {
  const largest = largestEigenvalue(multiply, size);
  return { largest: roundDown(1.9999 / largest, 3), good: roundDown(1.0001 / largest, 2) };
}

export function howItDiverged({ end }: Descent): string {
  return end === 'swung' ? 'the cost swings without settling' : 'the cost keeps growing';
}

export function divergedNotice(descent: Descent, rate: number, rates: Rates, finished: boolean): Notice {
  const message =
    `Gradient descent diverged at the learning rate ${rate}: ${howItDiverged(descent)}. ` +
    `Rates up to ${formatDecimal(rates.largest)} work on this data.` +
    (finished ? " Newton's method found the optimum all the same." : '');
  return { code: finished ? 'rate-diverged' : 'diverged', message, cures: [withRate(rates.good)] };
}

export function crawledNotice(
  iterations: number,
  rate: number,
  rates: Rates,
  finished: boolean,
  standardized: boolean,
): Notice {
  const better = rates.good > 1.5 * rate;
  const cures = better ? [withRate(rates.good)] : [];
  if (!standardized) cures.push({ label: 'Standardize the features', change: { standardize: true } });
  if (!finished) cures.push({ label: 'Finish with Newton', change: { solver: 'auto' } });
  const message =
    `At the learning rate ${rate}, gradient descent ${finished ? 'crawled: it was' : 'stopped'} short of the optimum ` +
    `after ${plural(iterations, 'iteration')}. ` +
    (better ? `A rate of ${formatDecimal(rates.good)} is faster.` : 'No fixed rate is much faster on this data.') +
    (finished
      ? " Newton's method went the rest of the way."
      : ' More iterations or a smaller tolerance take it further.');
  return { code: finished ? 'rate-crawled' : 'stopped-short', message, cures };
}
