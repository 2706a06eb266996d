// A spreadsheet often ends in a row of totals, which would outweigh all other rows.
import type { Cell } from './store';
import type { Survey } from './survey';
import { readNumber } from './cells';
import type { Marks } from './settle';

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

/** The index in `last` of the first row to leave out, or -1. Notes without numbers may follow the totals. */
export function findTotals(last: Row[], surveys: Survey[], marks: Marks, rows: number): number {
  let found = -1;
  for (let i = last.length - 1; i >= 0 && rows - (last.length - i) >= 2; i--) {
    const { cells } = last[i];
    const values = cells.map((cell, j) => valueOf(cell, marks[j]));
    // A label that the rows above have too is a level like any other.
    const labelled = cells.some(
      (cell, j) =>
        typeof cell === 'string' && LABEL.test(cell) && last.slice(0, i).every((row) => row.cells[j] !== cell),
    );
    if (labelled || (found < 0 && addsUp(values, surveys, rows))) found = i;
    else if (!values.every(Number.isNaN)) break;
  }
  return found;
}
