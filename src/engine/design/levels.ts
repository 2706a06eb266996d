import { listOf, quote } from '../../report/format';
import type { Notice } from '../../report/problem';
import type { Pool } from '../workers/pool';
import type { Category, Rows } from './plan';

function byCodePoint(a: string, b: string): number {
  // UTF-8 sorts by code point, and JavaScript's UTF-16 does not.
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** Each level with its number of rows, in order. Undefined where there are too many to count. */
export async function countLevels(
  pool: Pool,
  category: Category,
  rows: Rows,
): Promise<Map<string, number> | undefined> {
  const counts = new Map<string, number>();
  for (const part of await pool.map((shard) => shard.countLevels(category, rows))) {
    if (!part) return undefined;
    for (const [label, count] of part) counts.set(label, (counts.get(label) ?? 0) + count);
  }
  const numeric = [...counts.keys()].every((label) => String(Number(label)) === label);
  return new Map([...counts].sort(([a], [b]) => (numeric ? Number(a) - Number(b) : byCodePoint(a, b))));
}

export function lookAlikeNotices(name: string, levels: string[]): Notice[] {
  const spellings = new Map<string, string[]>();
  for (const level of levels) {
    const key = level.toLowerCase().replace(/\.$/, '');
    spellings.set(key, [...(spellings.get(key) ?? []), level]);
  }
  const alike = [...spellings.values()].find((group) => group.length > 1);
  if (!alike) return [];
  const message = `In ${quote(name)}, ${listOf(alike.map(quote))} count as different levels. If they mean the same, spell them alike.`;
  return [{ code: 'similar-levels', message }];
}
