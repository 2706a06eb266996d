import { INTERCEPT } from '../../report/format';
import { encodingIn } from './encodings';
import { termExpression, type Language } from './formulas';
import { scriptText, wrapped } from './literals';
import { ANY_DATE } from './patterns';
import { pythonFitting } from './python-fitting';
import { PYTHON_TIDY } from './python-function';
import { scriptReaderOf, scriptReadersOf, type ColumnRecipe, type Recipe, type ScriptReader } from './recipe';

const list = (texts: string[]): string => `[${wrapped(texts.map(scriptText), '    ')}]`;

const language: Language = {
  value: ({ name }) => `data[${scriptText(name)}]`,
  indicator: (value, level) => `(${value} == ${scriptText(level)})`,
  power: (value, exponent) => `${value} ** ${exponent}`,
  log: (value) => `np.log(${value})`,
  sqrt: (value) => `np.sqrt(${value})`,
};

function reading(column: ColumnRecipe): string {
  const { position, mark, levels = [], dateOrder } = column;
  const cells = `cells[${position}]`;
  return {
    number: `number(${cells}, "${mark}")`,
    code: `code(${cells}, "${mark}", ${list(levels)})`,
    date: `${cells}.apply(days, day_first=${dateOrder === 'month-first' ? 'False' : 'True'})`,
    text: `${cells}.where(${cells}.isin(${list(levels)}))`,
  }[scriptReaderOf(column) ?? 'text'];
}

const HELPERS: Record<ScriptReader, string> = {
  number: String.raw`def numeral(text, mark):
    plain = text.str.replace("[\\s$€£¥%'’)" + ("," if mark == "." else ".") + "]", "", regex=True)
    return plain.str.replace(mark, ".", regex=False).str.replace("[(−]", "-", regex=True)


def number(text, mark):
    values = pd.to_numeric(numeral(text, mark), errors="coerce").astype(float)
    return values.where(np.isfinite(values) & ~values.isin(MISSING_NUMBERS))`,
  code: `def code(text, mark, levels):
    """Levels that are numbers match by their exact value, so 01 and 1.0 are 1."""
    exact = decimal.Context(prec=400, traps=[]).create_decimal
    by_value = {exact(level): level for level in levels}
    return text.where(text.isin(levels), numeral(text, mark).map(lambda plain: by_value.get(exact(plain))))`,
  date: `def days(text, day_first):
    """Since 1970-01-01. A time without a zone is UTC."""
    parts = re.match(r"${ANY_DATE}", text.lower())
    if not parts:
        return np.nan
    a, b, c, hours, minutes, seconds, half, sign, zone_hours, zone_minutes = parts.groups("0")
    if len(a) == 4 and a.isdigit():
        year, month, day = a, b, c
    else:
        year, month, day = (c, b, a) if a.isdigit() and (day_first or b.isalpha()) else (c, a, b)
    layout = ("%y" if len(year) == 2 else "%Y") + (" %m %d" if month.isdigit() else " %b %d")
    try:
        date = datetime.datetime.strptime(f"{year} {month[:3]} {day}", layout)
    except ValueError:
        return np.nan
    hour = int(hours) if half == "0" else int(hours) % 12 + (12 if half == "pm" else 0)
    zone = (-1 if sign == "-" else 1) * (int(zone_hours) * 60 + int(zone_minutes))
    return (date - datetime.datetime(1970, 1, 1)).days + ((hour * 60 + int(minutes) - zone) * 60 + float(seconds)) / 86400`,
};

const IMPORTS: Record<ScriptReader, string[]> = { number: [], code: ['decimal'], date: ['datetime'] };

export function pythonScript(recipe: Recipe): string {
  const { predictor, columns, extent, testRows, standardize } = recipe;
  const { target, terms, weights } = predictor;
  const readers = scriptReadersOf(recipe);
  const helpers = [PYTHON_TIDY, ...readers.map((reader) => HELPERS[reader])];
  const modules = [
    'io',
    're',
    'unicodedata',
    ...(extent.form === 'gzip' ? ['gzip'] : []),
    ...readers.flatMap((reader) => IMPORTS[reader]),
  ].sort();
  const value = language.value(target, 0);
  const classes = target.levels ?? [];
  const y = target.positive
    ? `(${value} == ${scriptText(target.positive)})`
    : classes.length
      ? `${value}.map(${list(classes)}.index)`
      : value;
  const encoding = encodingIn('python', recipe.encoding);
  const separator = recipe.delimiter === ' ' ? String.raw`r"\s+"` : scriptText(recipe.delimiter);
  return `${recipe.about.map((line) => `# ${line}`).join('\n')}
# Needs pandas, and statsmodels or scikit-learn 1.8 or later.
${modules.map((name) => `import ${name}\n`).join('')}
import numpy as np
import pandas as pd

MISSING = ${list(recipe.missing)}
MISSING_NUMBERS = [${recipe.missingNumbers.join(', ')}]


${helpers.join('\n\n\n')}


with ${extent.form === 'gzip' ? 'gzip.' : ''}open(${scriptText(recipe.path)}, "rt", encoding=${scriptText(encoding)}, errors="replace") as file:
    lines = file.readlines()[${extent.firstLine - 1}:${extent.endLine ? extent.endLine - 1 : ''}]
fields = range(${extent.width})
cells = pd.read_csv(io.StringIO("".join(lines).lstrip("\\ufeff")), sep=${separator}, names=fields, usecols=fields, index_col=False,
                    dtype=str, keep_default_na=False, skipinitialspace=True)
cells = cells.fillna("").apply(lambda column: column.map(tidy))
cells = cells.mask(cells.isin(MISSING), "")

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

${pythonFitting(recipe)}

slopes = fitted[:, 1:] / spread
estimates = pd.DataFrame(np.column_stack([fitted[:, 0] - slopes @ mean, slopes]).T, index=["${INTERCEPT}", *X.columns],
                         columns=${list(recipe.byClass ? classes.slice(-weights.length) : ['estimate'])})
print(estimates)
`;
}
