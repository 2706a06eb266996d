// Numbers as people write them: with either decimal mark, thousands separators, currency signs and brackets.

export type Mark = '.' | ',';

const UNIT = String.raw`[A-Z]{0,2}[$¢-¥₠-⃀]|USD|EUR|GBP|CHF|kr|zł|Kč|%`;
// Sign, unit, sign, digits, unit, sign: spreadsheets put them in any of these places.
const WRITTEN_NUMBER = new RegExp(
  String.raw`^([-−–+(]?)\s?(${UNIT})?\s{0,20}([-−–+(]?)([\d.,][\d.,'’\s]{0,400}?)(?:[eE]([-−+]?\d+))?\s?(${UNIT})?([-)]?)$`,
);
const DIGITS: Record<Mark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
};

interface Parts {
  sign: '' | '-';
  /** With their marks. */
  digits: string;
  exponent: string;
  unit: string;
}

function partsOf(text: string): Parts | undefined {
  const match = WRITTEN_NUMBER.exec(text);
  if (!match) return undefined;
  const [, outer, before, inner, digits, exponent = '0', after, closing] = match;
  const signs = outer + inner + closing;
  if ((signs.length > 1 && signs !== '()') || signs === '(' || signs === ')') return undefined;
  const sign = signs === '' || signs === '+' ? '' : '-';
  return { sign, digits, exponent: exponent.replace('−', '-'), unit: before ?? after ?? '' };
}

function splitAtMark({ digits }: Parts, mark: Mark): [whole: string, fraction: string] | undefined {
  const [, whole = '', fraction = ''] = DIGITS[mark].exec(digits) ?? [];
  return whole || fraction ? [whole.replace(/\D/g, ''), fraction] : undefined;
}

function valueUnder(parts: Parts, mark: Mark): number {
  const split = splitAtMark(parts, mark);
  const value = split ? Number(`${parts.sign}${split[0]}.${split[1]}e${parts.exponent}`) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/** A text that is a number under one decimal mark at least. Under the other its value is NaN, the same, or different. */
export interface WrittenNumber extends Record<Mark, number> {
  unit: string;
}

export function readNumber(text: string): WrittenNumber | undefined {
  const parts = partsOf(text);
  if (!parts) return undefined;
  const number = { '.': valueUnder(parts, '.'), ',': valueUnder(parts, ','), unit: parts.unit };
  return Number.isNaN(number['.']) && Number.isNaN(number[',']) ? undefined : number;
}

/** One spelling for each decimal value: JavaScript's, or all the digits where a double cannot hold them. */
export function exactDecimal(text: string, mark: Mark): string | undefined {
  const parts = partsOf(text);
  const value = parts ? valueUnder(parts, mark) : NaN;
  if (!parts || Number.isNaN(value)) return undefined;
  const [whole, fraction] = splitAtMark(parts, mark)!;
  const unpadded = (whole + fraction).replace(/^0+/, '');
  const digits = unpadded.replace(/0+$/, '');
  if (value === 0 || digits === value.toExponential().replace(/e.*|\D/g, '')) return String(value);

  const placesBeforeMark = unpadded.length - fraction.length + Number(parts.exponent);
  if (placesBeforeMark <= 0) return `${parts.sign}0.${'0'.repeat(-placesBeforeMark)}${digits}`;
  if (placesBeforeMark >= digits.length) return parts.sign + digits.padEnd(placesBeforeMark, '0');
  return `${parts.sign}${digits.slice(0, placesBeforeMark)}.${digits.slice(placesBeforeMark)}`;
}
