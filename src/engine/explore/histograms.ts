import type { Histogram } from '../../report/details';
import { formatShort, listOf } from '../../report/format';
import { range } from '../algebra/arrays';
import type { Cell } from '../table/cells';
import { cellsOf } from '../table/column-cells';
import type { Column } from '../table/columns';
import { formatDate, readDate } from '../table/dates';
import { majorityOf } from '../table/evidence';
import { levelOf } from '../table/levels';
import { MissingCodes } from '../table/missing';
import { readNumber } from '../table/numbers';
import { getColumn, type Table } from '../table/table';

const BINS = 14;
const SAMPLED_CELLS = 3000;
const NAMED_LEVELS = 3;

function ofLevels(cells: Cell[], { levelRule }: Column, missing: MissingCodes): Histogram {
  const counts = new Map<string, number>();
  for (const level of cells.map((cell) => levelOf(cell, levelRule, missing)))
    if (level !== undefined) counts.set(level, (counts.get(level) ?? 0) + 1);
  const common = [...counts].sort((a, b) => b[1] - a[1]);
  const named = common.slice(0, NAMED_LEVELS).map(([label]) => label.slice(0, 24));
  return {
    counts: common.slice(0, BINS).map(([, count]) => count),
    caption: common.length > NAMED_LEVELS ? `${named.join(', ')}, …` : listOf(named),
  };
}

function binned(values: number[], least: number, most: number): number[] {
  const counts = range(BINS).fill(0);
  for (const value of values) counts[Math.min(BINS - 1, Math.floor((BINS * (value - least)) / (most - least || 1)))]++;
  return counts;
}

function ofDates(texts: string[], { survey }: Column, { options }: Table): Histogram {
  const order = options.dateOrder ?? majorityOf(survey.dateOrders);
  const days = texts.map((text) => readDate(text)?.[order ?? 'day-first'] ?? NaN).filter(Number.isFinite);
  if (days.length === 0) return { counts: [], caption: '' };
  const [first, last] = [Math.min(...days), Math.max(...days)];
  const isKnown = order !== undefined || survey.dateOrders.ambiguous.count === 0;
  const caption = isKnown ? `${formatDate(Math.floor(first))} to ${formatDate(Math.floor(last))}` : '';
  return { counts: binned(days, first, last), caption };
}

function ofNumbers(cells: NonNullable<Cell>[], { mark = '.', survey: { least, most } }: Column): Histogram {
  const values = cells
    .map((cell) => (typeof cell === 'number' ? cell : (readNumber(cell)?.[mark] ?? NaN)))
    .filter(Number.isFinite);
  if (values.length === 0) return { counts: [], caption: '' };
  return { counts: binned(values, least, most), caption: `${formatShort(least, 4)} to ${formatShort(most, 4)}` };
}

/** From evenly spaced rows. */
export async function histogramOf(table: Table, name: string): Promise<Histogram> {
  const column = getColumn(table, name);
  const missing = new MissingCodes(table.options.missing);
  const cells = await cellsOf(table.pool, column.index, Math.ceil(table.rows / SAMPLED_CELLS));
  if (column.kind === 'text') return ofLevels(cells, column, missing);
  const filled = cells.filter((cell) => cell !== null).filter((cell) => !missing.has(cell, column.levelRule.mark));
  return column.kind === 'date' ? ofDates(filled.map(String), column, table) : ofNumbers(filled, column);
}
