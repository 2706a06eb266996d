// How a classifier's predictions compare with the classes.
import { countBelow, range, sum } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { passJob } from '../design/design-jobs';
import type { Pass } from '../design/pass';
import type { Subset } from '../design/subsets';
import type { ModelSpec } from '../estimation/loss';
import { countWins, ScoresByClass } from '../kernels/ranks';
import { Scores } from '../likelihood/scores';
import { shardJob } from '../table/shard';

export interface ClassTally {
  /** Rows by actual class, then by predicted class. */
  confusion: number[][];
  /** For a model with one output: the scores of each of the two classes, sorted, from each shard. */
  sortedScores: [negative: Vector, positive: Vector][];
}

function tallyOneOutput(pass: Pass, scores: Scores): ClassTally {
  const byClass = new ScoresByClass(pass.heap, pass.store.rows);
  pass.each((count) => {
    scores.compute();
    byClass.add(scores.outputs[0], pass.target, count);
  });
  const sorted = byClass.sorted();
  const confusion = sorted.map((each) => [countBelow(each, 0), each.length - countBelow(each, 0)]);
  return { confusion, sortedScores: [sorted] };
}

export const tallyJob = passJob(
  'tally',
  (pass, { parameters, classes }: { parameters: Vector; classes: number }): ClassTally => {
    const scores = new Scores(pass, parameters, classes);
    if (scores.outputs.length === 1) return tallyOneOutput(pass, scores);
    const confusion = range(classes).map(() => range(classes).fill(0));
    const predicted = scores.classifier();
    pass.each((count) => {
      scores.compute();
      const actual = pass.target.values;
      for (let i = 0; i < count; i++) confusion[actual[i]][predicted(i)]++;
    });
    return { confusion, sortedScores: [] };
  },
);

export async function tallyClasses(
  { matrix, frame, classes }: ModelSpec,
  subset: Subset,
  parameters: Vector,
): Promise<ClassTally> {
  const parts = await matrix.pass(tallyJob, { frame, subset }, { parameters, classes });
  return {
    confusion: range(classes).map((k) => range(classes).map((l) => sum(parts.map((part) => part.confusion[k][l])))),
    sortedScores: parts.flatMap((part) => part.sortedScores),
  };
}

export const winsJob = shardJob('wins', ({ store }, { higher, lowers }: { higher: Vector; lowers: Vector[] }) =>
  countWins(store.heap, higher, lowers),
);

/** The chance that a positive row scores above a negative one: Mann and Whitney's U over the number of pairs. */
export async function areaUnderCurve(
  { matrix }: ModelSpec,
  { sortedScores, confusion }: ClassTally,
): Promise<number | undefined> {
  if (sortedScores.length === 0) return undefined;
  // Each shard sets its own positive rows against all negative ones.
  const lowers = sortedScores.map(([negative]) => negative);
  const wins = await matrix.rows.pool.runEach(winsJob, (i) => ({ higher: sortedScores[i][1], lowers }));
  return sum(wins) / sum(confusion[0]) / sum(confusion[1]);
}
