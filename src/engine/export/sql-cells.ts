// SQL that reads a column of any type as Predict reads a cell, or gives NULL. SQLite casts any word to 0 and PostgreSQL
// fails on it, and they share no regular expressions. So each cell becomes a text, which is checked before it is cast.
import type { Variable } from '../design/plan';
import type { Predictor } from '../predict/predictor';
import { numeral, sqlName, sqlText, wrapped } from './literals';
import { convertedValue, missingValues } from './shape';

const DIGITS = "'0123456789'";
/** A double tells apart all numbers of 15 digits, and no more. */
const EXACT_DIGITS = 15;
/** What PostgreSQL takes for a boolean. */
const BOOLEANS = { true: /^(?:true|t|yes|y|on|1)$/i, false: /^(?:false|f|no|n|off|0)$/i };

/** What the reader of the query needs to be told, where it has this word. */
export const SQL_NOTES = {
  is_text:
    'is_text tells a text from a typed value: SQLite sorts numbers before texts, and PostgreSQL gives a literal the type of the column.',
  'FORMAT(': 'FORMAT tells a boolean of PostgreSQL from the text "true".',
};

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const list = (levels: string[]): string => `(${wrapped(levels.map(sqlText), ' '.repeat(10))})`;
const columnOf = ({ name }: Variable): string => `data.${sqlName(name)}`;

/** A subquery for the first of the cases that holds. They can use `cell`, and `is_text` if `probe` is given. */
function firstOf(cases: string[], variable: Variable, probe?: string): string[] {
  const column = columnOf(variable);
  const text = `CAST(${column} AS VARCHAR)`;
  const typeTest = [
    `  ${text} LIKE ' %' OR COALESCE(${column}, ${column}) > ${probe}`,
    `    AND CAST(COALESCE(NULLIF(${column}, ${column}), ${probe}) AS VARCHAR) = ${probe} AS is_text) AS cells)`,
  ];
  const source = `END FROM (SELECT TRIM(${text}) AS cell`;
  return ['(SELECT CASE', ...indented(cases), ...(probe ? [`${source},`, ...typeTest] : [`${source}) AS cells)`])];
}

/** A literal that numeric and boolean columns take, and one that numeric and date columns take. */
const [ZERO, DAY] = ["' 0'", "' 000101'"];

/** The case for a plain number such as -1.5e3. An exponent has two digits at most, as PostgreSQL fails on an overflow. */
function whenNumber({ decimal }: Variable, conditions: string[], result: (value: string) => string): string[] {
  const text = decimal === ',' ? "REPLACE(cell, ',', '.')" : 'cell';
  const exponent = `LTRIM(LTRIM(${text}, '+-'), '.0123456789')`;
  const all = [
    ...conditions,
    // Beside decimal commas, a point in a text is no decimal mark.
    ...(decimal === ',' ? ["NOT (is_text AND cell LIKE '%.%')"] : []),
    `SUBSTR(LTRIM(${text}, '+-.'), 1, 1) BETWEEN '0' AND '9' AND SUBSTR(cell, 2, 1) NOT IN ('+', '-')`,
    `LOWER(RTRIM(${exponent}, ${DIGITS})) IN ('', 'e', 'e+', 'e-')`,
    `LENGTH(LTRIM(${exponent}, 'eE+-')) < 3 AND RTRIM(cell, 'eE+-') = cell AND ${text} NOT LIKE '%.%.%'`,
  ];
  return [
    ...all.map((condition, i) => `${i ? '  AND' : 'WHEN'} ${condition}`),
    `  THEN ${result(`CAST(${text} AS DOUBLE PRECISION)`)}`,
  ];
}

function unlessMissing(value: string, codes: number[]): string {
  return codes.reduce((inner, code) => `NULLIF(${inner}, ${numeral(code)})`, value);
}

function numberCell(variable: Variable, codes: number[]): string[] {
  const cases = whenNumber(variable, [], (value) => unlessMissing(value, codes));
  return firstOf(cases, variable, variable.decimal === ',' ? ZERO : undefined);
}

