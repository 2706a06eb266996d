// Trains a perceptron: epochs of Rosenblatt's rule, until one makes no mistake.
import { formatCount, plural } from '../../report/format';
import { USUAL_MODELS } from '../../report/models';
import type { Options } from '../../report/options';
import type { Notice } from '../../report/problem';
import type { Listener } from '../../report/result';
import type { Vector } from '../algebra/vector';
import type { Design } from '../design/design';
import { passJob } from '../design/design-jobs';
import type { Moments } from '../design/moments';
import { TRAINING_ROWS } from '../design/subsets';
import { varyingBasis } from './basis';
import { parameterize, shownFrameOf, type Parameterization } from './parameters';
import { newHistory, type Solution } from './solution';
import { startOf } from './start';

interface Progress {
  parameters: Vector;
  mistakes: number;
}

export const epochJob = passJob('epoch', (pass, before: Progress): Progress => {
  const perceptron = pass.matrix.perceptron(before.parameters, pass.target);
  let { mistakes } = before;
  pass.each(() => (mistakes += perceptron.update()));
  return { parameters: perceptron.parameters(), mistakes };
});

function notSeparableNotice(mistakes: number, epochs: number): Notice {
  return {
    code: 'not-separable',
    message:
      `The perceptron still made ${plural(mistakes, 'mistake')} in epoch ${formatCount(epochs)}, its last. ` +
      'The classes may not be separable by a line. Logistic regression does not need them to be.',
    cures: [
      { label: 'Use logistic regression', change: { model: USUAL_MODELS['two-classes'] } },
      { label: `Run ${formatCount(10 * epochs)} epochs`, change: { epochs: 10 * epochs } },
    ],
  };
}

/** It works in the shown frame, as its ties are exact only on the values that the user sees. */
export function posePerceptron(design: Design, moments: Moments, { standardize }: Options): Parameterization {
  const basis = varyingBasis(design, moments);
  const frame = shownFrameOf(basis, standardize);
  return parameterize(design, basis, { working: frame, shown: frame }, false);
}

export async function trainPerceptron(
  parameterization: Parameterization,
  options: Options,
  listener: Listener,
): Promise<Solution> {
  const { matrix, frame } = parameterization.spec;
  const history = newHistory(parameterization, listener);
  // The first point of the curve is the first epoch: there are no mistakes before it.
  history.iterations = 0;
  const observe = history.observer('perceptron');
  let parameters = startOf(parameterization, options);
  let mistakes = Infinity;
  for (let epoch = 0; epoch < options.epochs && mistakes > 0; epoch++) {
    // Each row sees the updates of all rows before it, so the shards take turns.
    ({ parameters, mistakes } = await matrix.passInTurn(
      epochJob,
      { frame, subset: TRAINING_ROWS },
      { parameters, mistakes: 0 },
    ));
    observe(mistakes, parameters);
  }
  const convergence = history.convergence(mistakes ? 'stopped-short' : 'converged', mistakes);
  return { parameters, history, convergence, notices: mistakes ? [notSeparableNotice(mistakes, options.epochs)] : [] };
}
