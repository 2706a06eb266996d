// How a classifier's predictions compare with the classes, in one shard and in all.
import { range, sum, type Vector } from '../algebra/matrix';
import type { Pass } from '../design/pass';
import type { Rows } from '../design/plan';
import { ClassScores } from '../models/class-scores';
import type { Classifier } from '../models/classifier';
import type { Pool } from '../workers/pool';
import { countBelow, sortedCopy } from './sorted';

export interface Verdicts {
  loss: number;
  /** Rows by actual class, then by predicted class. */
  confusion: number[][];
  /** For a model with one output: the scores of each of the two classes, sorted, from each shard. */
  scores: [Vector, Vector][];
}

function twoWayVerdicts(pass: Pass, block: ClassScores): Verdicts {
  const { heap, kernels, terms } = pass;
  const room = terms.store.rows;
  const start = heap.allocate(8 * room);
  const scores = block.scores + block.offset;
  let [front, back, loss] = [start, start + 8 * room, 0];
  pass.each((count) => {
    block.score();
    loss += kernels.logistic(scores, terms.target, terms.present, count, block.residuals, block.probabilities);
    const negatives = kernels.partition(scores, terms.target, count, front, back);
    front += 8 * negatives;
    back -= 8 * (count - negatives);
  });
  const counts = [(front - start) / 8, room - (back - start) / 8];
  const scratch = heap.allocate(8 * Math.max(...counts));
  const sorted: [Vector, Vector] = [
    sortedCopy(heap, start, counts[0], scratch),
    sortedCopy(heap, back, counts[1], scratch),
  ];
  const confusion = sorted.map((each) => [countBelow(each, 0), each.length - countBelow(each, 0)]);
  return { loss, confusion, scores: [sorted] };
}

export function shardVerdicts(pass: Pass, parameters: Vector, classes: number): Verdicts {
  const block = new ClassScores(pass, parameters, classes);
  if (block.outputs === 1) return twoWayVerdicts(pass, block);
  const confusion = range(classes).map(() => range(classes).fill(0));
  let loss = 0;
  pass.each((count) => {
    block.score();
    loss += block.softmax();
    const actual = pass.heap.doublesAt(pass.terms.target, count);
    for (let i = 0; i < count; i++) confusion[actual[i]][block.predicted(i)]++;
  });
  return { loss, confusion, scores: [] };
}

export async function verdictsOf(
  { pool, frame, classes }: Pick<Classifier, 'pool' | 'frame' | 'classes'>,
  rows: Rows,
  parameters: Vector,
): Promise<Verdicts> {
  const parts = await pool.map((shard) => shard.verdicts(frame, rows, parameters, classes));
  return {
    loss: sum(parts.map((part) => part.loss)),
    confusion: range(classes).map((k) => range(classes).map((l) => sum(parts.map((part) => part.confusion[k][l])))),
    scores: parts.flatMap((part) => part.scores),
  };
}

/** The chance that a positive row scores above a negative one. Each shard sets its positive rows against all negative ones. */
export async function areaUnderCurve(pool: Pool, { scores, confusion }: Verdicts): Promise<number | undefined> {
  if (scores.length === 0) return undefined;
  const negatives = scores.map((part) => part[0]);
  return (
    sum(await pool.map((shard, i) => shard.countWins(scores[i][1], negatives))) / sum(confusion[0]) / sum(confusion[1])
  );
}
