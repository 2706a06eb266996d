// Figures that several models share.
import { finiteOrNull } from '../../report/format';
import type { Metrics } from '../../report/result';
import { sum } from '../algebra/arrays';
import type { FitSummary } from './family';

/** A figure that does not hold is NaN on the way, and null in a result. */
export function metricsOf(figures: Partial<Record<keyof Metrics, number>>): Metrics {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, finiteOrNull(value)]));
}

export function classificationMetrics({ rows, confusion = [] }: FitSummary): Metrics {
  const sizes = confusion.map(sum);
  const correct = sum(confusion.map((row, k) => row[k]));
  const overall = { accuracy: correct / rows, baselineAccuracy: Math.max(...sizes) / rows };
  if (sizes.length > 2) return metricsOf(overall);
  const [[, falsePositives], [, truePositives]] = confusion;
  const precision = truePositives / (truePositives + falsePositives);
  return metricsOf({ ...overall, precision, recall: truePositives / sizes[1] });
}

/** For a model that gives each class a probability. */
export function probabilityMetrics(summary: FitSummary): Metrics {
  const { rows, meanLoss, nullLoss, auc, freeParameters } = summary;
  const onAnyRows = {
    ...classificationMetrics(summary),
    ...metricsOf({ ...(auc !== undefined && { auc }), logLoss: meanLoss, pseudoR2: 1 - meanLoss / nullLoss }),
  };
  if (freeParameters === undefined) return onAnyRows;
  const deviance = 2 * rows * meanLoss;
  const nullDeviance = 2 * rows * nullLoss;
  const aic = deviance + 2 * freeParameters;
  return { ...onAnyRows, ...metricsOf({ deviance, nullDeviance, logLikelihood: -deviance / 2, aic }) };
}
