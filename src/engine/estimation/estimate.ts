// From a design to parameters: by the perceptron's rule, or at the λ that the user, cross-validation or separation sets.
import type { Options } from '../../report/options';
import type { Notice } from '../../report/problem';
import type { CrossValidation, Listener } from '../../report/result';
import { range } from '../algebra/arrays';
import type { Design } from '../design/design';
import { measure } from '../design/moments';
import { TRAINING_ROWS } from '../design/subsets';
import { LEARNERS } from '../families';
import { isFamily } from '../likelihood/family';
import { crossValidate, validationNotice } from './cross-validation';
import { poseBesideHugeValues } from './huge-values';
import type { Parameterization } from './parameters';
import { posePerceptron, trainPerceptron } from './perceptron';
import { poseRegression, type Regression } from './regression';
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
  const besideHugeValues = await poseBesideHugeValues(regression, solution, options);
  if (besideHugeValues) {
    regression = besideHugeValues;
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
