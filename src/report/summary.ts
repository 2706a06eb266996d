// A result in words and labelled figures. The panel, the terminal, the log and the chat tool all show these.
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatPValue,
  formatShort,
  INTERCEPT,
  listOf,
  parameterName,
  plural,
} from './format';
import type { Coefficient, Convergence, FitResult, Metrics, Status } from './result';

export interface Figure {
  label: string;
  text: string;
  /** What it means, for someone who has not met it. */
  help: string;
}

export const STATUS_WORDS: Record<Status, string> = {
  converged: 'Converged',
  'stopped-short': 'Stopped short',
  diverged: 'Diverged',
  separated: 'Separated',
};

type Format = (value: number) => string;
const precise: Format = (value) => formatNumber(value, 6);

const METRICS: Record<keyof Metrics, [label: string, format: Format, help: string]> = {
  r2: [
    'R²',
    formatNumber,
    'The share of the variation in the target that the model explains. 1 is perfect; 0 is no better than the mean.',
  ],
  adjustedR2: [
    'Adjusted R²',
    formatNumber,
    'R², less what useless terms would add by chance. Use it to compare models of different sizes.',
  ],
  rmse: [
    'RMSE',
    formatNumber,
    "The typical size of an error, in the target's units: the root of the mean squared error.",
  ],
  residualStdError: [
    'Residual standard error',
    formatNumber,
    'The estimated spread of the noise: RMSE, corrected for the number of parameters.',
  ],
  residualDf: ['Residual degrees of freedom', formatCount, 'The rows, less the parameters.'],
  fStatistic: [
    'F',
    formatNumber,
    'How much more the features explain together than chance would. Near 1 means nothing more.',
  ],
  fPValue: ['p-value of F', formatPValue, 'The chance of an F this large if no feature mattered.'],
  accuracy: ['Accuracy', formatPercent, 'The share of rows whose class is predicted correctly.'],
  baselineAccuracy: [
    'Majority baseline',
    formatPercent,
    'The accuracy of always guessing the commonest class. A useful model beats it.',
  ],
  precision: ['Precision', formatPercent, 'Of the rows predicted positive, the share that are.'],
  recall: ['Recall', formatPercent, 'Of the positive rows, the share that are predicted so.'],
  auc: [
    'AUC',
    formatNumber,
    'The chance that a positive row scores above a negative one. 0.5 is guessing; 1 is perfect.',
  ],
  logLoss: ['Log-loss', formatNumber, 'The mean of −log(probability given to the true class). Lower is better.'],
  pseudoR2: [
    'Pseudo-R²',
    formatNumber,
    "McFadden's: the share of the log-loss that the features remove. 0.2 to 0.4 is a good fit.",
  ],
  deviance: ['Deviance', precise, 'Twice the summed log-loss.'],
  nullDeviance: ['Null deviance', precise, 'The deviance of a model without features.'],
  logLikelihood: [
    'Log-likelihood',
    precise,
    'The log of the probability of the data under the model. Higher is better.',
  ],
  aic: [
    'AIC',
    precise,
    'The lack of fit plus a charge for each parameter. Of models on the same rows, prefer the lowest.',
  ],
};

/** The figures that hold, each with its value on the test rows where there is one. */
export function metricFigures(
  metrics: Metrics,
  test: Metrics = {},
): (Figure & { name: keyof Metrics; test?: string })[] {
  return (Object.keys(METRICS) as (keyof Metrics)[]).flatMap((name) => {
    const [label, format, help] = METRICS[name];
    const [value, tested] = [metrics[name], test[name]];
    return typeof value === 'number'
      ? [{ name, label, help, text: format(value), test: typeof tested === 'number' ? format(tested) : undefined }]
      : [];
  });
}

/** Without the duration, which differs from run to run. */
export function convergenceFigures(convergence: Convergence): Figure[] {
  const { iterations, newtonIterations, initialCost, finalCost, gradientNorm, history } = convergence;
  if (history[0]?.phase === 'perceptron') {
    return [
      {
        label: 'Epochs',
        text: formatCount(iterations),
        help: 'Passes over the rows. One without a mistake ends the run.',
      },
      { label: 'Mistakes at first', text: formatCount(initialCost ?? 0), help: 'The updates in the first epoch.' },
      { label: 'Mistakes at last', text: formatCount(finalCost ?? 0), help: 'The updates in the last epoch.' },
    ];
  }
  const descent = iterations - newtonIterations;
  const split =
    newtonIterations && descent ? `${formatCount(descent)} + ${newtonIterations} Newton` : formatCount(iterations);
  return [
    { label: 'Iterations', text: split, help: "Steps of gradient descent, and of Newton's method where it took over." },
    {
      label: 'Initial cost',
      text: formatNumber(initialCost, 5),
      help: 'The cost at the starting point, penalty included.',
    },
    { label: 'Final cost', text: formatNumber(finalCost, 5), help: 'The cost at the end, penalty included.' },
    {
      label: 'Gradient norm',
      text: formatNumber(gradientNorm, 2),
      help: 'How steep the cost still is at the end. At the optimum it is zero.',
    },
  ];
}

