// One shard's residuals and influence: all of them sorted, and a sample of the rows that keeps the extremes.
import type { RowPoint } from '../../report/details';
import type { Model } from '../../report/models';
import type { Vector } from '../algebra/vector';
import { passJob } from '../design/design-jobs';
import { LEARNERS } from '../families';
import { sorted } from '../kernels/ranks';
import { Scores } from '../likelihood/scores';

export interface ResidualRequest {
  model: Model;
  /** 0 for a target of numbers. */
  classes: number;
  parameters: Vector;
  /** In all shards. */
  rows: number;
  dispersion: number;
  /** The rows of L⁻¹, where L·Lᵀ is the Hessian of the mean loss. Without them there is no leverage. */
  inverseFactor?: Vector[];
  /** The share of the rows to sample. */
  share: number;
}

const EXTREMES_KEPT = 20;
/** Keeps a variance that has underflowed from being divided by. */
const LEAST_VARIANCE = 1e-300;
/** A row with this leverage is one that the fit must pass through, so it has no residual to judge. */
const FULL_LEVERAGE = 1 - 1e-9;

/** Keeps the points with the largest keys. */
class Extremes {
  readonly entries: { key: number; point: RowPoint }[] = [];
  private threshold = -Infinity;

  takes(key: number): boolean {
    return key > this.threshold;
  }

  add(key: number, point: RowPoint): void {
    if (!this.takes(key)) return;
    this.entries.push({ key, point });
    this.entries.sort((a, b) => b.key - a.key);
    if (this.entries.length > EXTREMES_KEPT) this.threshold = this.entries.pop()!.key;
  }
}

/** By the multiples of the golden ratio, which spread evenly and are the same for a line on any thread. */
const isSampled = (line: number, share: number): boolean => (line * 0.6180339887498949) % 1 < share;

export const residualsJob = passJob('residuals', (pass, request: ResidualRequest) => {
  const { parameters, classes, inverseFactor, dispersion, rows, share } = request;
  const learner = LEARNERS[request.model];
  const scores = new Scores(pass, parameters, classes);
  const [distances] = scores.newColumns(1);
  const measureDistances = inverseFactor && pass.matrix.squaredNormer(inverseFactor, distances);
  const studentized = new Float64Array(pass.store.rows);
  const points = new Set<RowPoint>();
  // By Cook's distance, and by the residual and the score in either direction.
  const keys = new Float64Array(5);
  const extremes = Array.from(keys, () => new Extremes());

  pass.each((count) => {
    scores.compute();
    measureDistances?.();
    const [actuals, scoreOf, distanceOf] = [pass.target, scores.outputs[0], distances].map((column) => column.values);
    for (let i = 0; i < count; i++) {
      const score = scoreOf[i];
      const fitted = learner.mean(score);
      const variance = Math.max(learner.variance(fitted), LEAST_VARIANCE);
      const leverage = ((learner.meanSlope(score) ** 2 / variance) * distanceOf[i]) / rows;
      const residual = actuals[i] - fitted;
      const canBeJudged = leverage < FULL_LEVERAGE && dispersion > 0;
      const standardized = canBeJudged ? residual / Math.sqrt(dispersion * variance * (1 - leverage)) : 0;
      const cook = canBeJudged ? (standardized ** 2 * leverage) / ((1 - leverage) * parameters.length) : 0;
      studentized[pass.rowsBefore + i] = standardized;

      keys[0] = cook;
      keys[1] = residual;
      keys[2] = -residual;
      keys[3] = score;
      keys[4] = -score;
      const line = pass.line(i);
      let isWanted = isSampled(line, share);
      for (let k = 0; k < keys.length && !isWanted; k++) isWanted = extremes[k].takes(keys[k]);
      if (!isWanted) continue;
      const x = pass.variables.slice(0, 2).map((variable) => variable.values[i]);
      const point = { line, x, actual: actuals[i], fitted, residual, standardized, cook: inverseFactor && cook };
      if (isSampled(line, share)) points.add(point);
      extremes.forEach((each, k) => each.add(keys[k], point));
    }
  });
  for (const { point } of extremes.flatMap((each) => each.entries)) points.add(point);
  // Only numbers get a Q-Q plot.
  return { points: [...points], sorted: sorted(pass.heap, studentized.subarray(0, classes ? 0 : pass.rowsBefore)) };
});
