// Tail areas, computed as tails: 1 − cdf would round a tiny p-value to zero.
import betainc from '@stdlib/math-base-special-betainc';
import erfc from '@stdlib/math-base-special-erfc';
import gammainc from '@stdlib/math-base-special-gammainc';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';

export function fTail(f: number, d1: number, d2: number): number {
  const odds = (d1 * f) / d2;
  if (odds === Infinity) return 0;
  // Whichever of x and 1 − x is small is the one that keeps its digits.
  return odds < 1 ? betainc(odds / (1 + odds), d1 / 2, d2 / 2, true, true) : betainc(1 / (1 + odds), d2 / 2, d1 / 2);
}

export function chiSquareTail(statistic: number, df: number): number {
  return gammainc(statistic / 2, df / 2, true, true);
}

/** Two-sided. Infinite degrees of freedom give the normal distribution. */
export function pValue(statistic: number, df: number): number {
  return df === Infinity ? erfc(Math.abs(statistic) / Math.SQRT2) : fTail(statistic * statistic, 1, df);
}

export function standardQuantile(p: number): number {
  return normalQuantile(p, 0, 1);
}

/** The half-width of a 95% interval, in standard errors. */
export function criticalValue95(df: number): number {
  return df === Infinity ? standardQuantile(0.975) : tQuantile(0.975, df);
}
