// A spreadsheet often ends in a row of totals, which would outweigh all other rows.
import { plainCell, type Cell } from '../../table/cells';
import { countLevels } from '../../table/levels';
import { readNumber } from '../../table/numbers';
import type { Pool } from '../../table/pool';
import { shardJob } from '../../table/shard';
import type { Settled } from './settle';

/** Totals are looked for among so many last rows: notes may follow them. */
const LAST_ROWS = 8;
/** A total may have been rounded by this share of itself. */
const ROUNDING = 1e-4;
/** In a shorter table, a few small numbers add up by chance. */
const FEWEST_ROWS = 6;
/** From this many rows on, a single number is not the sum of all others by chance. */
const FEWEST_ROWS_FOR_ONE_SUM = 20;

const LABEL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt|gesamtsumme|totale?|totaal|somme|suma|average|mean)\s*:?$/i;

interface Row {
  line: number;
  cells: Cell[];
}

export const lastRowsJob = shardJob('lastRows', ({ store }, count: number) => {
  const rows: Row[] = [];
  for (let row = Math.max(0, store.rows - count); row < store.rows; row++)
    rows.push({ line: store.lineOf(row), cells: store.columns.map((column) => plainCell(column.cell(row))) });
  return rows;
});

/** A text that other rows have too, such as a rating "Average", is a level and no label. */
async function isLabel(pool: Pool, column: number, text: string): Promise<boolean> {
  const counts = await countLevels(pool, column, { byValue: false, mark: '.', naIsLevel: false });
  return (counts?.get(text) ?? 1) === 1;
}

/** Whether each of the row's numbers is the sum of all others in its column, and that is no chance. */
async function addsUp(
  pool: Pool,
  { cells }: Row,
  values: number[],
  { surveys }: Settled,
  rows: number,
): Promise<boolean> {
  const sums = values.flatMap((value, j) => (Number.isNaN(value) ? [] : [{ value, others: surveys[j].sum - value }]));
  if (rows < FEWEST_ROWS || !sums.some(({ value }) => Math.abs(value) > 1)) return false;
  const telling = sums.filter(({ value }) => value !== 0);
  if (!telling.every(({ value, others }) => Math.abs(value - others) <= ROUNDING * Math.abs(value))) return false;
  if (telling.length > 1) return true;

  // One sum proves little, above all in a column that is nearly all zeros. The rest must look like no other row.
  if (sums.length > 1 || cells.length === 1) return false;
  for (const [j, cell] of cells.entries()) {
    const isWord = typeof cell === 'string' && Number.isNaN(values[j]);
    if (isWord && (rows < FEWEST_ROWS_FOR_ONE_SUM || !(await isLabel(pool, j, cell)))) return false;
  }
  return true;
}

/** The line of the totals, and how many rows there are from there on. */
export async function findTotals(
  pool: Pool,
  settled: Settled,
  rows: number,
): Promise<{ line: number; rows: number } | undefined> {
  const last = (await pool.run(lastRowsJob, LAST_ROWS)).flat().slice(-LAST_ROWS);
  let found: { line: number; rows: number } | undefined;
  for (let fromEnd = 1; fromEnd <= Math.min(last.length, rows - 2); fromEnd++) {
    const row = last.at(-fromEnd)!;
    const values = row.cells.map((cell, j) =>
      typeof cell === 'number' ? cell : (readNumber(cell ?? '')?.[settled.marks[j] ?? '.'] ?? NaN),
    );
    const column = row.cells.findIndex((cell) => typeof cell === 'string' && LABEL.test(cell));
    const labelled = column >= 0 && (await isLabel(pool, column, row.cells[column] as string));
    if (labelled || (!found && (await addsUp(pool, row, values, settled, rows))))
      found = { line: row.line, rows: fromEnd };
    else if (!values.every(Number.isNaN)) break;
  }
  return found;
}
