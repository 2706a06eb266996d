// A result in words. The panel, the terminal, the log and the chat tool all show these.
import { formatCount, formatPercent, formatShort, INTERCEPT, listOf, plural } from './format';
import { describeModel, hasCost } from './models';
import type { Evaluation, FitResult } from './result';

export function modelName({ model, lambda, l1Ratio }: FitResult): string {
  const name = describeModel(model).title;
  const penalty = l1Ratio === 0 ? 'ridge' : l1Ratio === 1 ? 'lasso' : 'elastic net';
  return lambda > 0 ? `${name} (${penalty}, λ = ${formatShort(lambda)})` : name;
}

export function describeRows({ rows }: FitResult): string {
  const used =
    rows.used === rows.read ? plural(rows.used, 'row') : `${formatCount(rows.used)} of ${plural(rows.read, 'row')}`;
  return rows.test ? `${used}, tested on ${formatCount(rows.test)}` : used;
}

export function describeScoredRows({ file, rows }: Evaluation): string {
  return `Scored ${formatCount(rows.used)} of ${plural(rows.read, 'row')} of ${file}`;
}

function strongestTerms({ coefficients, model, target, classes }: FitResult): string {
  const terms = coefficients.filter((row) => row.term !== INTERCEPT && row.estimate);
  const tested = terms.some((row) => row.pValue !== null);
  const clear = terms
    .filter((row) => (row.pValue ?? 1) < 0.05)
    .sort((a, b) => Math.abs(b.statistic!) - Math.abs(a.statistic!));
  if (!tested) return '';
  if (clear.length === 0) return '; no single term stands out from chance';
  if (describeModel(model).target === 'classes') return `; the clearest effect is that of ${clear[0].term}`;
  const [rises, falls] = [1, -1].map((sign) =>
    clear
      .slice(0, 3)
      .filter((row) => Math.sign(row.estimate!) === sign)
      .map((row) => row.term),
  );
  const parts = [rises.length ? `rises with ${listOf(rises)}` : '', falls.length ? `falls with ${listOf(falls)}` : ''];
  return `; ${classes ? 'its chance' : target} ${parts.filter(Boolean).join(', and ')}`;
}

/** One plain sentence on what was found. */
export function verdictOf(result: FitResult): string {
  const { target, classes, metrics, testMetrics, convergence } = result;
  if (convergence.status === 'diverged') return 'Gradient descent diverged, so there is no model.';
  const subject =
    convergence.status === 'stopped-short' && hasCost(result.model) ? 'Short of the optimum, the model' : 'The model';
  if (!classes) {
    const share = (r2: number | null | undefined): string => ((r2 ?? 0) > 0 ? formatPercent(r2) : 'none');
    const tested = testMetrics ? ` (${share(testMetrics.r2)} on the test rows)` : '';
    return `${subject} explains ${share(metrics.r2)} of the variation in ${target}${tested}${strongestTerms(result)}.`;
  }
  const what = classes.length === 2 ? `whether ${target} is ${classes[1]}` : target;
  const tested = testMetrics ? ` (${formatPercent(testMetrics.accuracy)} of the test rows)` : '';
  return (
    `${subject} predicts ${what} correctly in ${formatPercent(metrics.accuracy)} of the rows${tested}, ` +
    `against ${formatPercent(metrics.baselineAccuracy)} for always guessing the commonest class${strongestTerms(result)}.`
  );
}
