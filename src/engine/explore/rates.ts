// Runs descent at rates from crawling to diverging.
import type { RateComparison, RateTrial } from '../../report/details';
import type { HistoryPoint } from '../../report/result';
import { descendOn } from '../estimation/descent';
import { learningRatesFor } from '../estimation/tuning';
import { hasDiverged } from '../optimize/descent';
import { History } from '../optimize/history';
import { roundDown } from '../optimize/rates';
import { affordableCost } from './affordable';
import type { Fit } from './fitted';

/** Of the largest rate that is known to be safe. That rate and one that diverges follow them. */
const SHARES = [0.005, 0.04, 0.2, 0.6];
const ITERATIONS = { least: 20, most: 200 };
const MOST_DOUBLINGS = 8;
/** A run has arrived once this share of the fall in cost is left. */
const ARRIVED = 1e-6;

/** Late in a short run, a cost that still rises by more than rounding is one that swings. */
function endsRising(points: HistoryPoint[]): boolean {
  const last = points.slice(-6);
  return last.some((point, i) => i > 0 && point.cost > last[i - 1].cost + 1e-9 * points[0].cost);
}

function fastest(trials: RateTrial[]): RateTrial {
  const lowest = Math.min(...trials.map((trial) => trial.history.at(-1)!.cost));
  const near = lowest + ARRIVED * (trials[0].history[0].cost - lowest);
  const arrival = ({ history }: RateTrial): number =>
    history.find((point) => point.cost <= near)?.iteration ?? Infinity;
  return trials.reduce((a, b) => (arrival(b) < arrival(a) ? b : a));
}

export async function compareRates(fit: Fit): Promise<RateComparison> {
  const { regression, objective, evaluations, sampledRows } = await affordableCost(fit);
  const affordable = Math.floor(evaluations / (SHARES.length + 2));
  const maxIterations = Math.max(ITERATIONS.least, Math.min(ITERATIONS.most, affordable));
  const attempt = async (rate: number): Promise<RateTrial> => {
    const history = new History();
    const options = { ...fit.options, learningRate: rate, maxIterations };
    const descent = await descendOn(regression, options, history.observer('gradient-descent'), objective);
    return { rate, diverged: hasDiverged(descent) || endsRising(history.points), history: history.points };
  };

  const { largest } = learningRatesFor(regression);
  const trials: RateTrial[] = [];
  for (const share of SHARES) trials.push(await attempt(roundDown(share * largest, 1)));
  // The bound is exact for least squares. Other costs are flatter near their optimum, and allow more.
  let stable = await attempt(largest);
  let beyond = await attempt(roundDown(largest * (regression.family.loss === 'least-squares' ? 1.2 : 2), 2));
  for (let doublings = 0; doublings < MOST_DOUBLINGS && !beyond.diverged; doublings++) {
    stable = beyond;
    beyond = await attempt(roundDown(2 * stable.rate, 2));
  }
  trials.push(stable, beyond);
  const working = trials.filter((trial) => !trial.diverged);
  return { trials, best: fastest(working).rate, largestStable: working.at(-1)!.rate, sampledRows };
}
