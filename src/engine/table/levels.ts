// From the cells of a column to levels.
import { LIMITS } from '../../report/limits';
import { tallyColumn, type Tally } from '../kernels/tally';
import { plainCell, type Cell } from './cells';
import { isMissing, type MissingCodes } from './missing';
import { exactDecimal, type Mark } from './numbers';
import type { Pool } from './pool';
import { shardJob } from './shard';

/** How a column's cells are told apart. */
export interface LevelRule {
  /** Among numbers a level is the exact decimal value, so 01 and 1.0 are 1. Among words it is the text. */
  byValue: boolean;
  mark: Mark;
  /** Among codes of two capitals, NA is one of them. */
  naIsLevel: boolean;
}

/** Each level with its number of rows, in order. */
export type LevelCounts = Map<string, number>;

/** A level may have several spellings, so more distinct cells are counted than there may be levels. */
export const COUNTED_CELLS = 2 * LIMITS.levels;

/** Undefined for a missing value. */
export function levelOf(cell: Cell, rule: LevelRule, missing: MissingCodes): string | undefined {
  if (cell === null || missing.has(cell, rule.mark)) return undefined;
  if (typeof cell === 'number') return String(cell);
  if (isMissing(cell) && !(rule.naIsLevel && cell === 'NA')) return undefined;
  return (rule.byValue ? exactDecimal(cell, rule.mark) : undefined) ?? cell;
}

export function levelsIn(tally: Tally | undefined, rule: LevelRule, missing: MissingCodes): LevelCounts | undefined {
  if (!tally) return undefined;
  const counts: LevelCounts = new Map();
  tally.cells.forEach((cell, i) => {
    const level = levelOf(plainCell(cell), rule, missing);
    if (level !== undefined) counts.set(level, (counts.get(level) ?? 0) + tally.counts[i]);
  });
  return counts;
}

function byCodePoint(a: string, b: string): number {
  // UTF-8 sorts by code point, and JavaScript's UTF-16 does not.
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

/** Long ids that round to the same double still differ in their digits. */
const byNumber = (a: string, b: string): number => Number(a) - Number(b) || byCodePoint(a, b);

export const isNumeral = (level: string): boolean => /^-?\d+(?:\.\d+)?(?:e[+-]\d+)?$/.test(level);

/** Undefined where a shard has too many levels to count. */
export function joinLevels(parts: (LevelCounts | undefined)[]): LevelCounts | undefined {
  const counts: LevelCounts = new Map();
  for (const part of parts) {
    if (!part) return undefined;
    for (const [level, count] of part) counts.set(level, (counts.get(level) ?? 0) + count);
  }
  const compare = [...counts.keys()].every(isNumeral) ? byNumber : byCodePoint;
  return new Map([...counts].sort(([a], [b]) => compare(a, b)));
}

export const countLevelsJob = shardJob('countLevels', ({ store, missing }, args: { column: number; rule: LevelRule }) =>
  levelsIn(tallyColumn(store.columns[args.column], COUNTED_CELLS), args.rule, missing),
);

/** In all rows. Undefined where there are too many to count. */
export async function countLevels(pool: Pool, column: number, rule: LevelRule): Promise<LevelCounts | undefined> {
  return joinLevels(await pool.run(countLevelsJob, { column, rule }));
}
