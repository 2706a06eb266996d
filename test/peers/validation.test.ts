// Cross-validation against scikit-learn, on our folds. A pipeline scales each fold on its own training rows.
import { execFileSync } from 'node:child_process';
import { assertClose, madeUp, scratchFolder, withFit } from '../support/helpers';

const { write } = scratchFolder();

const SCRIPT = `
import json, sys, numpy as np, pandas as pd
from sklearn.linear_model import ElasticNet, LogisticRegression, Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
job = json.load(sys.stdin)
data, folds, rho = pd.read_csv(job["path"]), np.array(job["folds"]), job["l1Ratio"]
def error(strength, fold):
    rows = (folds != fold).sum()
    if job["classes"]:
        model = LogisticRegression(C=1 / (strength * rows), l1_ratio=rho, solver="saga" if rho else "newton-cholesky", tol=1e-11, max_iter=100000)
    else:
        model = ElasticNet(alpha=strength, l1_ratio=rho, tol=1e-13, max_iter=1000000) if rho else Ridge(alpha=strength * rows)
    return -cross_val_score(make_pipeline(StandardScaler(), model), data.iloc[:, :-1], data.y, cv=PredefinedSplit(np.where(folds == fold, 0, -1)),
                            scoring="neg_log_loss" if job["classes"] else "neg_mean_squared_error")[0]
sizes, path = np.bincount(folds), []
for lam in job["lambdas"]:
    errors = np.array([error(lam / len(data), fold) for fold in range(len(sizes))])
    mean = np.average(errors, weights=sizes)
    path.append({"error": mean, "stdError": np.sqrt(np.average((errors - mean) ** 2, weights=sizes) / (len(sizes) - 1))})
print(json.dumps(path))
`;

describe('cross-validation', () => {
  for (const [classes, l1Ratio, rows, features] of [
    [0, 0, 203, 6],
    [0, 1, 203, 6],
    [0, 0.4, 203, 6],
    [0, 1, 40, 60],
    [2, 0, 203, 6],
    [2, 1, 203, 6],
    [3, 0.5, 203, 6],
  ]) {
    it(`has scikit-learn's errors: ${classes} classes, L1 ratio ${l1Ratio}, ${rows} × ${features}`, () => {
      const data = madeUp(rows, features, classes);
      return withFit(data, { lambda: 'cv', l1Ratio, folds: 5, threads: 2 }, async ({ result, parameterization }) => {
        const { path, best } = result.crossValidation!;
        const checked = path.filter((point, i) => i % 16 === 15 || point.lambda === best);
        const folds = [...(await parameterization.design.matrix.rows.groups())];
        const input = JSON.stringify({
          path: write('data.csv', data),
          folds,
          l1Ratio,
          classes,
          lambdas: checked.map((point) => point.lambda),
        });
        assertClose(
          checked,
          JSON.parse(execFileSync('python', ['-c', SCRIPT], { input, encoding: 'utf8' })),
          classes ? 5 : 8,
          classes ? 1e-6 : 0,
        );
        assertClose(result.lambda, path.toSorted((a, b) => a.error - b.error)[0].lambda, 15);
      });
    });
  }
});
