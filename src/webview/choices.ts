// From what the user does to changes of the options.
import type { Changes, OptionName, Options } from '../report/options';

const OPPOSITES = { include: 'exclude', exclude: 'include', categorical: 'numeric', numeric: 'categorical' } as const;

/** Lists of columns add to those already chosen, and leave the opposite list. */
export function adding(options: Options, changes: Changes): Changes {
  const merged = { ...changes };
  for (const name of Object.keys(OPPOSITES) as (keyof typeof OPPOSITES)[]) {
    const added = changes[name];
    if (!added) continue;
    merged[name] = [...new Set([...(options[name] ?? []), ...added])];
    merged[OPPOSITES[name]] = (options[OPPOSITES[name]] ?? []).filter((each) => !added.includes(each));
  }
  return merged;
}

export function differences(a: Options, b: Options): OptionName[] {
  const text = (value: unknown): string | undefined =>
    Array.isArray(value) && value.length === 0 ? undefined : JSON.stringify(value);
  return (Object.keys({ ...a, ...b }) as OptionName[]).filter((name) => text(a[name]) !== text(b[name]));
}

export function changesTo(from: Options, to: Options): Changes {
  const names = differences(from, to);
  // A new target resets these, unless they come with it.
  if (names.includes('target')) names.push('positive', 'initialWeights', 'initialBias');
  return Object.fromEntries(names.map((name) => [name, to[name] ?? null]));
}
