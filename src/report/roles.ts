// Which column is the target, and which are features. The engine fits by these rules, and the panel ticks by them.
import type { Options } from './options';
import type { ColumnSummary, DataSummary } from './result';

/** Each list has names as the table spells them. */
export type ColumnChoices = Pick<Options, 'features' | 'include' | 'exclude' | 'categorical' | 'numeric'>;

export function targetOf({ target }: Pick<Options, 'target'>, data: DataSummary): string {
  return target ?? data.defaultTarget ?? data.columns.at(-1)!.name;
}

/** To choose a column's kind is to ask for it. */
export function isFeature({ name, reason }: ColumnSummary, choices: ColumnChoices): boolean {
  const listed = (list: keyof ColumnChoices): boolean => choices[list]?.includes(name) ?? false;
  const byDefault = choices.features ? listed('features') : !reason || listed('categorical') || listed('numeric');
  return !listed('exclude') && (byDefault || listed('include'));
}

export function isCategory({ name, kind }: ColumnSummary, { categorical, numeric }: ColumnChoices): boolean {
  return Boolean(categorical?.includes(name)) || (kind === 'text' && !numeric?.includes(name));
}
