// ROC, calibration and the confusion matrix at any threshold, by counting in the sorted scores of the two classes.
import type { ClassCurves } from '../../report/details';
import { countBelow, range, sum } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import type { ClassTally } from '../inference/class-tally';
import type { Family } from '../likelihood/family';

const CALIBRATION_BINS = 10;
/** From each class in each shard. */
const ROC_POINTS = 150;

/** The sorted scores of some rows, shard by shard. */
type SortedParts = Vector[];

const sizeOf = (parts: SortedParts): number => sum(parts.map((part) => part.length));

export const countBelowIn = (parts: SortedParts, limit: number): number =>
  sum(parts.map((part) => countBelow(part, limit)));

function confusionAt(byClass: SortedParts[], limit: number): number[][] {
  return byClass.map((parts) => [countBelowIn(parts, limit), sizeOf(parts) - countBelowIn(parts, limit)]);
}

function rocOf(byClass: SortedParts[]): ClassCurves['roc'] {
  const limits = byClass.flat().flatMap((part) => {
    const count = Math.min(part.length, ROC_POINTS);
    return range(count).map((i) => part[Math.floor((i * part.length) / count)]);
  });
  const falling = [...new Set([Infinity, ...limits])].sort((a, b) => b - a);
  return falling.map((limit) => {
    const [[, falsePositives], [, truePositives]] = confusionAt(byClass, limit);
    return { falseRate: falsePositives / sizeOf(byClass[0]), trueRate: truePositives / sizeOf(byClass[1]) };
  });
}

function calibrationOf(byClass: SortedParts[], family: Family): ClassCurves['calibration'] {
  return range(CALIBRATION_BINS).flatMap((bin) => {
    const [low, high] = [bin, bin + 1].map((edge) => family.link(edge / CALIBRATION_BINS));
    const [negatives, positives] = byClass.map((parts) =>
      parts.map((part) => part.subarray(countBelow(part, low), countBelow(part, high))),
    );
    const inBin = [...negatives, ...positives];
    const rows = sizeOf(inBin);
    const expected = sum(inBin.map((part) => part.reduce((total, score) => total + family.mean(score), 0)));
    return rows ? [{ rows, predicted: expected / rows, observed: sizeOf(positives) / rows }] : [];
  });
}

export function classCurves({ sortedScores }: ClassTally, family: Family): ClassCurves {
  const byClass = [0, 1].map((k) => sortedScores.map((part) => part[k]));
  const thresholds = range(101).map((percent) => confusionAt(byClass, family.link(percent / 100)));
  return { roc: rocOf(byClass), calibration: calibrationOf(byClass, family), thresholds };
}
