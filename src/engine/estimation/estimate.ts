// From a design to parameters: by the perceptron's rule, or at the λ that the user, cross-validation or separation sets.
import type { Options } from '../../report/options';
import type { Notice } from '../../report/problem';
import type { CrossValidation, Listener } from '../../report/result';
import { range } from '../algebra/arrays';
import { cholesky } from '../algebra/cholesky';
import { maxNorm } from '../algebra/vector';
import type { Design } from '../design/design';
import { measure } from '../design/moments';
import { robustFrame } from '../design/robust-frame';
import { TRAINING_ROWS } from '../design/subsets';
import { LEARNERS } from '../families';
import { isFamily } from '../likelihood/family';
import { MOST_INFLATION } from './basis';
import { crossValidate, validationNotice } from './cross-validation';
import type { Parameterization } from './parameters';
import { posePerceptron, trainPerceptron } from './perceptron';
import { poseRegression, regressionOn, type Regression } from './regression';
import type { Solution } from './solution';
import { solve } from './solve';
import { separationNotice } from './warnings';

export interface Estimate {
  parameterization: Parameterization;
  /** The same with its cost, for a model that has one. */
  regression?: Regression;
  solution: Solution;
  crossValidation?: CrossValidation;
  notices: Notice[];
}

/** Separated classes have no finite optimum without a penalty, and are fitted with this one. */
const SEPARATED_LAMBDA = 1;

/**
 * A row with one huge value sets the scale of its term, and then gets no weight: the Hessian all but vanishes, as it does
 * for separated classes. Least squares gives every row its weight, and a penalty keeps the Hessian from vanishing.
 */
function mayRestOnHugeValue({ family, lambda }: Regression, { optimum }: Solution): boolean {
  if (family.loss === 'least-squares' || lambda > 0 || !optimum) return false;
  return optimum.end !== 'converged' || maxNorm(cholesky(optimum.hessian!).inverseDiagonal()) > MOST_INFLATION;
}

export async function estimate(design: Design, options: Options, listener: Listener): Promise<Estimate> {
  const moments = await measure(design.matrix, range(design.plan.terms.length), TRAINING_ROWS, design.rows.used);
  if (!isFamily(LEARNERS[design.model])) {
    listener.stage?.('Fitting');
    const parameterization = posePerceptron(design, moments, options);
    return { parameterization, solution: await trainPerceptron(parameterization, options, listener), notices: [] };
  }

  const crossValidation = options.lambda === 'cv' ? await crossValidate(design, moments, options, listener) : undefined;
  const notices = crossValidation ? [validationNotice(crossValidation)] : [];
  listener.stage?.('Fitting');
  let regression = await poseRegression(design, moments, crossValidation?.best ?? Number(options.lambda), options);
  let solution = await solve(regression, options, listener);
  const robust =
    mayRestOnHugeValue(regression, solution) &&
    (await robustFrame(design.matrix, regression.basis.frame, design.rows.used));
  if (robust) {
    regression = await regressionOn(design, regression.basis, regression.lambda, options, robust);
    solution = await solve(regression, options, listener);
  }
  if (solution.convergence.status === 'separated') {
    const refits = options.solver !== 'gradient-descent';
    notices.push(separationNotice(regression, solution, refits ? SEPARATED_LAMBDA : undefined));
    if (refits) {
      regression = await poseRegression(design, moments, SEPARATED_LAMBDA, options);
      solution = await solve(regression, options, listener);
    }
  }
  return { parameterization: regression, regression, solution, crossValidation, notices };
}
