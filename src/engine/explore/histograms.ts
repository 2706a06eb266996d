import type { Histogram } from '../../report/details';
import { formatShort, listOf } from '../../report/format';
import { range } from '../algebra/matrix';
import { isMissing, readNumber } from '../table/cells';
import type { Column } from '../table/columns';
import { formatDate, readDate } from '../table/dates';
import { verdict } from '../table/evidence';
import type { Cell } from '../table/store';
import type { Table } from '../table/table';

const BINS = 14;
const SAMPLED_CELLS = 3000;

function ofLevels(cells: Cell[], { naIsLevel }: Column): Histogram {
  const counts = new Map<string, number>();
  for (const label of cells.map((cell) => String(cell ?? ''))) {
    if (!isMissing(label) || (naIsLevel && label === 'NA')) counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const common = [...counts].sort((a, b) => b[1] - a[1]);
  const shown = common.slice(0, 3).map(([label]) => label.slice(0, 24));
  return {
    counts: common.slice(0, BINS).map(([, count]) => count),
    caption: common.length > 3 ? `${shown.join(', ')}, …` : listOf(shown),
  };
}

function ofNumbers(cells: Cell[], { kind, mark = '.', survey }: Column): Histogram {
  const order = verdict(survey.dateOrder, 'day-first' as const, 'month-first' as const) ?? 'day-first';
  const read = (text: string): number | undefined =>
    kind === 'date' ? readDate(text)?.[order] : readNumber(text)?.[mark];
  const values = cells
    .map((cell) => (typeof cell === 'number' ? cell : (read(cell ?? '') ?? NaN)))
    .filter(Number.isFinite);
  if (values.length === 0) return { counts: [], caption: '' };
  const [least, most] = kind === 'date' ? [Math.min(...values), Math.max(...values)] : [survey.least, survey.most];
  const counts = range(BINS).fill(0);
  for (const value of values)
    counts[Math.max(0, Math.min(BINS - 1, Math.floor((BINS * (value - least)) / (most - least || 1))))]++;
  const show = (value: number): string => (kind === 'date' ? formatDate(Math.floor(value)) : formatShort(value, 4));
  return { counts, caption: kind === 'date' && survey.dateOrder.unclear ? '' : `${show(least)} to ${show(most)}` };
}

/** From evenly spaced rows. */
export async function histogramOf(table: Table, name: string): Promise<Histogram> {
  const column = table.get(name);
  const every = Math.ceil(table.rows / SAMPLED_CELLS);
  const cells = (await table.pool.map((shard) => shard.column(column.index, every))).flat();
  return column.kind === 'text' ? ofLevels(cells, column) : ofNumbers(cells, column);
}
