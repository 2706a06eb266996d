// A spreadsheet often ends in a row of totals, which would outweigh all other rows.
import type { Cell } from './store';
import type { Survey } from './survey';
import { readNumber } from './cells';
import type { Marks, Settled } from './settle';

export const LAST_ROWS = 8;

const LABEL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|gesamtsumme|totale?|totaal|somme|suma|average|mean)\s*:?$/i;

interface Row {
  line: number;
  cells: Cell[];
}

function valueOf(cell: Cell, mark: Marks[number]): number {
  return typeof cell === 'number' ? cell : (readNumber(cell ?? '')?.[mark ?? '.'] ?? NaN);
}

/** Whether each of the row's numbers is the sum of all others in its column, to the digits shown. */
function addsUp(values: number[], surveys: Survey[], rows: number): boolean {
  const telling = values.flatMap((value, j) => (value ? [{ value, others: surveys[j].sum - value }] : []));
  const matches = telling.filter(({ value, others }) => Math.abs(value - others) <= 1e-4 * Math.abs(value)).length;
  // A few small numbers can add up by chance, above all in a column that is nearly all zeros.
  const notable = telling.some(({ value }) => Math.abs(value) > 1);
  return notable && rows >= 6 && matches === telling.length && (matches >= 2 || values.some(Number.isNaN));
}

/**
 * The index in `last` of the first row to leave out, or -1. Notes without numbers may follow the totals.
 * `occurrences` counts a label in its column: one that other rows have too, such as a rating "Average", is a level.
 */
export async function findTotals(
  last: Row[],
  { surveys, marks }: Settled,
  rows: number,
  occurrences: (column: number, label: string) => Promise<number>,
): Promise<number> {
  let found = -1;
  for (let i = last.length - 1; i >= 0 && rows - (last.length - i) >= 2; i--) {
    const { cells } = last[i];
    const values = cells.map((cell, j) => valueOf(cell, marks[j]));
    const place = cells.findIndex((cell) => typeof cell === 'string' && LABEL.test(cell));
    const labelled = place >= 0 && (await occurrences(place, cells[place] as string)) === 1;
    if (labelled || (found < 0 && addsUp(values, surveys, rows))) found = i;
    else if (!values.every(Number.isNaN)) break;
  }
  return found;
}
