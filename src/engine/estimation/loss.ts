// A model's mean loss on some rows, as something to minimize.
import type { Model } from '../../report/models';
import { sum } from '../algebra/arrays';
import { addBlock, zeroMatrix, type Matrix } from '../algebra/matrix';
import { add, scale, type Vector } from '../algebra/vector';
import type { Frame } from '../design/frame';
import { meanProduct, sumGram, targetColumn } from '../design/gram';
import type { Layout } from '../design/layout';
import type { ModelMatrix } from '../design/model-matrix';
import type { Subset } from '../design/subsets';
import { LEARNERS } from '../families';
import type { Family, RowLoss } from '../likelihood/family';
import { leastSquares } from '../likelihood/least-squares';
import type { Objective } from '../optimize/objective';
import { MOST_INFLATION } from './basis';
import { rowSumsJob, type RowSums } from './row-sums';

/** A model on a model matrix: all that a pass needs, but for the parameters and the rows. */
export interface ModelSpec {
  model: Model;
  /** 0 for a target of numbers. */
  classes: number;
  matrix: ModelMatrix;
  frame: Frame;
  layout: Layout;
  /** Near the target's mean, so that least squares loses no digits to that. */
  targetCentre: number;
  /** Whether second derivatives are summed to about 31 digits. */
  exact: boolean;
}

export const familyOf = ({ model }: Pick<ModelSpec, 'model'>): Family => LEARNERS[model] as Family;

/** From XᵀWX for each contrast, times a factor. */
export function assembleHessian(
  { classes, layout }: ModelSpec,
  loss: RowLoss,
  curvatures: (contrast: number) => Matrix,
  factor: number,
): Matrix {
  const hessian = zeroMatrix(layout.size, Boolean(curvatures(0).low));
  loss.contrasts(classes, layout.outputs).forEach((contrast, index) => {
    for (const row of contrast) {
      for (const column of contrast) {
        const corner = [layout.indexOf(row.output, 0), layout.indexOf(column.output, 0)];
        addBlock(hessian, curvatures(index), row.sign * column.sign * factor, ...corner);
      }
    }
  });
  if (layout.outputs !== classes) return hessian;
  // With a score for every class, shifting all intercepts changes nothing. Some curvature that way holds their sum.
  for (let k = 0; k < classes; k++)
    for (let l = 0; l < classes; l++)
      hessian.high[layout.indexOf(k, 0) * hessian.n + layout.indexOf(l, 0)] += 1 / classes ** 2;
  return hessian;
}

function joinSums(a: RowSums, b: RowSums): RowSums {
  return {
    weight: a.weight + b.weight,
    loss: a.loss + b.loss,
    gradient: add(a.gradient, b.gradient),
    curvatures: a.curvatures?.map((matrix, contrast) => addBlock(matrix, b.curvatures![contrast], 1)),
  };
}

function lossByPasses(spec: ModelSpec, loss: RowLoss, subset: Subset): Objective {
  const { model, classes, matrix, frame, exact } = spec;
  return {
    async evaluate(parameters, need) {
      const hessian = need !== 'hessian' ? undefined : exact ? 'exact' : 'plain';
      const parts = await matrix.pass(rowSumsJob, { frame, subset }, { model, classes, parameters, hessian });
      const { weight, loss: total, gradient, curvatures } = parts.reduce(joinSums);
      return {
        cost: total / weight,
        gradient: scale(1 / weight, gradient),
        hessian: curvatures && assembleHessian(spec, loss, (contrast) => curvatures[contrast], 1 / weight),
      };
    },
  };
}

export function gramOn({ matrix, frame, targetCentre, exact }: ModelSpec, subset: Subset): Promise<Matrix> {
  return sumGram(matrix, { frame, subset, targetCentre }, exact);
}

/** `gram` is that of the subset, if it is known. */
export async function lossOn(spec: ModelSpec, subset: Subset, gram?: Matrix): Promise<Objective> {
  const { loss } = familyOf(spec);
  if (loss !== 'least-squares') return lossByPasses(spec, loss, subset);
  return leastSquares(gram ?? (await gramOn(spec, subset)), spec.targetCentre);
}

/** At one point, in as many digits as that takes. */
export async function meanLossAt(spec: ModelSpec, subset: Subset, parameters: Vector): Promise<number> {
  if (familyOf(spec).loss !== 'least-squares')
    return (await (await lossOn(spec, subset)).evaluate(parameters, 'precise')).cost;
  const gram = await gramOn(spec, subset);
  const { cost } = await leastSquares(gram, spec.targetCentre).evaluate(parameters, 'precise');
  // In doubles the squared error is only as good as the largest products that it is a difference of.
  const ofTerms = Array.from(parameters, (weight, j) => (j === 0 ? 0 : weight ** 2 * meanProduct(gram, j, j)));
  const largest = sum(ofTerms) + meanProduct(gram, targetColumn(gram), targetColumn(gram));
  if (spec.exact || 2 * cost > largest / MOST_INFLATION) return cost;
  return meanLossAt({ ...spec, exact: true }, subset, parameters);
}
