// One shard's residuals and influence: all of them sorted, and a sample of the rows that keeps the extremes.
import type { RowPoint } from '../../report/details';
import { logistic } from '../../report/logistic';
import { range, type Vector } from '../algebra/matrix';
import type { Pass } from '../design/pass';
import { ClassScores } from '../models/class-scores';
import { sortedCopy } from './sorted';

export interface ResidualJob {
  parameters: Vector;
  /** 0 for a linear model. */
  classes: number;
  rows: number;
  variance: number;
  /** L⁻¹ for the Hessian of the mean loss. Without it there is no leverage. */
  inverse?: Float64Array;
  /** The share of the rows to sample. */
  share: number;
}

export interface Residuals {
  points: RowPoint[];
  sorted: Vector;
}

const EXTREMES = 20;

/** Keeps the points with the largest keys. */
class Leaders {
  readonly entries: { key: number; point: RowPoint }[] = [];
  bar = -Infinity;

  add(key: number, point: RowPoint): void {
    this.entries.push({ key, point });
    this.entries.sort((a, b) => b.key - a.key);
    if (this.entries.length > EXTREMES) this.bar = this.entries.pop()!.key;
  }
}

/** Evenly spread over 0 to 1 and the same for a line on any thread: the golden ratio's multiples. */
const lot = (line: number): number => (line * 0.6180339887498949) % 1;

export function residualsOf(pass: Pass, job: ResidualJob): Residuals {
  const { heap, terms, selection } = pass;
  const { parameters, classes, inverse } = job;
  const block = new ClassScores(pass, parameters, Math.max(classes, 1));
  const distances = heap.columns();
  const measure = inverse && pass.leverager(inverse, distances);
  const all = heap.allocate(8 * terms.store.rows);
  const features = range(Math.min(2, terms.plan.variables.length));
  const points = new Set<RowPoint>();
  const leaders = range(5).map(() => new Leaders());
  const keys = new Float64Array(5);

  pass.each((count) => {
    block.score();
    measure?.();
    const { doubles } = heap;
    for (let i = 0; i < count; i++) {
      const actual = doubles[terms.target / 8 + i];
      const score = doubles[(block.scores + block.offset) / 8 + i];
      const fitted = classes ? logistic(score) : score;
      const weight = classes ? Math.max(fitted * (1 - fitted), 1e-300) : 1;
      const leverage = (weight * doubles[distances / 8 + i]) / job.rows;
      const residual = actual - fitted;
      // A row that the fit must pass through has no residual to judge.
      const standardized =
        leverage < 1 - 1e-9 && job.variance > 0 ? residual / Math.sqrt(job.variance * weight * (1 - leverage)) : 0;
      const cook = standardized && (standardized ** 2 * leverage) / ((1 - leverage) * parameters.length);
      doubles[all / 8 + pass.rows + i] = standardized;

      const line = selection.line(i);
      keys[0] = cook;
      keys[1] = residual;
      keys[2] = -residual;
      keys[3] = score;
      keys[4] = -score;
      let wanted = lot(line) < job.share;
      for (let k = 0; k < 5 && !wanted; k++) wanted = keys[k] > leaders[k].bar;
      if (!wanted) continue;
      const x = features.map((variable) => terms.variableAt(variable, i));
      const point = { line, x, actual, fitted, residual, standardized, cook: inverse && cook };
      if (lot(line) < job.share) points.add(point);
      leaders.forEach((each, k) => keys[k] > each.bar && each.add(keys[k], point));
    }
  });
  for (const { point } of leaders.flatMap((each) => each.entries)) points.add(point);
  const sorted = classes ? new Float64Array(0) : sortedCopy(heap, all, pass.rows, heap.allocate(8 * pass.rows));
  return { points: [...points], sorted };
}
