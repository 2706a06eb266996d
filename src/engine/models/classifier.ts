// The mean log-loss of logistic and multinomial regression, summed over the shards.
import { addBlock, along, scaled, zeroMatrix, type Matrix, type Vector } from '../algebra/matrix';
import type { Frame, Rows } from '../design/plan';
import type { Objective, Point } from '../optimize/objective';
import type { Pool } from '../workers/pool';
import { classPairs } from './class-sums';

export interface Classifier {
  pool: Pool;
  frame: Frame;
  classes: number;
  /** One fewer than the classes where the first is the baseline. */
  outputs: number;
  exact: boolean;
}

/** A pair's matrix adds to the diagonal block of each of its classes, and comes off the blocks between them. */
function assemble({ classes, outputs }: Classifier, pairs: Matrix[], factor: number): Matrix {
  const { n, low } = pairs[0];
  if (outputs === 1) return scaled(pairs[0], factor);
  const hessian = zeroMatrix(n * outputs, Boolean(low));
  classPairs(classes).forEach((pair, index) => {
    const places = pair.map((k) => (k - classes + outputs) * n).filter((place) => place >= 0);
    for (const row of places)
      for (const column of places) addBlock(hessian, pairs[index], row === column ? factor : -factor, row, column);
  });
  if (outputs < classes) return hessian;
  // Shifting all intercepts changes nothing. Some curvature that way keeps their sum where it is.
  for (let k = 0; k < outputs; k++)
    for (let l = 0; l < outputs; l++) hessian.high[k * n * hessian.n + l * n] += 1 / classes ** 2;
  return hessian;
}

/** The Hessian where each pair of classes has this product of probabilities in every row. */
export function uniformCurvature(classifier: Classifier, products: Matrix, weight: number): Matrix {
  return assemble(
    classifier,
    classPairs(classifier.classes).map(() => products),
    weight,
  );
}

/** `atZero` saves the pass for a point that is known. */
export function classifierLoss(classifier: Classifier, rows: Rows, atZero?: () => Point): Objective {
  const { pool, frame, classes, exact } = classifier;
  return {
    async evaluate(parameters, need) {
      const hessian = need === 'curvature' ? (exact ? 'exact' : 'plain') : undefined;
      if (atZero && !hessian && !parameters.some(Boolean)) return atZero();
      const parts = await pool.map((shard) => shard.classSums(frame, rows, parameters, classes, hessian));
      const total = parts.reduce((a, b) => ({
        rows: a.rows + b.rows,
        loss: a.loss + b.loss,
        gradient: along(a.gradient, b.gradient),
        pairs: a.pairs?.map((pair, i) => addBlock(pair, b.pairs![i], 1)),
      }));
      return {
        cost: total.loss / total.rows,
        gradient: total.gradient.map((slope) => slope / total.rows),
        curvature: total.pairs && assemble(classifier, total.pairs, 1 / total.rows),
      };
    },
  };
}

/** Whether moving this way helps some rows and harms none: then no optimum is finite. */
export async function separates({ pool, frame, classes }: Classifier, rows: Rows, direction: Vector): Promise<boolean> {
  const parts = await pool.map((shard) => shard.marginRange(frame, rows, direction, classes));
  const most = Math.max(...parts.map((part) => part[1]));
  return most > 0.5 && parts.every(([least]) => least >= -1e-9 * most);
}
