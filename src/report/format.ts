// Numbers and users' text, as people read them. No format depends on the machine's locale.

export const INTERCEPT = '(Intercept)';
const ABSENT = '–';

/** JSON has no NaN or Infinity, and neither belongs in a report. */
export function finiteOrNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}

export function formatNumber(value: number | null | undefined, digits = 4): string {
  if (value === null || value === undefined) return ABSENT;
  if (value === 0) return '0';
  const size = Math.abs(Number(value.toPrecision(digits)));
  if (size < 1e-4 || size >= 1e9) return value.toExponential(digits - 1).replace('e+', 'e');
  return size >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits);
}

/** Without trailing zeros: for rates, λ and axis ticks. */
export function formatShort(value: number, digits = 3): string {
  return formatNumber(value, digits).replace(/\.0+(?=e|$)|(?<=\.\d*[1-9])0+(?=e|$)/, '');
}

/** Never with an exponent. */
export function formatDecimal(value: number): string {
  const [digits, exponent] = value.toExponential().replace('.', '').split('e');
  return Number(exponent) < 0 ? `0.${'0'.repeat(-Number(exponent) - 1)}${digits}` : String(value);
}

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function formatPValue(p: number | null | undefined): string {
  if (p === 0) return '<1e-300';
  return formatNumber(p, 3);
}

export function formatPercent(share: number | null | undefined): string {
  if (share === null || share === undefined) return ABSENT;
  // Nearly all must not read as all.
  return share < 1 && share >= 0.9995 ? '>99.9%' : `${(100 * share).toFixed(1)}%`;
}

export function formatSeconds(seconds: number): string {
  return seconds < 1 ? `${Math.max(1, Math.round(1000 * seconds))} ms` : `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`;
}

export function formatBytes(bytes: number): string {
  return bytes < 2 ** 30 ? `${Math.round(bytes / 2 ** 20)} MB` : `${formatShort(bytes / 2 ** 30)} GB`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Control characters and direction overrides made visible, so that they cannot drive a terminal or forge a line. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function quote(text: string): string {
  return `"${text.length > 60 ? `${text.slice(0, 57)}…` : text}"`;
}

/** Without its middle, as long names mostly differ at their ends. */
function shorten(name: string, most: number): string {
  const letters = Array.from(name);
  if (letters.length <= most) return name;
  const head = Math.floor(most / 3);
  return `${letters.slice(0, head).join('')}…${letters.slice(head + 1 - most).join('')}`;
}

/** Each without its middle, unless that would make it read like another. */
export function shortenApart(names: string[], most: number): string[] {
  const short = names.map((name) => shorten(name, most));
  return short.map((each, i) => (short.indexOf(each) === short.lastIndexOf(each) ? each : names[i]));
}

/** "a, b and c", or "a, b, c and 7 more". */
export function listOf(items: string[], most = 6, word = 'and'): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatCount(items.length - most)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : shown.join('');
}

export function parameterName({ term, class: label }: { term: string; class?: string }): string {
  return label === undefined ? term : `${label}: ${term}`;
}
