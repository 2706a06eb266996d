import { crossEntropy } from '../kernels/losses';
import type { Contrast, Family } from '../likelihood/family';
import { LOGIT_LINK } from '../likelihood/logit-link';
import { probabilityMetrics } from '../likelihood/metrics';

function classPairs(classes: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let k = 1; k < classes; k++) for (let l = 0; l < k; l++) pairs.push([k, l]);
  return pairs;
}

/** The softmax's Hessian is the sum over all pairs of classes of p_k·p_l·(e_k − e_l)(e_k − e_l)ᵀ. */
function contrasts(classes: number, outputs: number): Contrast[] {
  const baselines = classes - outputs;
  return classPairs(classes).map(([k, l]) => {
    const difference: Contrast = [
      { output: k - baselines, sign: 1 },
      { output: l - baselines, sign: -1 },
    ];
    return difference.filter(({ output }) => output >= 0);
  });
}

/** The probabilities are the softmax of the scores. A row's loss is −log of that of its own class. */
export const multinomial: Family = {
  ...LOGIT_LINK,
  // Without a penalty only the differences between classes are determined, so the first is the baseline.
  outputs: (classes, penalized) => (penalized ? classes : classes - 1),
  loss: {
    onBlock(rows, scores) {
      const classes = scores.byClass.length;
      const [slopes, probabilities] = [scores.newColumns(classes), scores.newColumns(classes)];
      const [product] = scores.newColumns(1);
      const pairs = classPairs(classes);
      return {
        evaluate: () => crossEntropy(rows, scores.byClass, slopes, probabilities),
        slopes: slopes.slice(-scores.outputs.length),
        curvatures(contrast) {
          const [k, l] = pairs[contrast];
          product.setProduct(probabilities[k], probabilities[l], rows.count);
          return product;
        },
      };
    },
    contrasts,
    curvatureAtZero: (classes) => 1 / classes ** 2,
    // The bound of Böhning (1992).
    largestCurvature: (classes) => 1 / (2 * classes),
    lossAtZero: (classes) => Math.log(classes),
  },
  validationError: { name: 'log-loss', factor: 1 },
  metrics: probabilityMetrics,
  peers: {
    r: (right) => `nnet::multinom(factor(y) ~ ${right}, reltol = 1e-16, maxit = 10000, MaxNWts = 1e5, trace = FALSE)`,
    glmnetFamily: 'multinomial',
    statsmodels: 'MNLogit(y, design).fit(maxiter=200, tol=1e-12, disp=False)',
    ridge: (lambda) => `LogisticRegression(C=1 / ${lambda}, tol=1e-12, solver="newton-cholesky", max_iter=1000)`,
  },
};
