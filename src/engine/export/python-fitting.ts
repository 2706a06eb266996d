// The part of the Python script that fits `y` on `Z`. It leaves `fitted`: for each output, the intercept and the weights.
import { wrapped } from './literals';
import type { Recipe } from './recipe';

const CENTRING = `
w[:, 0] -= w[:, 0].mean()  # Only the differences of the intercepts count.`;

function perceptron({ start, epochs }: Recipe): string {
  return `fitted = np.array([[${wrapped(start.map(String), '    ')}]], dtype=float)
for epoch in range(${epochs}):
    mistakes = 0
    for x, label in zip(np.column_stack([np.ones(len(Z)), Z]), 2 * y - 1):
        if label * (fitted[0] @ x) <= 0:
            fitted[0] += label * x
            mistakes += 1
    if mistakes == 0:
        break`;
}

function ridgeFit(estimator: string): string {
  return `from sklearn import linear_model

fit = linear_model.${estimator}.fit(Z, y)
fitted = np.column_stack([np.atleast_1d(fit.intercept_), np.atleast_2d(fit.coef_)])`;
}

function linearLasso(ridge: number, lasso: number): string {
  return `from sklearn import linear_model

# Least-angle regression is exact where coordinate descent crawls. A ridge is the same as more rows, and in units of the
# lasso's strength the solver's fixed tolerance does no harm.
ridge, lasso = ${ridge}, ${lasso}
centre = Z.mean().to_numpy()
rows = np.vstack([Z - centre, np.sqrt(ridge) * np.eye(Z.shape[1])])
targets = np.append(y - y.mean(), np.zeros(Z.shape[1]))
unit = lasso / len(rows)
fit = linear_model.LassoLars(alpha=1, fit_intercept=False, fit_path=False, max_iter=100_000).fit(rows, targets / unit)
weights = unit * fit.coef_.ravel()
fitted = np.array([[y.mean() - weights @ centre, *weights]])`;
}

function classifierLasso(ridge: number, lasso: number, outputs: number): string {
  const [scores, residuals] =
    outputs === 1
      ? ['np.column_stack([np.zeros(len(y)), design @ w.T])', 'residuals[:, 1:]']
      : ['design @ w.T', 'residuals'];
  return `from scipy import optimize, special

# scikit-learn's solver for this stops short of the optimum. With each weight as a positive part less a negative part,
# the lasso is a smooth problem with bounds. It is solved on z-scores, with the penalty scaled to match.
centre, size = Z.mean().to_numpy(), Z.std(ddof=0).to_numpy()
design = np.column_stack([np.ones(len(y)), (Z - centre) / size])
ridge, lasso = np.append(0, ${ridge} / size**2), np.append(0, ${lasso} / size)
observed = np.eye(y.max() + 1)[y]
shape = (2, ${outputs}, design.shape[1])


def cost_and_gradient(flat):
    positive, negative = flat.reshape(shape)
    w = positive - negative
    log_probabilities = special.log_softmax(${scores}, axis=1)
    residuals = np.exp(log_probabilities) - observed
    gradient = ${residuals}.T @ design + ridge * w
    cost = -np.sum(observed * log_probabilities) + np.sum(ridge * w**2 / 2 + lasso * (positive + negative))
    return cost, np.ravel([lasso + gradient, lasso - gradient])


parts = np.zeros(np.prod(shape))
for restart in range(5):
    parts = optimize.minimize(cost_and_gradient, parts, jac=True, method="L-BFGS-B", bounds=optimize.Bounds(0, np.inf),
                              options={"ftol": 0, "gtol": 0, "maxcor": 50, "maxiter": 10**6, "maxfun": 10**6}).x
w = np.subtract(*parts.reshape(shape))${outputs > 1 ? CENTRING : ''}
fitted = np.column_stack([w[:, 0] - w[:, 1:] / size @ centre, w[:, 1:] / size])`;
}

export function pythonFitting(recipe: Recipe): string {
  const { predictor, family, byClass, lambda, l1Ratio } = recipe;
  const { weights, terms } = predictor;
  if (!family) return perceptron(recipe);
  if (lambda === 0 || terms.length === 0) {
    return `import statsmodels.api as sm

design = Z.copy()
design.insert(0, "const", 1.0, allow_duplicates=True)
fit = sm.${family.peers.statsmodels}
print(fit.summary())
fitted = np.atleast_2d(np.asarray(fit.params).T)${byClass && lambda > 0 ? '\nfitted = np.vstack([[0], fitted])\nfitted -= fitted.mean()' : ''}`;
  }
  // Two classes are fitted with one weight vector: the difference of ours.
  const halved = byClass && weights.length === 2;
  const [ridge, lasso] = [(lambda * (1 - l1Ratio)) / (halved ? 2 : 1), lambda * l1Ratio];
  if (lasso && family.loss === 'least-squares') return linearLasso(ridge, lasso);
  const fitting = lasso
    ? classifierLasso(ridge, lasso, halved ? 1 : weights.length)
    : ridgeFit(family.peers.ridge(ridge));
  return halved ? `${fitting}\nfitted = np.vstack([-fitted, fitted]) / 2` : fitting;
}
