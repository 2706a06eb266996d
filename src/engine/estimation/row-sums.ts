// One shard's sums of a row loss and of its derivatives.
import type { Model } from '../../report/models';
import type { Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import { passJob } from '../design/design-jobs';
import { LEARNERS } from '../families';
import { GramSums } from '../kernels/gram-sums';
import type { Family, RowLoss } from '../likelihood/family';
import { Scores } from '../likelihood/scores';

interface Request {
  model: Model;
  classes: number;
  parameters: Vector;
  hessian?: 'plain' | 'exact';
}

export interface RowSums {
  /** Of the rows. */
  weight: number;
  loss: number;
  gradient: Vector;
  /** XᵀWX for each contrast. */
  curvatures?: Matrix[];
}

export const rowSumsJob = passJob('rowSums', (pass, { model, classes, parameters, hessian }: Request): RowSums => {
  const rowLoss = (LEARNERS[model] as Family).loss as RowLoss;
  const scores = new Scores(pass, parameters, classes);
  const block = rowLoss.onBlock(pass, scores);
  const gradient = pass.matrix.transposeMultiplier(block.slopes);
  const contrasts = hessian ? rowLoss.contrasts(classes, scores.outputs.length).length : 0;
  const grams = hessian && new GramSums(pass.matrix, hessian === 'exact', contrasts);
  let loss = 0;

  const addGradient = (): void => {
    scores.compute();
    loss += block.evaluate();
    gradient.add();
  };
  // A function of its own: V8 would throw the other's code away, and compile it again, on the first pass that needs this.
  const addGradientAndHessian = (count: number): void => {
    addGradient();
    for (let contrast = 0; contrast < contrasts; contrast++) {
      const curvatures = block.curvatures(contrast);
      curvatures.setSquareRoot(curvatures, count);
      grams!.add(curvatures, contrast);
    }
  };
  pass.each(grams ? addGradientAndHessian : addGradient);
  return { weight: pass.rowsBefore, loss, gradient: gradient.total(), curvatures: grams && grams.totals() };
});
