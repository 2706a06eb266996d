import { quote } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { DataSummary } from '../../report/result';
import type { Column } from './columns';
import { didYouMean, nameFinder } from './names';
import type { Pool } from './pool';

/** Where the rows stand in the file, for a script that reads it again. */
export interface Extent {
  firstLine: number;
  /** The line of the totals, if there are any. */
  endLine?: number;
  /** The fields of a row. */
  width: number;
  form: 'text' | 'gzip' | 'arrays';
}

/** A file that has been read. Its rows stay with the shards, and nothing changes them. */
export interface Table {
  readonly name: string;
  readonly pool: Pool;
  readonly rows: number;
  readonly columns: readonly Column[];
  readonly summary: DataSummary;
  readonly notices: readonly Notice[];
  readonly extent: Extent;
  readonly options: ReadOptions;
  /** False where no cell has a decimal mark, so that the columns' marks are mere custom. */
  readonly showsMarks: boolean;
}

export function namesOf({ columns }: Table): string[] {
  return columns.map((column) => column.name);
}

const finders = new WeakMap<Table, (typed: string) => number>();

export function findColumn(table: Table, name: string): Column | undefined {
  if (!finders.has(table)) finders.set(table, nameFinder(namesOf(table)));
  return table.columns[finders.get(table)!(name)];
}

export function getColumn(table: Table, name: string): Column {
  const column = findColumn(table, name);
  if (column) return column;
  throw new FitError(`${table.name} has no column ${quote(name)}. ${didYouMean(namesOf(table), name)}`);
}
