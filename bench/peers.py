"""The same work in polars, scikit-learn and NumPy. Reads one JSON job a line, and answers with its seconds."""
import json, os, sys, time, warnings

for slow in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):  # these would hold the peers back
    os.environ.pop(slow, None)
import numpy as np, polars as pl
from scipy.special import expit
from sklearn import linear_model as lm
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")


def read(path):
    options = {"separator": ";", "decimal_comma": True} if "decimal-commas" in path else {}
    frame = pl.read_csv(path, **options)
    if "timestamps" in path:
        return frame.drop("when")
    return frame.drop_nulls() if "gaps" in path else frame


def load(path, scale=False):
    frame = read(path)
    features = frame.drop("y")
    texts = [name for name, kind in features.schema.items() if kind == pl.String]
    X = (features.to_dummies(texts, drop_first=True) if texts else features).to_numpy()
    return StandardScaler(copy=False).fit_transform(X) if scale else X, frame["y"].to_numpy()


def descent(link):
    def prepare(path):
        X, y = load(path, scale=True)
        w = np.full(X.shape[1], 0.01)
        return lambda: X.T @ (link(X @ w) - y)
    return prepare


def predict(path):
    model = lm.LinearRegression().fit(*load(path))
    def work():
        frame = read(path)
        frame.with_columns(predicted=model.predict(frame.drop("y").to_numpy())).write_csv(path + ".out")
        os.remove(path + ".out")
    return work


def fitting(model, scale=False):
    return lambda path: lambda: model.fit(*load(path, scale))


PEERS = {
    "LinearRegression": fitting(lm.LinearRegression()),
    "Ridge cholesky": fitting(lm.Ridge(1e-12, solver="cholesky", copy_X=False)),
    "lbfgs": fitting(lm.LogisticRegression(C=np.inf, tol=1e-8), True),
    "newton-cholesky": fitting(lm.LogisticRegression(C=np.inf, tol=1e-8, solver="newton-cholesky"), True),
    "Perceptron": fitting(lm.Perceptron(max_iter=20, tol=None, shuffle=False), True),
    "LassoCV": fitting(lm.LassoCV(cv=10, alphas=100, eps=1e-4), True),
    "LogisticRegressionCV": fitting(lm.LogisticRegressionCV(
        Cs=np.logspace(-6, 2, 100), cv=10, scoring="neg_log_loss", solver="newton-cholesky", tol=1e-8), True),
    "NumPy linear": descent(lambda z: z),
    "NumPy logistic": descent(expit),
    "polars predict": predict,
}

for line in sys.stdin:
    job = json.loads(line)
    work = PEERS[job["peer"]](job["path"])
    times = []
    for _ in range(10 if job["peer"].startswith("NumPy") else 1):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(min(times), flush=True)
