// What is typed into a field of the panel, by people who write numbers in different ways.
import { numberOrText, splitNumbers, type OptionName } from './options';
import { FitError } from './problem';

const WHOLE_NUMBERS: OptionName[] = ['maxIterations', 'epochs', 'folds', 'seed', 'headerLine', 'threads'];

/** Groups of three digits, with the same mark between all. */
const GROUPED = /^[+-]?[1-9]\d{0,2}([,.' \u00a0\u202f_])\d{3}(?:\1\d{3})*$/;

/** What is no number stays text, for the error to show. So does 1,000, which may be one or a thousand. */
export function readTypedNumber(typed: string, isWhole = false): number | string {
  const text = typed.trim().replace('−', '-');
  const mark = GROUPED.exec(text)?.[1];
  const mayBeDecimal = !isWhole && /^[^.,]*[.,]\d{3}$/.test(text);
  if (mark && !mayBeDecimal) return Number(text.replaceAll(mark, ''));
  if (mark === ',') return text;
  const value = numberOrText(text.includes('.') ? text : text.replace(',', '.'));
  return typeof value === 'number' ? value : text;
}

/** One comma between digits is a decimal mark, as in -999,0. Any other parts two codes, and so does a semicolon. */
function splitCodes(text: string): string[] {
  const parts = text.split(/;|,\s/).map((part) => part.trim());
  const codes = parts.flatMap((part) => (/^[+-]?\d+,\d+$/.test(part) ? [part] : part.split(',')));
  return codes.map((code) => code.trim()).filter(Boolean);
}

/** Commas are decimal marks where something else stands between the numbers. */
function splitWeights(text: string): (number | string)[] {
  const hasOtherSeparator = /;|\d\s+[-+\d]/.test(text);
  return splitNumbers(hasOtherSeparator ? text.replace(/(?<=\d),(?=\d)/g, '.') : text);
}

/** Null for an empty field, which takes the choice back. */
export function readTyped(name: OptionName, text: string): unknown {
  if (text.trim() === '') return null;
  if (name === 'initialWeights') return splitWeights(text);
  if (name === 'missing') return splitCodes(text);
  if (name === 'lambda' && text.trim().toLowerCase() === 'cv') return 'cv';
  const value = readTypedNumber(text, WHOLE_NUMBERS.includes(name));
  if (typeof value === 'number' || !GROUPED.test(value)) return value;
  const [thousands, decimal] = ['', '.'].map((inPlace) => Number(value.replace(',', inPlace)));
  throw new FitError(`${value} can be read in two ways. Write ${thousands} or ${decimal}.`, [], 'usage');
}
