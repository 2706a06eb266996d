// Leaves out the rows that have a gap, and says what that costs.
import { drop } from '../../report/cures';
import { formatCount, listOf, plural, quote } from '../../report/format';
import { FitError, type Notice } from '../../report/problem';
import type { Column } from '../table/columns';
import type { Table } from '../table/table';
import type { DesignRows } from './design-rows';
import type { BoundVariable } from './plan';
import { cellNotices, countGaps } from './variables';

export interface UsedColumn {
  column: Column;
  variable: BoundVariable;
}

/** Dropping a feature is offered once its gaps cost this share of the rows. */
const COSTLY_GAPS = 0.05;

/** Returns how many rows are left, and how many have a gap in each column. */
export async function keepCompleteRows(
  table: Table,
  rows: DesignRows,
  features: UsedColumn[],
  target: UsedColumn,
): Promise<{ usable: number; lost: Map<string, number>; notices: Notice[] }> {
  const used = [...features, target];
  const notices = used.flatMap(({ column, variable }) => cellNotices(column, variable));
  const counted = used.map((each) => ({ ...each, count: countGaps(each.column, each.variable, table.rows) }));
  const lost = new Map(counted.map(({ column, count }) => [column.name, count]));
  const gaps = counted.filter(({ count }) => count > 0).sort((a, b) => b.count - a.count);
  const usable = gaps.length ? await rows.require(gaps.map(({ variable }) => variable)) : table.rows;

  const culprits = listOf(gaps.map(({ column, count }) => `${quote(column.name)} (${formatCount(count)})`));
  const worst = gaps.find(({ column, count }) => column !== target.column && count > COSTLY_GAPS * table.rows);
  const cures = worst ? [drop(worst.column.name)] : [];
  if (usable < 2) {
    const why = gaps.length ? `, as values are missing in ${culprits}` : '';
    throw new FitError(`A fit needs two rows at least, and ${table.name} has ${usable} to use${why}.`, cures);
  }
  if (usable === table.rows) return { usable, lost, notices };
  const message = `Left out ${formatCount(table.rows - usable)} of ${plural(table.rows, 'row')} for missing values in ${culprits}.`;
  return { usable, lost, notices: [...notices, { code: 'rows-dropped', message, cures }] };
}
