// What the text of a cell means.

export type Mark = '.' | ',';

const MISSING =
  /^(?:|NA|na|[Nn]\/[Aa]|[Nn]\.[Aa]\.|<NA>|NaT|[+-]?(?:NaN|nan|NAN)|null|NULL|Null|\\N|\?|[+-]?(?:inf|Inf|INF|[Ii]nfinity|∞)|#[\p{Lu}/_0]+[!?]|#N\/A|#N\/D|#NV|#NA|#{3,}|Err:\d{3})$/u;

/** Missing among numbers, but a level among words. */
const PLACEHOLDER = /^(?:none|nil|missing|[-–—.]+)$/i;

export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** One spelling for a level or a name, however it was typed. */
export function normalize(text: string): string {
  const trimmed = text.trim();
  if (/^[ -~]*$/.test(trimmed)) return trimmed;
  // Full-width letters and no-break spaces come from keyboards and web pages, and mean the plain ones.
  const plain = trimmed.replace(/[\uff01-\uff5e\u00a0\u202f\u3000]/g, (sign) => sign.normalize('NFKC'));
  return plain.normalize('NFC').replace(/\r\n?/g, '\n');
}

const UNIT = String.raw`[A-Z]{0,2}[$¢-¥₠-⃀]|USD|EUR|GBP|CHF|kr|zł|Kč|%`;
// Sign, unit, sign, digits, unit, sign: spreadsheets put them in any of these places.
const DRESSED = new RegExp(
  String.raw`^([-−–+(]?)\s?(${UNIT})?\s{0,20}([-−–+(]?)([\d.,][\d.,'’\s]{0,400}?)(?:[eE]([-−+]?\d+))?\s?(${UNIT})?([-)]?)$`,
);
const DIGITS: Record<Mark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
};

/** A text that is a number under one decimal mark at least. Under the other its value is NaN, the same, or different. */
export interface Reading extends Record<Mark, number> {
  unit: string;
}

export function readNumber(text: string): Reading | undefined {
  const parts = DRESSED.exec(text);
  if (!parts) return undefined;
  const [, outer, before, inner, digits, exponent = '0', after, closing] = parts;
  const signs = outer + inner + closing;
  if ((signs.length > 1 && signs !== '()') || signs === '(' || signs === ')') return undefined;
  const sign = signs === '' || signs === '+' ? '' : '-';
  const under = (mark: Mark): number => {
    const [, whole, fraction] = DIGITS[mark].exec(digits) ?? [];
    if (!whole && !fraction) return NaN;
    const value = Number(`${sign}${whole.replace(/\D/g, '')}.${fraction ?? ''}e${exponent.replace('−', '-')}`);
    return Number.isFinite(value) ? value : NaN;
  };
  const reading = { '.': under('.'), ',': under(','), unit: before ?? after ?? '' };
  return Number.isNaN(reading['.']) && Number.isNaN(reading[',']) ? undefined : reading;
}
