// The table of coefficients, with standard errors where they hold.
import { finiteOrNull, INTERCEPT } from '../../report/format';
import type { Coefficient } from '../../report/result';
import { cholesky, type Factor } from '../algebra/cholesky';
import { length, range } from '../algebra/matrix';
import type { Solution } from '../models/solve';
import type { Task } from '../models/task';
import { toFileUnits } from '../models/units';
import { pValue, reach95 } from './distributions';

/** The covariance of the parameters is variance/rows times the inverse of the factored Hessian. */
export interface Uncertainty {
  factor: Factor;
  variance: number;
  df: number;
}

export function reasonToWithhold({ design, lambda, size }: Task, { convergence }: Solution): string | undefined {
  if (design.model === 'perceptron') return 'A perceptron is no probability model, so it has no standard errors.';
  if (lambda > 0) return 'A penalty biases the estimates on purpose, so standard errors and p-values do not hold.';
  if (convergence.status === 'separated')
    return 'The classes are separated, so no estimate is finite and standard errors do not hold.';
  if (convergence.status !== 'converged') return 'The fit is short of the optimum, where alone standard errors hold.';
  if (design.rows.used <= size)
    return 'There are as many parameters as rows, which leaves nothing to estimate the errors from.';
  return undefined;
}

export function uncertaintyOf(task: Task, { optimum }: Solution): Uncertainty {
  const { curvature, cost } = optimum!;
  const factor = cholesky(curvature!);
  if (task.classifier) return { factor, variance: 1, df: Infinity };
  const rows = task.design.rows.used;
  const df = rows - task.size;
  return { factor, variance: (2 * cost * rows) / df, df };
}

/** In the file's units. */
function standardErrors({ frame, size, design }: Task, { factor, variance }: Uncertainty): number[] {
  const { centres, scales } = frame;
  const n = scales.length;
  const diagonal = factor.inverseDiagonal();
  const unit = Math.sqrt(variance / design.rows.used);
  return range(size).map((at) => {
    if (at % n) return unit * Math.sqrt(diagonal[at]) * scales[at % n];
    // The intercept is the score of a row of zeros.
    const zeros = new Float64Array(size);
    zeros.set(
      centres.map((centre, j) => (j ? -centre * scales[j] : 1)),
      at,
    );
    return unit * length(factor.forward(zeros));
  });
}

const NO_INFERENCE = { stdError: null, statistic: null, pValue: null, ciLow: null, ciHigh: null };

export function coefficientsOf(task: Task, solution: Solution, uncertainty: Uncertainty | undefined): Coefficient[] {
  const { design, frame, outputs, lambda } = task;
  const { model, classes = [], plan } = design;
  const n = frame.scales.length;
  const estimates = toFileUnits(frame, solution.parameters, solution.rest);
  const standardized = task.coordinates.fromEngine(solution.parameters, solution.rest);
  const errors = uncertainty && standardErrors(task, uncertainty);
  const reach = uncertainty ? reach95(uncertainty.df) : 0;
  const inflation = lambda === 0 && model !== 'perceptron' ? cholesky(task.products).inverseDiagonal() : undefined;
  const columnOf = new Map(frame.terms.map((term, j) => [term, j + 1])).set(-1, 0);

  const inference = (at: number): Partial<Coefficient> => {
    if (!errors) return {};
    const [estimate, stdError] = [estimates[at], errors[at]];
    const statistic = finiteOrNull(estimate / stdError);
    const p = statistic === null ? null : pValue(statistic, uncertainty.df);
    return { stdError, statistic, pValue: p, ciLow: estimate - reach * stdError, ciHigh: estimate + reach * stdError };
  };
  return range(outputs).flatMap((output) =>
    [INTERCEPT, ...plan.terms.map((term) => term.name)].map((term, index): Coefficient => {
      const name = model === 'multinomial' ? { class: classes[classes.length - outputs + output], term } : { term };
      const column = columnOf.get(index - 1);
      if (column === undefined) return { ...name, estimate: null, standardized: null, ...NO_INFERENCE };
      const at = output * n + column;
      return {
        ...name,
        estimate: estimates[at],
        standardized: standardized[at],
        ...NO_INFERENCE,
        ...inference(at),
        oddsRatio: model === 'logistic' ? finiteOrNull(Math.exp(estimates[at])) : undefined,
        vif: column ? inflation?.[column] : undefined,
        termSize: column ? Math.abs(frame.centres[column]) + 2 / frame.scales[column] : 1,
      };
    }),
  );
}
