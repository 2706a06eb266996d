// Tests of nested models, as R's anova makes them.
import type { ModelTest } from '../../report/comparison';
import { finiteOrNull } from '../../report/format';
import type { Metrics } from '../../report/result';
import { chiSquareTail, fTail } from './distributions';

export interface NestedModel {
  parameters: number;
  metrics: Metrics;
}

/** Of a linear model, that is its residual sum of squares. */
function devianceOf({ metrics: { deviance, residualStdError, residualDf } }: NestedModel): number {
  return deviance ?? residualStdError! ** 2 * residualDf!;
}

/** Each model against the one before. Every F test takes its variance from the largest model of all. */
export function anova(models: NestedModel[]): (ModelTest | null)[] {
  const { residualStdError, residualDf } = models.reduce((a, b) => (b.parameters > a.parameters ? b : a)).metrics;
  return models.map((model, i) => {
    const gained = i > 0 ? model.parameters - models[i - 1].parameters : 0;
    if (gained === 0) return null;
    const df = Math.abs(gained);
    const drop = Math.max(0, Math.sign(gained) * (devianceOf(models[i - 1]) - devianceOf(model)));
    if (!residualDf) return { df, statistic: drop, pValue: chiSquareTail(drop, df) };
    const f = drop / df / residualStdError! ** 2;
    return { df, statistic: finiteOrNull(f), pValue: Number.isNaN(f) ? null : fTail(f, df, residualDf) };
  });
}
