// A target of two numbers, such as 0 and 1, with a few others among them: a slip, or a code for missing.
import { goToLine } from '../../report/cures';
import { plural, quote } from '../../report/format';
import { USUAL_MODELS } from '../../report/models';
import type { Notice } from '../../report/problem';
import { sum } from '../algebra/arrays';
import { describeSpot } from '../table/ambiguity';
import type { LevelCounts } from '../table/levels';
import type { UsedColumn } from './complete-rows';
import type { DesignRows } from './design-rows';
import { aboutColumn } from './variables';

export interface StrayClasses {
  classes: string[];
  strayRows: number;
  /** A 99 among 0 and 1 is no value of the same scale. A 2 may be a count, and stays. */
  areLeftOut: boolean;
}

/** More than one row is stray only while they are no more than this share of all. */
const MOST_STRAY_SHARE = { near: 0.02, withFar: 0.1 };
/** Each class has at least so many times the rows of all strays. */
const CLASS_TO_STRAYS = 4;
/** A far value is at least so many times the classes' distance from the nearer of them. */
const FAR = 5;

export function findStrayClasses(counts: LevelCounts, positive: string | undefined): StrayClasses | undefined {
  const [first, second, ...strays] = [...counts].sort((a, b) => b[1] - a[1]);
  const strayRows = sum(strays.map(([, count]) => count));
  if (strayRows === 0 || second[1] < CLASS_TO_STRAYS * strayRows) return undefined;

  const classes = [...counts.keys()].filter((label) => label === first[0] || label === second[0]);
  const [low, high] = classes.map(Number);
  const values = strays.map(([label]) => Number(label));
  const isFar = (value: number): boolean => Math.max(low - value, value - high) >= FAR * (high - low);
  const areFew = (share: number): boolean => strayRows <= Math.max(1, share * sum([...counts.values()]));
  if (!areFew(values.some(isFar) ? MOST_STRAY_SHARE.withFar : MOST_STRAY_SHARE.near)) return undefined;
  // Many far values that differ may be the long tail of an amount. One that repeats is a code.
  const areCodes = values.length === 1 || areFew(MOST_STRAY_SHARE.near);
  const areLeftOut = areCodes && values.every((value) => isFar(value) && value !== Number(positive));
  return areLeftOut || positive === undefined ? { classes, strayRows, areLeftOut } : undefined;
}

/** Before those rows are left out. */
export async function strayClassNotice(
  rows: DesignRows,
  { column, variable }: UsedColumn,
  { classes, strayRows, areLeftOut }: StrayClasses,
): Promise<Notice> {
  const first = (await rows.firstWithoutValue({ ...variable, kind: 'category', byValue: true, levels: classes }))!;
  const line = column.targetFile?.lines[first.row] ?? first.line;
  const more = strayRows > 1 ? `, and ${plural(strayRows - 1, 'more cell')}` : '';
  const found = `The target ${quote(column.name)} is ${classes.join(' or ')}, but for ${describeSpot({ ...first, line })}${more}.`;
  const [outcome, cure] = areLeftOut
    ? [
        `${strayRows > 1 ? 'Those rows are' : 'That row is'} left out.`,
        { label: 'Fit a line through all rows', change: { model: USUAL_MODELS.numbers } },
      ]
    : [
        'So it is fitted as numbers, not as two classes.',
        { label: `${classes[1]} against the rest`, change: { positive: classes[1] } },
      ];
  return aboutColumn({ code: 'stray-class', message: `${found} ${outcome}`, cures: [goToLine(line), cure] }, column);
}
