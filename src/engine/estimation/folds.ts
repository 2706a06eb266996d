// One fold of a cross-validation: the rows to fit on, and those that are held out.
import { addBlock, scaled, type Matrix } from '../algebra/matrix';
import { meanProduct, targetColumn, totalWeight, variance } from '../design/gram';
import { measure, type Moments } from '../design/moments';
import { isIndicator } from '../design/plan';
import { foldRows, trainingRowsWithout } from '../design/subsets';
import type { Objective } from '../optimize/objective';
import { isExactnessFree, MOST_INFLATION } from './basis';
import { gramOn, lossOn } from './loss';
import type { PathProblem } from './path';
import type { Regression } from './regression';

export interface Fold {
  training: PathProblem;
  heldOut: Objective;
  /** Of the rows that are held out. */
  weight: number;
}

/** Whether nearly all of a column's variance lies in the fold, so that what is left of it is a difference of huge sums. */
function hasCancelled({ design, basis }: Regression, rest: Matrix): boolean {
  const { terms } = basis.frame;
  const numeric = terms.flatMap((term, j) => (isIndicator(design.plan.terms[term]) ? [] : [j + 1]));
  const columns = design.classes ? numeric : [...numeric, targetColumn(rest)];
  return columns.some((column) => variance(rest, column) < meanProduct(basis.gram, column, column) / MOST_INFLATION);
}

export async function foldOf(regression: Regression, fold: number): Promise<Fold> {
  const { design, basis, family } = regression;
  const [trainingRows, heldRows] = [trainingRowsWithout(fold), foldRows(fold)];
  // As a rule, the sums of the other rows are those of all less the fold's own.
  const held = await gramOn(regression.spec, heldRows);
  const rest = addBlock(scaled(basis.gram, 1), held, -1);
  const isMeasured = hasCancelled(regression, rest);
  const moments: Moments = isMeasured
    ? await measure(design.matrix, basis.frame.terms, trainingRows, design.rows.used)
    : { ...basis, gram: rest };

  const spec = { ...regression.spec, frame: moments.frame, targetCentre: moments.targetMean };
  const exact = isExactnessFree(design);
  return {
    training: { design, family, spec, basis: moments, loss: await lossOn(spec, trainingRows, moments.gram) },
    heldOut: await lossOn({ ...spec, exact }, heldRows, isMeasured || exact ? undefined : held),
    weight: totalWeight(held),
  };
}
