// The labelled figures of a fit and of its convergence, each with its meaning.
import { formatCount, formatNumber, formatPercent, formatPValue } from './format';
import type { Convergence, Metrics, Status } from './result';

export interface Figure {
  label: string;
  text: string;
  /** What it means, for someone who has not met it. */
  help: string;
  /** Its value on the test rows. */
  test?: string;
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
export function metricFigures(metrics: Metrics, test: Metrics = {}): (Figure & { name: keyof Metrics })[] {
  return (Object.keys(METRICS) as (keyof Metrics)[]).flatMap((name) => {
    const [label, format, help] = METRICS[name];
    const [value, tested] = [metrics[name], test[name]];
    return typeof value === 'number'
      ? [{ name, label, help, text: format(value), test: typeof tested === 'number' ? format(tested) : undefined }]
      : [];
  });
}

/** Only where descent did not do what the answer did. */
function descentFigures({ descent, status }: Convergence): Figure[] {
  if (!descent || descent.status === status) return [];
  const help = "How gradient descent itself went, before Newton's method took over.";
  return [{ label: 'Descent alone', text: STATUS_WORDS[descent.status], help }];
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
    ...descentFigures(convergence),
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
