// Which column is the target, and which are features. The engine fits by these rules, and the panel ticks by them.
import type { Options } from './options';
import type { ColumnSummary, DataSummary } from './result';

/** Each list has names as the table spells them. */
export type ColumnChoices = Pick<Options, 'include' | 'exclude' | 'categorical' | 'numeric'>;

export function targetOf({ target }: Pick<Options, 'target'>, data: DataSummary): string {
  return target ?? data.defaultTarget ?? data.columns.at(-1)!.name;
}

/** To choose a column's kind is to ask for it. */
export function isFeature({ name, reason }: ColumnSummary, choices: ColumnChoices): boolean {
  const listed = (list: keyof ColumnChoices): boolean => choices[list]?.includes(name) ?? false;
  return !listed('exclude') && (!reason || listed('include') || listed('categorical') || listed('numeric'));
}

export function isCategory({ name, kind }: ColumnSummary, { categorical, numeric }: ColumnChoices): boolean {
  return Boolean(categorical?.includes(name)) || (kind === 'text' && !numeric?.includes(name));
}
