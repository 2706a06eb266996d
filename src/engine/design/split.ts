import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { PENALIZE } from '../../report/cures';
import { quote } from '../../report/format';
import { FitError } from '../../report/problem';
import { TEST_GROUP, type Variable } from './plan';

/**
 * Deals rows into the test group and `folds` folds, each class in proportion.
 * The deal depends on the seed and the order of the rows alone, never on the threads.
 */
export function dealRows(classes: ArrayLike<number>, testFraction: number, folds: number, seed: number): Uint8Array {
  const count = classes.length;
  const random = mersenne(seed);
  const order = new Uint32Array(count);
  const sizes: number[] = [];
  for (let i = 0; i < count; i++) {
    const j = uniformInt(random, 0, i);
    order[i] = order[j];
    order[j] = i;
    sizes[classes[i]] = (sizes[classes[i]] ?? 0) + 1;
  }
  // Every class keeps a row to train on.
  const tests = sizes.map((size) => Math.min(Math.round(testFraction * size), size - 1));
  let dealt = 0;
  // Each class starts at the fold after the one where the class before it ends.
  const nextFold = sizes.map((size, k) => (dealt += size - tests[k]) - (size - tests[k]));
  const groups = new Uint8Array(count);
  for (const row of order) {
    const k = classes[row];
    groups[row] = tests[k]-- > 0 ? TEST_GROUP : nextFold[k]++ % folds;
  }
  return groups;
}

/** A fold that lacks a class has no finite optimum. Two rows of a class are always dealt into different folds. */
export function checkFolds({ levels = [] }: Variable, classes: ArrayLike<number>, groups: Uint8Array): void {
  const sizes = levels.map(() => 0);
  if (levels.length) groups.forEach((group, row) => (sizes[classes[row]] += Number(group !== TEST_GROUP)));
  if (!sizes.includes(1)) return;
  throw new FitError(
    `Cross-validation needs two training rows of each class, and ${quote(levels[sizes.indexOf(1)])} has one. Set λ yourself.`,
    [PENALIZE],
  );
}