export interface TableColumn {
  key: keyof Coefficient;
  label: string;
  help: string;
  format(value: number | null | undefined): string;
}

/** The columns of the coefficient table that have a value. */
export function coefficientColumns({ model, coefficients }: FitResult): TableColumn[] {
  const column = (
    key: keyof Coefficient,
    label: string,
    help: string,
    format = (value?: number | null): string => formatNumber(value),
  ): TableColumn => {
    return { key, label, help, format };
  };
  const outcome = model === 'linear' ? 'target' : model === 'perceptron' ? 'score' : 'log-odds';
  return [
    column(
      'estimate',
      'Estimate',
      `The change in the ${outcome} for one more unit of the term, with the others held fixed.`,
    ),
    column(
      'standardized',
      'Standardized',
      'The weight that the solver works on: per standard deviation of the term, unless standardizing is off.',
    ),
    column('stdError', 'Std. error', 'By how much the estimate would typically differ in another sample.'),
    column(
      'statistic',
      model === 'linear' ? 't' : 'z',
      'The estimate in standard errors. Beyond about ±2, chance is an unlikely cause.',
      (value) => formatNumber(value, 3),
    ),
    column(
      'pValue',
      'p-value',
      'The chance of an estimate this far from zero if the term had no effect.',
      formatPValue,
    ),
    column('ciLow', '2.5%', 'The lower end of the 95% confidence interval.'),
    column('ciHigh', '97.5%', 'The upper end of the 95% confidence interval.'),
    column(
      'oddsRatio',
      'Odds ratio',
      'The factor by which one more unit of the term multiplies the odds of the positive class.',
    ),
    column(
      'vif',
      'VIF',
      'How much overlap with the other terms inflates the variance of the estimate. Above 10, its own effect is hard to tell.',
      (value) => formatNumber(value, 3),
    ),
  ].filter(({ key }) => coefficients.some((coefficient) => typeof coefficient[key] === 'number'));
}

/** The header, then a row of text for each coefficient. */
export function coefficientCells(result: FitResult, format?: (value: number) => string): string[][] {
  const columns = coefficientColumns(result);
  const cell = (column: TableColumn, value: number | null | undefined): string => {
    if (!format) return column.format(value);
    return typeof value === 'number' ? format(value) : '';
  };
  return [
    ['Term', ...columns.map((column) => column.label)],
    ...result.coefficients.map((row) => [
      parameterName(row),
      ...columns.map((column) => cell(column, row[column.key] as number | null)),
    ]),
  ];
}

export function modelName({ model, lambda, l1Ratio }: FitResult): string {
  const name = model === 'perceptron' ? 'Perceptron' : `${model[0].toUpperCase()}${model.slice(1)} regression`;
  const penalty = l1Ratio === 0 ? 'ridge' : l1Ratio === 1 ? 'lasso' : 'elastic net';
  return lambda > 0 ? `${name} (${penalty}, λ = ${formatShort(lambda)})` : name;
}

export function describeRows({ rows }: FitResult): string {
  const used =
    rows.used === rows.read ? plural(rows.used, 'row') : `${formatCount(rows.used)} of ${plural(rows.read, 'row')}`;
  return rows.test ? `${used}, tested on ${formatCount(rows.test)}` : used;
}

function strongestTerms({ coefficients, model, target, classes }: FitResult): string {
  const terms = coefficients.filter((row) => row.term !== INTERCEPT && row.estimate);
  const tested = terms.some((row) => row.pValue !== null);
  const clear = terms
    .filter((row) => (row.pValue ?? 1) < 0.05)
    .sort((a, b) => Math.abs(b.statistic!) - Math.abs(a.statistic!));
  if (!tested) return '';
  if (clear.length === 0) return '; no single term stands out from chance';
  if (model === 'multinomial') return `; the clearest effect is that of ${clear[0].term}`;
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
    convergence.status === 'stopped-short' && result.model !== 'perceptron'
      ? 'Short of the optimum, the model'
      : 'The model';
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

/** One line for each output, with `most` terms at most. */
export function equationsOf({ model, target, classes = [], coefficients }: FitResult, most = 12): string[] {
  const outputs = [...new Set(coefficients.map((row) => row.class))];
  return outputs.slice(0, 6).map((label) => {
    const [intercept, ...terms] = coefficients.filter(
      (row) => row.class === label && (row.estimate || row.term === INTERCEPT),
    );
    const parts = terms
      .slice(0, most)
      .map(({ estimate, term }) => `${estimate! < 0 ? '−' : '+'} ${formatShort(Math.abs(estimate!), 4)}·${term}`);
    const sum = [
      formatShort(intercept.estimate!, 4).replace(/^-/, '−'),
      ...parts,
      ...(terms.length > most ? ['+ …'] : []),
    ].join(' ');
    if (model === 'linear') return `${target} = ${sum}`;
    if (model === 'perceptron') return `${target} is ${classes[1]} where ${sum} ≥ 0`;
    if (model === 'logistic') return `log-odds(${target} is ${classes[1]}) = ${sum}`;
    return outputs.length < classes.length
      ? `log(P(${label}) / P(${classes[0]})) = ${sum}`
      : `score(${label}) = ${sum}`;
  });
}
