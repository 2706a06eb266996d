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

const fold = (name: string): string => name.toLowerCase().replace(/\s+/g, ' ');

/** Returns a function that gives the index of a typed name, or -1. Case matters only where it tells two names apart. */
export function nameFinder(names: string[]): (typed: string) => number {
  const exact = new Map(names.map((name, j) => [name, j]));
  const folded = new Map<string, number>();
  names.forEach((name, j) => folded.set(fold(name), folded.has(fold(name)) ? -1 : j));
  return (typed) => exact.get(normalize(typed)) ?? folded.get(fold(normalize(typed))) ?? -1;
}

function nearestNames(names: string[], typed: string): string[] {
  const gap = (name: string): number => distance(name.slice(0, 100).toLowerCase(), typed.slice(0, 100).toLowerCase());
  const ranked = names.map((name) => ({ name, gap: gap(name) })).sort((a, b) => a.gap - b.gap);
  return ranked.slice(0, 3).map(({ name }) => name);
}

export function didYouMean(names: string[], typed: string): string {
  return `Did you mean ${listOf(nearestNames(names, typed).map(quote), 3, 'or')}?`;
}