/** A number of days, or an ISO date. The databases share no date functions, so this counts the days as in a Julian day number. */
function dateCell(variable: Variable, codes: number[]): string[] {
  const places = { y: '1, 4', m: '6, 2', d: '9, 2', hh: '12, 2', mi: '15, 2', ss: '18, 2' };
  const parts = Object.entries(places).map(([name, at]) => `CAST('0' || SUBSTR(cell, ${at}) AS INTEGER) AS ${name}`);
  const digits = Object.values(places).map((at) => `SUBSTR(cell, ${at})`);
  const days =
    'd + (153 * ((m + 9) % 12) + 2) / 5 + 365 * march_year + march_year / 4 - march_year / 100 + march_year / 400 - 719469';
  const time = 'CAST(3600 * hh + 60 * mi + ss AS DOUBLE PRECISION) / 86400';
  const cases = [
    ...whenNumber({ ...variable, decimal: undefined }, ['NOT is_text'], (value) => unlessMissing(value, codes)),
    "WHEN (cell LIKE '____-__-__' OR REPLACE(cell, 'T', ' ') LIKE '____-__-__ __:__'",
    "    OR REPLACE(cell, 'T', ' ') LIKE '____-__-__ __:__:__%' AND SUBSTR(cell, 20) IN ('', 'Z', '.000Z', '+00', '+00:00'))",
    `  AND LTRIM(${digits.slice(0, 3).join(' || ')}`,
    `    || ${digits.slice(3).join(' || ')}, ${DIGITS}) = ''`,
    '  THEN (',
    `    SELECT ${unlessMissing(`${days}\n${' '.repeat(12)}+ ${time}`, codes)}`,
    '    FROM (SELECT parts.*, y - (14 - m) / 12 AS march_year FROM (SELECT',
    `      ${parts.join(`,\n${' '.repeat(12)}`)}) AS parts) AS parts`,
    '    WHERE y >= 1000 AND m BETWEEN 1 AND 12 AND hh < 24 AND mi < 60 AND ss < 60 AND d BETWEEN 1 AND CASE',
    '      WHEN m IN (4, 6, 9, 11) THEN 30 WHEN m <> 2 THEN 31',
    '      WHEN y % 4 = 0 AND (y % 100 <> 0 OR y % 400 = 0) THEN 29 ELSE 28 END)',
  ];
  return firstOf(cases, variable, DAY);
}

function booleanCases(variable: Variable): string[] {
  return Object.entries(BOOLEANS).flatMap(([word, spellings]) => {
    const alike = variable.levels!.filter((level) => spellings.test(level));
    const level = alike.length === 1 ? sqlText(alike[0]) : 'NULL';
    const test = `cell = '${word}' AND FORMAT('%s', ${columnOf(variable)}) = '${word[0]}'`;
    return alike.length ? [`WHEN ${test} THEN ${level}`] : [];
  });
}

/** The levels by the number that a typed column would hold, where a double holds that exactly. */
function levelsByValue(levels: string[]): Map<number, string[]> {
  const byValue = new Map<number, string[]>();
  for (const level of levels) {
    const value = convertedValue(level);
    if (Math.abs(value) < 10 ** EXACT_DIGITS) byValue.set(value, [...(byValue.get(value) ?? []), level]);
  }
  return byValue;
}

function categoryCell(variable: Variable): string[] {
  const levels = variable.levels!;
  const groups = [...levelsByValue(levels)];
  // Such as 3.1 and 3.10, which only a text tells apart.
  const twins = groups.flatMap(([, alike]) => (alike.length > 1 ? alike : []));
  const others = levels.filter((level) => !twins.includes(level));
  const matches = groups.flatMap(([value, [level, twin]]) =>
    twin === undefined ? [`WHEN ${numeral(value)} THEN ${sqlText(level)}`] : [],
  );
  const conditions = [`LENGTH(RTRIM(cell, '0')) <= ${EXACT_DIGITS + 1}`, ...(variable.byValue ? [] : ['NOT is_text'])];
  const matching = (value: string): string => [`CASE ${value}`, ...matches, 'END'].join(`\n${' '.repeat(10)}`);
  const cases = [
    ...booleanCases(variable),
    ...(others.length ? [`WHEN cell IN ${list(others)} THEN cell`] : []),
    ...(twins.length ? [`WHEN is_text AND cell IN ${list(twins)} THEN cell`] : []),
    ...(matches.length ? whenNumber(variable, conditions, matching) : []),
  ];
  const needsType = twins.length > 0 || (matches.length > 0 && (!variable.byValue || variable.decimal === ','));
  return firstOf(cases, variable, needsType ? ZERO : undefined);
}

/** The lines of an expression over the table `data`: the variable's number, its days since 1970, or its level. */
export function sqlCell(predictor: Predictor, variable: Variable): string[] {
  const { kind } = variable;
  if (kind === 'number') return numberCell(variable, missingValues(predictor, kind));
  return kind === 'date' ? dateCell(variable, missingValues(predictor, kind)) : categoryCell(variable);
}
