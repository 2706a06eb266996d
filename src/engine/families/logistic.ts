import { mean, targetProducts } from '../design/gram';
import { logLoss } from '../kernels/losses';
import { oneContrast, type Family } from '../likelihood/family';
import { logisticStart } from '../likelihood/logistic-start';
import { LOGIT_LINK } from '../likelihood/logit-link';
import { probabilityMetrics } from '../likelihood/metrics';

/** The score is the log-odds of the positive class. A row's loss is −log of the probability of its own class. */
export const logistic: Family = {
  ...LOGIT_LINK,
  outputs: () => 1,
  loss: {
    onBlock(rows, scores) {
      const [slopes, curvatures] = scores.newColumns(2);
      return {
        evaluate: () => logLoss(rows, scores.outputs[0], slopes, curvatures),
        slopes: [slopes],
        curvatures: () => curvatures,
      };
    },
    contrasts: oneContrast,
    curvatureAtZero: () => 1 / 4,
    largestCurvature: () => 1 / 4,
    lossAtZero: () => Math.LN2,
    // The mean of x·(½ − y), where the Gram matrix has y less its mean.
    gradientAtZero: (gram, positiveShare) =>
      targetProducts(gram).map((product, j) => (0.5 - positiveShare) * mean(gram, j) - product),
    warmStart: logisticStart,
  },
  validationError: { name: 'log-loss', factor: 1 },
  metrics: probabilityMetrics,
  peers: {
    r: (right) => `glm(y ~ ${right}, family = binomial, control = list(epsilon = 1e-12, maxit = 200))`,
    glmnetFamily: 'binomial',
    statsmodels: 'Logit(y, design).fit(maxiter=200, tol=1e-12, disp=False)',
    ridge: (lambda) => `LogisticRegression(C=1 / ${lambda}, tol=1e-12, solver="newton-cholesky", max_iter=1000)`,
  },
};
