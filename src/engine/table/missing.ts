// What counts as a missing value.
import type { Cell } from './cells';
import { readNumber, type Mark } from './numbers';

const MISSING =
  /^(?:|NA|na|[Nn]\/[Aa]|[Nn]\.[Aa]\.|<NA>|NaT|[+-]?(?:NaN|nan|NAN)|null|NULL|Null|\\N|\?|[+-]?(?:inf|Inf|INF|[Ii]nfinity|∞)|#[\p{Lu}/_0]+[!?]|#N\/A|#N\/D|#NV|#NA|#{3,}|Err:\d{3})$/u;

const PLACEHOLDER = /^(?:none|nil|missing|[-–—.]+)$/i;

/** Missing in any file. */
export function isMissing(text: string): boolean {
  return MISSING.test(text);
}

/** Missing among numbers, but a level among words. */
export function isPlaceholder(text: string): boolean {
  return PLACEHOLDER.test(text);
}

/** What the user has named as missing. A number among them stands for all its spellings. */
export class MissingCodes {
  readonly numbers: number[];

  constructor(private readonly spellings: string[] = []) {
    // A comma is a decimal mark where it can be no thousands separator, as in -999,0.
    this.numbers = spellings.flatMap((text) => {
      const number = readNumber(text);
      return number ? [number['.'], number[',']].filter(Number.isFinite).slice(0, 1) : [];
    });
  }

  has(cell: NonNullable<Cell>, mark: Mark): boolean {
    if (typeof cell === 'number') return this.numbers.includes(cell);
    if (this.spellings.includes(cell)) return true;
    return this.numbers.length > 0 && this.numbers.includes(readNumber(cell)?.[mark] ?? NaN);
  }
}
