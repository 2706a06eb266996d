// A row with a huge value sets the scale of its term, and then gets no weight: the Hessian all but vanishes, as it does for
// separated classes. Such a row has no loss if it lies on its own side of the boundary, and the optimum is that of the others.
import { listOf, quote } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError } from '../../report/problem';
import { cholesky } from '../algebra/cholesky';
import { maxNorm } from '../algebra/vector';
import type { Frame } from '../design/frame';
import { robustFrame } from '../design/robust-frame';
import { dropCures } from './aliasing';
import { MOST_INFLATION } from './basis';
import { findOptimum, isUsable } from './optimum';
import { regressionOn, type Regression } from './regression';
import type { Solution } from './solution';

/**
 * On the wrong side, a huge row ties weights together, to within one part in its size. Where the standard deviation is this
 * many times the reach of the usual values, doubles cannot hold that difference.
 */
const TOO_HUGE_TO_TIE = 1e6;

/** Least squares gives every row its weight, and a penalty on z-scored terms keeps the Hessian from vanishing. */
function mayRestOnHugeValue({ family, lambda }: Regression, { optimum }: Solution, options: Options): boolean {
  if (family.loss === 'least-squares' || !optimum) return false;
  if (lambda > 0) return !options.standardize;
  return optimum.end !== 'converged' || maxNorm(cholesky(optimum.hessian!).inverseDiagonal()) > MOST_INFLATION;
}

function checkTies({ design, spec }: Regression, { terms, scales, reaches }: Frame): void {
  const tooHuge = terms.filter((_, j) => reaches![j + 1] * scales[j + 1] < 1 / TOO_HUGE_TO_TIE);
  if (tooHuge.length * spec.layout.outputs <= 1) return;
  throw new FitError(
    `A few values of ${listOf(tooHuge.map((term) => quote(design.plan.terms[term].name)))} are billions of times the ` +
      'size of the others, and their rows contradict the rest. If they are codes for missing, name them as such.',
    dropCures(design, tooHuge),
  );
}

/** The regression posed anew, around the usual values. Undefined where the solution does not rest on huge ones. */
export async function poseBesideHugeValues(
  regression: Regression,
  solution: Solution,
  options: Options,
): Promise<Regression | undefined> {
  const { design, basis, lambda, spec } = regression;
  if (!mayRestOnHugeValue(regression, solution, options)) return undefined;
  const frame = await robustFrame(design.matrix, basis.frame, design.rows.used);
  if (!frame) return undefined;

  const onAllRows = await regressionOn(design, basis, lambda, options, { ...frame, reaches: undefined });
  const onUsualRows = await regressionOn(design, basis, lambda, options, frame);
  const { end, parameters } = await findOptimum(onUsualRows, { parameters: spec.layout.zeros(), cost: NaN });
  if (end !== 'converged') return onAllRows;
  const { cost } = await onAllRows.objective.evaluate(parameters, 'precise');
  if (!isUsable(onAllRows, { parameters, cost })) checkTies(regression, frame);
  return { ...onAllRows, optimumOfUsualRows: { parameters, cost } };
}
