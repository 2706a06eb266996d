// Notices in the order of what they cost the user.
import type { Notice } from './problem';

/** The result may be wrong, or not be the one that was meant. */
const WARNINGS = new Set([
  'diverged',
  'rate-diverged',
  'stopped-short',
  'separated',
  'not-separable',
  'more-terms-than-rows',
  'target-leak',
  'stray-class',
  'stray-text',
  'mixed-units',
  'thousands-assumed',
]);
const LOSE_ROWS = new Set(['rows-dropped', 'rows-flagged', 'unseen-levels', 'short-rows', 'totals-row']);
const LOSE_TERMS = new Set(['aliased', 'similar-levels']);

export const isWarning = ({ code }: Notice): boolean => WARNINGS.has(code);

/** Such a notice is never folded away. */
export const isCostly = (notice: Notice): boolean => isWarning(notice) || LOSE_ROWS.has(notice.code);

export function byCost(notices: Notice[]): Notice[] {
  const rankOf = ({ code }: Notice): number => [WARNINGS, LOSE_ROWS, LOSE_TERMS].findIndex((codes) => codes.has(code));
  const ranked = (rank: number): Notice[] => notices.filter((notice) => rankOf(notice) === rank);
  return [0, 1, 2, -1].flatMap(ranked);
}
