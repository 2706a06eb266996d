// A panel keeps choices about columns that its file lacks just now: the separator may be wrong, or a header half renamed.
import { COLUMN_LISTS, forgetting, withChanges } from '../../report/choices';
import type { Options } from '../../report/options';
import { targetOf } from '../../report/roles';
import { findFeature } from '../design/features';
import { findColumn, type Table } from '../table/table';

export interface Applicable {
  options: Options;
  /** The columns and terms that are named, and that the table lacks. */
  dormant: string[];
}

/** A target that is gone stays: fitting another in its place would answer another question. */
export function applicableTo(table: Table, options: Options): Applicable {
  const named = new Set(COLUMN_LISTS.flatMap((list) => options[list] ?? []));
  const dormant = [...named].filter((name) => !findFeature(table, name));
  const present = withChanges(options, forgetting(options, dormant));
  const target = findColumn(table, targetOf(options, table.summary));
  const features = present.features?.filter((name) =>
    findFeature(table, name)!.every(({ column }) => column !== target),
  );
  return { options: withChanges(present, { features }), dormant };
}
