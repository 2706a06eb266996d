import type { Metrics } from '../../report/result';
import type { Family, FitSummary } from '../likelihood/family';
import { metricsOf } from '../likelihood/metrics';

function metrics({ rows, meanLoss, nullLoss, freeParameters: p }: FitSummary): Metrics {
  const rss = 2 * rows * meanLoss;
  const tss = 2 * rows * nullLoss;
  const onAnyRows = { r2: 1 - rss / tss, rmse: Math.sqrt(rss / rows) };
  if (p === undefined) return metricsOf(onAnyRows);

  const df = rows - p;
  const logLikelihood = (-rows / 2) * (Math.log((2 * Math.PI * rss) / rows) + 1);
  return metricsOf({
    ...onAnyRows,
    adjustedR2: 1 - rss / df / (tss / (rows - 1)),
    residualStdError: Math.sqrt(rss / df),
    residualDf: df,
    fStatistic: Math.max(0, tss - rss) / (p - 1) / (rss / df),
    logLikelihood,
    // R counts the variance as a parameter.
    aic: 2 * (p + 1) - 2 * logLikelihood,
  });
}

/** Normal noise around the score. A row's loss is ½(score − y)². */
export const linear: Family = {
  outputs: () => 1,
  link: (mean) => mean,
  mean: (score) => score,
  meanSlope: () => 1,
  variance: () => 1,
  loss: 'least-squares',
  dispersion: (meanLoss, rows, degreesOfFreedom) => (2 * meanLoss * rows) / degreesOfFreedom,
  validationError: { name: 'mean squared error', factor: 2 },
  metrics,
  peers: {
    r: (right) => `lm(y ~ ${right}, tol = 1e-12)`,
    glmnetFamily: 'gaussian',
    statsmodels: 'OLS(y, design).fit(method="qr")',
    ridge: (lambda) => `Ridge(alpha=${lambda}, solver="svd")`,
  },
};
