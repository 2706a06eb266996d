// A predict function in TypeScript that needs no library.
import type { Variable } from '../design/plan';
import type { Predictor } from '../predict/predictor';
import { scoreExpressions, type Language } from './formulas';
import { typeScriptText, wrapped } from './literals';
import { CONVERTIBLE, ISO_DATE, NUMBER, WIDE } from './patterns';
import { helpersFor, identifier, missingValues, outcomeOf, readerOf, titleOf, type Helper } from './shape';

const list = (texts: string[]): string => `[${wrapped(texts.map(typeScriptText), '    ')}]`;

const language: Language = {
  value: identifier,
  indicator: (value, level) => `Number(${value} === ${typeScriptText(level)})`,
  power: (value, exponent) => `${value} ** ${exponent}`,
  log: (value) => `Math.log(${value})`,
  sqrt: (value) => `Math.sqrt(${value})`,
};

/** What a helper returns for `value`. */
function unlessMissing(codes: number[]): string {
  const known = codes.length ? ` && ![${codes.join(', ')}].includes(value)` : '';
  return `Number.isFinite(value)${known} ? value : null`;
}

const helpersOf = (predictor: Predictor): Record<Helper, string> => ({
  text: String.raw`/** One spelling of a text, however it was typed. */
function tidy(text: string): string {
  const narrow = text.trim().replace(/${WIDE}/g, (sign) => sign.normalize("NFKC"));
  return narrow.normalize("NFC").replace(/\r\n?/g, "\n");
}`,
  numeral: String.raw`/** A text as a plain number, or "NaN". Without a decimal mark, a comma could mean either. */
function numeral(cell: string, mark?: "." | ","): string {
  const text = mark === "," ? tidy(cell).replace(/[.,]/g, (sign) => (sign === "," ? "." : ",")) : tidy(cell);
  const isNumber = /${NUMBER}/.test(text);
  return isNumber && (mark || !text.includes(",")) ? text.replace(/[^-+.\deE]/g, "") : "NaN";
}`,
  number: `function readNumber(cell: Cell, mark?: "." | ","): number | null {
  const value = typeof cell === "string" ? Number(numeral(cell, mark)) : typeof cell === "number" ? cell : NaN;
  return ${unlessMissing(missingValues(predictor, 'number'))};
}`,
  date: `/** Days since 1970-01-01: from that number, a Date, or an ISO text. A time without a zone is UTC. */
function readDate(cell: Cell): number | null {
  let value = typeof cell === "number" ? cell : NaN;
  const text = tidy(String(cell instanceof Date ? cell.toJSON() : cell));
  const parts = /${ISO_DATE}/.exec(text);
  const [, day = "", hours = 0, minutes = 0, seconds = 0, sign, zoneHours = 0, zoneMinutes = 0] = parts ?? [];
  // JavaScript would take 30 February for a day in March.
  if (new Date(day).toJSON()?.startsWith(day)) {
    const zone = (sign === "-" ? -1 : 1) * (+zoneHours * 60 + +zoneMinutes);
    value = Date.parse(day) / 86_400_000 + ((+hours * 60 + +minutes - zone) * 60 + +seconds) / 86_400;
  }
  return ${unlessMissing(missingValues(predictor, 'date'))};
}`,
  word: `function readWord(cell: Cell, levels: string[]): string | null {
  const text = typeof cell === "string" ? tidy(cell) : "";
  return levels.includes(text) ? text : null;
}`,
  label: `/** Also takes the number or boolean that a level was read as, if only one level reads so. */
function readLabel(cell: Cell, levels: string[]): string | null {
  if (typeof cell === "string") return readWord(cell, levels);
  const alike = levels.filter((level) => {
    if (typeof cell === "boolean") return level.toLowerCase() === String(cell);
    // From 2^53 on, a number has lost digits.
    return Number(level) === cell && Math.abs(cell) < 2 ** 53 && /${CONVERTIBLE}/.test(level);
  });
  return alike.length === 1 ? alike[0]! : null;
}`,
  code: String.raw`/** Levels that are numbers match by their exact value, so 01 and 1.0 are 1. */
function readCode(cell: Cell, levels: string[], mark?: "." | ","): string | null {
  const level = readLabel(cell, levels);
  if (level !== null || typeof cell !== "string") return level;
  const text = numeral(cell, mark);
  const digits = (number: string): string => number.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");
  return levels.find((each) => Number(each) === Number(text) && digits(each) === digits(text)) ?? null;
}`,
});

function reading(variable: Variable): string {
  const cell = `row[${typeScriptText(variable.name)}]`;
  const levels = list(variable.levels ?? []);
  const mark = variable.decimal ? `, "${variable.decimal}"` : '';
  return {
    number: `readNumber(${cell}${mark})`,
    date: `readDate(${cell})`,
    word: `readWord(${cell}, ${levels})`,
    label: `readLabel(${cell}, ${levels})`,
    code: `readCode(${cell}, ${levels}${mark})`,
  }[readerOf(variable)];
}

/** The type of the answer, and the lines that make it from `scores`. */
function answering(predictor: Predictor): [type: string, lines: string[]] {
  const { classes, hasProbabilities } = outcomeOf(predictor);
  if (!classes) return ['number', ['return scores[0]!;']];
  const labelling = [
    `const classes = ${list(classes)};`,
    'const top = Math.max(...scores);',
    `const label = classes[scores.${classes.length === 2 ? 'lastIndexOf' : 'indexOf'}(top)]!;`,
  ];
  if (!hasProbabilities) return ['{ label: string }', [...labelling, 'return { label };']];
  return [
    '{ label: string; probabilities: number[] }',
    [
      ...labelling,
      'const odds = scores.map((score) => Math.exp(score - top));',
      'const total = odds.reduce((sum, each) => sum + each);',
      'return { label, probabilities: odds.map((each) => each / total) };',
    ],
  ];
}

export function typeScriptFunction(predictor: Predictor): string {
  const { variables } = predictor;
  const [type, ending] = answering(predictor);
  const scores = scoreExpressions(predictor, language, '      ');
  const body = [
    ...variables.map((variable, i) => `const ${identifier(variable, i)} = ${reading(variable)};`),
    ...variables.map((variable, i) => `if (${identifier(variable, i)} === null) return null;`),
    `const scores = [\n${scores.map((score) => `    ${score},\n`).join('')}  ];`,
    'if (!scores.every(Number.isFinite)) return null;',
    ...ending,
  ];
  const helpers = helpersOf(predictor);
  return `// ${titleOf(predictor)}
export type Cell = string | number | boolean | Date | null | undefined;

export interface Row {
${variables.map(({ name }) => `  ${typeScriptText(name)}?: Cell;\n`).join('')}}

/** Null for a row with a missing or unreadable value, or an unseen level. */
export function predict(${variables.length ? 'row' : '_row'}: Row): ${type} | null {
${body.map((line) => `  ${line}\n`).join('')}}
${helpersFor(predictor)
  .map((name) => `\n${helpers[name]}\n`)
  .join('')}`;
}
