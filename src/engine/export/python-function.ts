// A predict function in Python that needs only the standard library.
import type { Variable } from '../design/plan';
import type { Predictor } from '../predict/predictor';
import { scoreExpressions, type Language } from './formulas';
import { scriptText, wrapped } from './literals';
import { CONVERTIBLE, ISO_DATE, NUMBER, WIDE } from './patterns';
import { helpersFor, identifier, missingValues, outcomeOf, readerOf, titleOf, type Helper } from './shape';

const list = (texts: string[]): string => `[${wrapped(texts.map(scriptText), ' '.repeat(8))}]`;

const language: Language = {
  value: identifier,
  indicator: (value, level) => `(${value} == ${scriptText(level)})`,
  power: (value, exponent) => `math.pow(${value}, ${exponent})`,
  log: (value) => `math.log(${value})`,
  sqrt: (value) => `math.sqrt(${value})`,
};

/** It needs `re` and `unicodedata`. */
export const PYTHON_TIDY = String.raw`def tidy(text):
    """One spelling of a text, however it was typed."""
    narrow = re.sub("${WIDE}", lambda sign: unicodedata.normalize("NFKC", sign[0]), text.strip())
    return re.sub("\r\n?", "\n", unicodedata.normalize("NFC", narrow))`;

const IMPORTS: Partial<Record<Helper, string[]>> = {
  text: ['re', 'unicodedata'],
  date: ['datetime', 'numbers'],
  label: ['decimal'],
};

/** What a helper returns for `value`. */
function unlessMissing(codes: number[]): string {
  return `value if math.isfinite(value)${codes.length ? ` and value not in [${codes.join(', ')}]` : ''} else None`;
}

// They go by str(cell), which spells NumPy's and pandas' values as it does Python's own.
const helpersOf = (predictor: Predictor): Record<Helper, string> => ({
  text: PYTHON_TIDY,
  numeral: String.raw`def numeral(cell, mark):
    """A cell as a plain number, or "nan". Without a decimal mark, a comma could mean either."""
    text = tidy(str(cell))
    if mark == "," and isinstance(cell, str):
        text = text.translate(str.maketrans(".,", ",."))
    is_number = re.match(r"${NUMBER}", text, re.ASCII)
    return re.sub(r"[^-+.\deE]", "", text) if is_number and (mark or "," not in text) else "nan"`,
  number: `def read_number(cell, mark=None):
    value = float(numeral(cell, mark))
    return ${unlessMissing(missingValues(predictor, 'number'))}`,
  date: `def read_date(cell):
    """Days since 1970-01-01: from that number, a date, a Timestamp or an ISO text. A time without a zone is UTC."""
    value = float(cell) if isinstance(cell, numbers.Number) and not isinstance(cell, bool) else math.nan
    parts = re.match(r"${ISO_DATE}", tidy(str(cell)), re.ASCII)
    if parts:
        day, hours, minutes, seconds, sign, zone_hours, zone_minutes = parts.groups("0")
        zone = (-1 if sign == "-" else 1) * (int(zone_hours) * 60 + int(zone_minutes))
        try:
            value = (datetime.date.fromisoformat(day) - datetime.date(1970, 1, 1)).days
        except ValueError:
            return None
        value += ((int(hours) * 60 + int(minutes) - zone) * 60 + float(seconds)) / 86400
    return ${unlessMissing(missingValues(predictor, 'date'))}`,
  word: `def read_word(cell, levels):
    if not isinstance(cell, str):
        return None
    text = cell if cell in levels else tidy(cell)
    return text if text in levels else None`,
  label: `def exact(text):
    return decimal.Decimal(text if re.match(r"${CONVERTIBLE}", text, re.ASCII) else "nan")


def read_label(cell, levels):
    """Also takes the number or boolean that a level was read as, if only one level reads so."""
    if isinstance(cell, str):
        return read_word(cell, levels)
    if str(cell) in ("True", "False"):
        alike = [level for level in levels if level.capitalize() == str(cell)]
    elif isinstance(cell, float):
        # From 2^53 on, a float has lost digits.
        alike = [level for level in levels if float(exact(level)) == cell and abs(cell) < 2**53]
    else:
        alike = [level for level in levels if exact(level) == exact(str(cell))]
    return alike[0] if len(alike) == 1 else None`,
  code: `def read_code(cell, levels, mark=None):
    """Levels that are numbers match by their exact value, so 01 and 1.0 are 1."""
    level = read_label(cell, levels)
    if level is None and isinstance(cell, str):
        return read_label(exact(numeral(cell, mark)), levels)
    return level`,
});

function reading(variable: Variable): string {
  const cell = `row[${scriptText(variable.name)}]`;
  const levels = list(variable.levels ?? []);
  const mark = variable.decimal ? `, "${variable.decimal}"` : '';
  return {
    number: `read_number(${cell}${mark})`,
    date: `read_date(${cell})`,
    word: `read_word(${cell}, ${levels})`,
    label: `read_label(${cell}, ${levels})`,
    code: `read_code(${cell}, ${levels}${mark})`,
  }[readerOf(variable)];
}

/** The lines that make the answer from `scores`. */
function answering(predictor: Predictor): string[] {
  const { classes, hasProbabilities } = outcomeOf(predictor);
  if (!classes) return ['return scores[0]'];
  const labelling = [
    `classes = ${list(classes)}`,
    'top = max(scores)',
    `label = classes[${classes.length === 2 ? 'int(scores[1] == top)' : 'scores.index(top)'}]`,
  ];
  if (!hasProbabilities) return [...labelling, 'return {"label": label}'];
  return [
    ...labelling,
    'odds = [math.exp(score - top) for score in scores]',
    'return {"label": label, "probabilities": [each / sum(odds) for each in odds]}',
  ];
}

export function pythonFunction(predictor: Predictor): string {
  const { variables } = predictor;
  const scores = scoreExpressions(predictor, language, ' '.repeat(12));
  const names = variables.map(identifier);
  const body = [
    '"""Takes a dict by column name. Gives None for a missing or unreadable value, or an unseen level."""',
    ...variables.map((variable, i) => `${names[i]} = ${reading(variable)}`),
    ...(names.length ? [`if None in [${wrapped(names, ' '.repeat(16))}]:`, '    return None'] : []),
    'try:',
    `    scores = [\n${scores.map((score) => `            ${score},\n`).join('')}        ]`,
    'except (ValueError, OverflowError):',
    '    return None',
    'if not all(map(math.isfinite, scores)):',
    '    return None',
    ...answering(predictor),
  ];
  const needed = helpersFor(predictor);
  const modules = ['math', ...needed.flatMap((name) => IMPORTS[name] ?? [])].sort();
  const helpers = helpersOf(predictor);
  return `# ${titleOf(predictor)}
${modules.map((name) => `import ${name}\n`).join('')}

def predict(row):
${body.map((line) => `    ${line}\n`).join('')}${needed.map((name) => `\n\n${helpers[name]}\n`).join('')}`;
}
