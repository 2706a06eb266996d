// From what the user does to the options that are chosen.
import type { Changes, OptionName, Options } from './options';
import type { ColumnSummary } from './result';
import { isFeature } from './roles';

export type Chosen = Partial<Options>;
export type ColumnKind = 'numeric' | 'categorical';

const OPPOSITES = { include: 'exclude', exclude: 'include', categorical: 'numeric', numeric: 'categorical' } as const;
export const COLUMN_LISTS = ['features', 'include', 'exclude', 'categorical', 'numeric'] as const;

const plus = (list: string[] = [], names: string[]): string[] => [...new Set([...list, ...names])];
const minus = (list: string[] = [], names: string[]): string[] => list.filter((name) => !names.includes(name));

/** Null takes a choice back, and so does an empty list. An empty list of features is a choice, of none. */
export function withChanges<Given extends Chosen>(chosen: Given, changes: Changes): Given {
  const isChoice = ([name, value]: [string, unknown]): boolean =>
    Array.isArray(value) ? value.length > 0 || name === 'features' : value !== null && value !== undefined;
  return Object.fromEntries(Object.entries({ ...chosen, ...changes }).filter(isChoice)) as Given;
}

/** A cure's lists of columns add to those already chosen, and leave the opposite list. */
export function adding(chosen: Chosen, changes: Changes): Changes {
  const merged = { ...changes };
  for (const name of Object.keys(OPPOSITES) as (keyof typeof OPPOSITES)[]) {
    const added = changes[name];
    if (!added) continue;
    merged[name] = plus(chosen[name], added);
    merged[OPPOSITES[name]] = minus(chosen[OPPOSITES[name]], added);
  }
  return merged;
}

/** Lists only what differs from the default, so that ticking and unticking leaves no trace. */
export function ticking(chosen: Chosen, columns: ColumnSummary[], on: boolean): Changes {
  const names = columns.map((column) => column.name);
  const neutral = { include: minus(chosen.include, names), exclude: minus(chosen.exclude, names) };
  if (chosen.features) return { ...neutral, features: (on ? plus : minus)(chosen.features, names) };
  const list = on ? 'include' : 'exclude';
  const others = columns.filter((column) => isFeature(column, { ...chosen, ...neutral }) !== on);
  return {
    ...neutral,
    [list]: plus(
      neutral[list],
      others.map((column) => column.name),
    ),
  };
}

/** Every column that is a feature by default, and whatever else was asked for. `columns` are all of the file's. */
export function tickingUsual(chosen: Chosen, columns: ColumnSummary[]): Changes {
  const usual = columns.filter((column) => !column.reason).map((column) => column.name);
  const include = minus(plus(chosen.features, chosen.include ?? []), usual);
  return { features: null, include, exclude: minus(chosen.exclude, usual) };
}

/** A column's own kind needs no choice. */
export function choosingKind(chosen: Chosen, column: ColumnSummary, kind: ColumnKind): Changes {
  const names = [column.name];
  const neutral = { categorical: minus(chosen.categorical, names), numeric: minus(chosen.numeric, names) };
  const own = column.kind === 'text' ? 'categorical' : 'numeric';
  return kind === own ? neutral : { ...neutral, [kind]: plus(neutral[kind], names) };
}

/** Takes these columns and terms off every list. */
export function forgetting(chosen: Chosen, names: string[]): Changes {
  return Object.fromEntries(COLUMN_LISTS.map((list) => [list, chosen[list] && minus(chosen[list], names)]));
}

export function differences(a: Chosen, b: Chosen): OptionName[] {
  const names = Object.keys({ ...a, ...b }) as OptionName[];
  return names.filter((name) => JSON.stringify(a[name]) !== JSON.stringify(b[name]));
}

/** Without what `base` says too. */
export function beyond(chosen: Chosen, base: Chosen): Chosen {
  return withChanges({}, Object.fromEntries(differences(chosen, base).map((name) => [name, chosen[name]])));
}
