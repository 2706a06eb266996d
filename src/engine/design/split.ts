import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { mersenne } from 'pure-rand/generator/mersenne';
import { PENALIZE } from '../../report/cures';
import { plural, quote } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError } from '../../report/problem';
import type { DesignRows } from './design-rows';
import type { BoundVariable } from './plan';
import { TEST_GROUP, USABLE_ROWS } from './subsets';

/** The inside-out shuffle of Fisher and Yates. */
function shuffledIndices(count: number, seed: number): Uint32Array {
  const random = mersenne(seed);
  const order = new Uint32Array(count);
  for (let i = 0; i < count; i++) {
    const j = uniformInt(random, 0, i);
    order[i] = order[j];
    order[j] = i;
  }
  return order;
}

/**
 * Assigns rows to the test group and `folds` folds, stratified by class.
 * That depends on the seed and the order of the rows alone, never on the threads.
 */
export function assignGroups(
  classes: ArrayLike<number>,
  testFraction: number,
  folds: number,
  seed: number,
): Uint8Array {
  const sizes: number[] = [];
  for (let row = 0; row < classes.length; row++) sizes[classes[row]] = (sizes[classes[row]] ?? 0) + 1;
  // Every class keeps a row to train on.
  const testsLeft = sizes.map((size) => Math.min(Math.round(testFraction * size), size - 1));
  // Each class starts at the fold after the one where the class before it ends.
  const nextFold: number[] = [];
  let trainingRows = 0;
  sizes.forEach((size, k) => {
    nextFold[k] = trainingRows;
    trainingRows += size - testsLeft[k];
  });
  const groups = new Uint8Array(classes.length);
  for (const row of shuffledIndices(classes.length, seed)) {
    const k = classes[row];
    groups[row] = testsLeft[k]-- > 0 ? TEST_GROUP : nextFold[k]++ % folds;
  }
  return groups;
}

/** A fold that lacks a class has no finite optimum. Two rows of a class always go into different folds. */
function checkFolds(levels: string[], classes: Uint8Array, groups: Uint8Array): void {
  const sizes = levels.map(() => 0);
  for (let row = 0; row < groups.length; row++) if (groups[row] !== TEST_GROUP) sizes[classes[row]]++;
  if (!sizes.includes(1)) return;
  throw new FitError(
    `Cross-validation needs two training rows of each class, and ${quote(levels[sizes.indexOf(1)])} has one. Set λ yourself.`,
    [PENALIZE],
  );
}

/** Splits the usable rows into test rows and folds, if there are to be any. Returns the number of test rows. */
export async function splitRows(rows: DesignRows, target: BoundVariable, options: Options): Promise<number> {
  const { testFraction = 0, seed } = options;
  const validates = options.lambda === 'cv';
  if (!validates && !testFraction) return 0;
  const classes = target.levels ? await rows.classes(target) : new Uint8Array(await rows.count(USABLE_ROWS));
  const groups = assignGroups(classes, testFraction, validates ? options.folds : 1, seed);
  if (validates && target.levels) checkFolds(target.levels, classes, groups);
  const testRows = groups.reduce((count, group) => count + Number(group === TEST_GROUP), 0);
  if (testFraction && testRows === 0) {
    throw new FitError(
      `A test fraction of ${testFraction} of ${plural(groups.length, 'row')} is no row at all. Choose a larger one.`,
    );
  }
  await rows.setGroups(groups);
  return testRows;
}
