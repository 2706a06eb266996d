import { INTERCEPT } from '../../report/format';
import { termExpression, type Language } from './formulas';
import { scriptText, wrapped } from './literals';
import { kindsToRead, type ColumnRecipe, type Recipe } from './recipe';

const list = (texts: string[]): string => `[${wrapped(texts.map(scriptText), '    ')}]`;

const language: Language = {
  value: ({ name }) => `data[${scriptText(name)}]`,
  indicator: (value, level) => `(${value} == ${scriptText(level)})`,
  power: (value, exponent) => `${value} ** ${exponent}`,
  log: (value) => `np.log(${value})`,
  sqrt: (value) => `np.sqrt(${value})`,
};

function reading({ position, mark, kind, levels, numeric, dateOrder }: ColumnRecipe): string {
  const numbers = `number(cells[${position}], "${mark}")`;
  if (kind === 'date') return `days(cells[${position}], day_first=${dateOrder === 'day-first' ? 'True' : 'False'})`;
  return levels
    ? `category(cells[${position}], ${numeric ? numbers : `pd.to_numeric(cells[${position}], errors="coerce")`}, ${list(levels)})`
    : numbers;
}

const HELPERS = {
  number: String.raw`def number(text, mark):
    plain = text.str.replace("[\\s$€£¥%'’)" + ("," if mark == "." else ".") + "]", "", regex=True)
    plain = plain.str.replace(mark, ".", regex=False).str.replace("[(−]", "-", regex=True)
    values = pd.to_numeric(plain, errors="coerce").astype(float)
    return values.where(np.isfinite(values) & ~values.isin(pd.to_numeric(pd.Series(MISSING, dtype=str), errors="coerce")))`,
  category: `def category(text, numbers, levels):
    by_value = {value: level for value, level in zip(pd.to_numeric(pd.Series(levels), errors="coerce"), levels) if value == value}
    return text.where(text.isin(levels), numbers.map(by_value.get))`,
  date: `def days(text, day_first):
    iso = pd.to_datetime(text, format="ISO8601", utc=True, errors="coerce")
    dates = iso.fillna(pd.to_datetime(text, format="mixed", dayfirst=day_first, utc=True, errors="coerce"))
    return (dates - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)`,
};

/** Code that leaves `fitted`: for each output a row with the intercept and the weights. */
function fitting({ predictor: { model, weights }, lambda, l1Ratio, epochs, start }: Recipe): string {
  if (model === 'perceptron') {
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
  if (lambda === 0) {
    const call = { linear: 'OLS', logistic: 'Logit', multinomial: 'MNLogit' }[model];
    return `import statsmodels.api as sm

fit = sm.${call}(y, sm.add_constant(Z, has_constant="add")).fit(${model === 'linear' ? 'method="qr"' : 'maxiter=200, tol=1e-12, disp=False'})
print(fit.summary())
fitted = np.atleast_2d(np.asarray(fit.params).T)`;
  }
  // scikit-learn fits two classes with one weight vector: the difference of ours.
  const halved = model === 'multinomial' && weights.length === 2;
  const [ridge, lasso] = [(lambda * (1 - l1Ratio)) / (halved ? 2 : 1), lambda * l1Ratio];
  const mix = lasso
    ? `solver="saga", l1_ratio=${lasso / (ridge + lasso)}, max_iter=1_000_000`
    : 'solver="newton-cholesky", max_iter=1000';
  const linear = lasso
    ? `ElasticNet(alpha=${lambda} / len(Z), l1_ratio=${l1Ratio}, tol=1e-13, max_iter=1_000_000)`
    : `Ridge(alpha=${lambda}, solver="svd")`;
  return `from sklearn import linear_model

fit = linear_model.${model === 'linear' ? linear : `LogisticRegression(C=1 / ${ridge + lasso}, tol=1e-12, ${mix})`}.fit(Z, y)
fitted = np.column_stack([np.atleast_1d(fit.intercept_), np.atleast_2d(fit.coef_)])${halved ? '\nfitted = np.vstack([-fitted, fitted]) / 2' : ''}`;
}

export function pythonScript(recipe: Recipe): string {
  const { predictor, columns, extent, testRows, standardize } = recipe;
  const { target, terms, weights, model } = predictor;
  const helpers = kindsToRead(recipe).map((kind) => HELPERS[kind]);
  const value = language.value(target, 0);
  const classes = target.levels ?? [];
  const y = target.positive
    ? `(${value} == ${scriptText(target.positive)})`
    : classes.length
      ? `${value}.map(${list(classes)}.index)`
      : value;
  const encoding = { 'utf-8': 'utf-8-sig' }[recipe.encoding.toLowerCase()] ?? recipe.encoding;
  const separator = recipe.delimiter === ' ' ? String.raw`r"\s+"` : scriptText(recipe.delimiter);
  return `${recipe.about.map((line) => `# ${line}`).join('\n')}
# Needs pandas, and statsmodels or scikit-learn 1.8 or later.
${extent.form === 'gzip' ? 'import gzip\n' : ''}import io

import numpy as np
import pandas as pd

MISSING = ${list(recipe.missing)}


${helpers.join('\n\n\n')}


with ${extent.form === 'gzip' ? 'gzip.' : ''}open(${scriptText(recipe.path)}, "rt", encoding=${scriptText(encoding)}) as file:
    lines = file.readlines()[${extent.firstLine - 1}:${extent.endLine ? extent.endLine - 1 : ''}]
fields = range(${extent.width})
cells = pd.read_csv(io.StringIO("".join(lines).lstrip("\\ufeff")), sep=${separator}, names=fields, usecols=fields, index_col=False,
                    dtype=str, keep_default_na=False, skipinitialspace=True)
cells = cells.fillna("").apply(lambda column: column.str.strip().str.normalize("NFC"))

data = pd.DataFrame({
${columns.map((column) => `    ${scriptText(column.name)}: ${reading(column)},`).join('\n')}
}).dropna().reset_index(drop=True)
assert len(data) == ${recipe.usableRows}, "These are not the rows that were fitted."
${testRows.length ? `# The test rows.\ndata = data.drop(index=[${wrapped(testRows.map(String), '    ')}])\n` : ''}
X = pd.DataFrame({
${terms.map(({ name, factors }) => `    ${scriptText(name)}: 1.0 * ${termExpression(predictor, factors, language)},`).join('\n')}
}, index=data.index)
y = ${y}.to_numpy(dtype=${classes.length ? 'int' : 'float'})
mean, spread = ${standardize ? 'X.mean().to_numpy(), X.std(ddof=0).to_numpy()' : 'np.zeros(X.shape[1]), np.ones(X.shape[1])'}
Z = (X - mean) / spread

${fitting(recipe)}

slopes = fitted[:, 1:] / spread
estimates = pd.DataFrame(np.column_stack([fitted[:, 0] - slopes @ mean, slopes]).T, index=["${INTERCEPT}", *X.columns],
                         columns=${list(model === 'multinomial' ? classes.slice(-weights.length) : ['estimate'])})
print(estimates)
`;
}
