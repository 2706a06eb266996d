import { distance } from 'fastest-levenshtein';
import { listOf, quote } from '../../report/format';
import { normalize } from './cells';

/** A name for every column. Repeats become "name (2)", "name (3)". */
export function nameColumns(written: string[] | undefined, width: number): string[] {
  const wanted = Array.from({ length: width }, (_, j) => written?.[j]?.replace(/\s+/g, ' ') || `x${j + 1}`);
  const taken = new Set(wanted);
  const repeats = new Map<string, number>();
  return wanted.map((name) => {
    let count = (repeats.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name} (${count})`)) count++;
    repeats.set(name, count);
    return count > 1 ? `${name} (${count})` : name;
  });
}

/** The index of a typed name, or -1. Case matters only where it tells two names apart. */
export function findName(names: string[], typed: string): number {
  const wanted = normalize(typed);
  const exact = names.indexOf(wanted);
  if (exact >= 0) return exact;
  const fold = (name: string): string => name.toLowerCase().replace(/\s+/g, ' ');
  const alike = names.flatMap((name, j) => (fold(name) === fold(wanted) ? [j] : []));
  return alike.length === 1 ? alike[0] : -1;
}

function nearestNames(names: string[], typed: string): string[] {
  const gap = (name: string): number => distance(name.slice(0, 100).toLowerCase(), typed.slice(0, 100).toLowerCase());
  const ranked = names.map((name) => ({ name, gap: gap(name) })).sort((a, b) => a.gap - b.gap);
  return ranked.slice(0, 3).map(({ name }) => name);
}

export function didYouMean(names: string[], typed: string): string {
  return `Did you mean ${listOf(nearestNames(names, typed).map(quote), 3, 'or')}?`;
}
