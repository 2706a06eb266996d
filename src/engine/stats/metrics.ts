// How well a model does on some rows.
import { finiteOrNull } from '../../report/format';
import type { Metrics, Model } from '../../report/result';
import { sum } from '../algebra/matrix';
import type { Pool } from '../workers/pool';
import { fTail } from './distributions';
import { areaUnderCurve, type Verdicts } from './verdicts';

function finite(figures: Record<string, number>): Metrics {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, finiteOrNull(value)]));
}

export function errorMetrics(meanSquare: number, variance: number): Metrics {
  return finite({ r2: 1 - meanSquare / variance, rmse: Math.sqrt(meanSquare) });
}

/** `parameters` is NaN where they cannot be counted as free ones, which withholds the figures that need the count. */
export function linearMetrics(meanSquare: number, variance: number, rows: number, parameters: number): Metrics {
  const df = rows - parameters;
  const fStatistic = (Math.max(0, variance - meanSquare) / meanSquare) * (df / (parameters - 1));
  const logLikelihood = (-rows / 2) * (Math.log(2 * Math.PI * meanSquare) + 1);
  return {
    ...errorMetrics(meanSquare, variance),
    ...finite({
      adjustedR2: 1 - ((meanSquare / variance) * (rows - 1)) / df,
      residualStdError: Math.sqrt((meanSquare * rows) / df),
      residualDf: df,
      fStatistic,
      fPValue: Number.isFinite(fStatistic) ? fTail(fStatistic, parameters - 1, df) : NaN,
      logLikelihood,
      // R counts the variance as a parameter.
      aic: 2 * (parameters + 1) - 2 * logLikelihood,
    }),
  };
}

/** Without `parameters`, the rows are not those that were fitted, and the likelihood's figures are left out. */
export async function classMetrics(
  pool: Pool,
  verdicts: Verdicts,
  model: Model,
  parameters?: number,
): Promise<Metrics> {
  const { confusion, loss } = verdicts;
  const sizes = confusion.map(sum);
  const rows = sum(sizes);
  const nullLoss = -sum(sizes.map((size) => (size ? size * Math.log(size / rows) : 0)));
  const [[, falsePositives], [, truePositives]] = confusion;
  const twoWay = sizes.length === 2;
  const likely = model !== 'perceptron';
  const auc = likely ? await areaUnderCurve(pool, verdicts) : undefined;
  return finite({
    accuracy: sum(confusion.map((row, k) => row[k])) / rows,
    baselineAccuracy: Math.max(...sizes) / rows,
    ...(twoWay && { precision: truePositives / (truePositives + falsePositives), recall: truePositives / sizes[1] }),
    ...(auc !== undefined && { auc }),
    ...(likely && { logLoss: loss / rows, pseudoR2: 1 - loss / nullLoss }),
    ...(likely &&
      parameters !== undefined && {
        deviance: 2 * loss,
        nullDeviance: 2 * nullLoss,
        logLikelihood: -loss,
        aic: 2 * (parameters + loss),
      }),
  });
}
