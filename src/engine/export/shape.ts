// What the three predict functions ask of a predictor.
import { hasCost } from '../../report/models';
import type { Variable } from '../design/plan';
import type { Predictor } from '../predict/predictor';
import { readDate } from '../table/dates';
import { readNumber } from '../table/numbers';

export interface Outcome {
  /** Absent where the model predicts a number. */
  classes?: string[];
  hasProbabilities: boolean;
}

export function outcomeOf({ model, target }: Predictor): Outcome {
  return { classes: target.levels, hasProbabilities: target.levels !== undefined && hasCost(model) };
}

/**
 * How a column is read. The levels of a category are `word`s, which every tool leaves as texts; `label`s, of which a tool
 * may have made numbers or booleans; or `code`s, which match by value.
 */
export type Reader = 'number' | 'date' | 'word' | 'label' | 'code';

export function readerOf({ kind, levels = [], byValue }: Variable): Reader {
  if (kind !== 'category') return kind;
  if (byValue) return 'code';
  return levels.some((level) => !Number.isNaN(convertedValue(level))) ? 'label' : 'word';
}

/** The number that a tool makes of a text, with a boolean as 1 or 0. NaN for a text that it leaves alone. */
export function convertedValue(text: string): number {
  if (/^(?:true|false)$/i.test(text)) return Number(/^t/i.test(text));
  return /^[-+.\de]+$/i.test(text) ? Number(text) : NaN;
}

/** The helpers of a predict function, in an order in which each follows those that it builds on. */
const HELPER_USERS = {
  text: ['number', 'date', 'word', 'label', 'code'],
  numeral: ['number', 'code'],
  number: ['number'],
  date: ['date'],
  word: ['word', 'label', 'code'],
  label: ['label', 'code'],
  code: ['code'],
} satisfies Record<string, Reader[]>;

export type Helper = keyof typeof HELPER_USERS;

export function helpersFor({ variables }: Predictor): Helper[] {
  const readers = new Set(variables.map(readerOf));
  const helpers = Object.keys(HELPER_USERS) as Helper[];
  return helpers.filter((helper) => HELPER_USERS[helper].some((reader) => readers.has(reader)));
}

/**
 * The values that the user's own missing spellings stand for, among numbers or among dates. Values, because a tool may
 * have converted the text. Categories need none: a missing spelling is no level.
 */
export function missingValues({ reading, variables }: Predictor, kind: 'number' | 'date'): number[] {
  const hasCommas = variables.some(({ decimal }) => decimal === ',');
  const values = reading.missing.flatMap((text) => {
    const number = readNumber(text);
    const days = kind === 'date' ? Object.values(readDate(text) ?? {}) : [];
    return [number?.['.'] ?? NaN, hasCommas && number ? number[','] : NaN, ...days];
  });
  return [...new Set(values.filter(Number.isFinite))];
}

/** A name for a variable's value that is safe in every language, and still tells which column it is. */
export function identifier({ name }: Variable, index: number): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return [`x${index + 1}`, ...words].join('_').slice(0, 40);
}

export function titleOf({ model }: Predictor): string {
  return `A ${model} model, exported by Fit Regression.`;
}
