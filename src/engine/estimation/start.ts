// Where the user asks the solver to start.
import { plural } from '../../report/format';
import { describeModel } from '../../report/models';
import type { Options } from '../../report/options';
import { FitError } from '../../report/problem';
import { range, sum } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { fromFileUnits } from './coordinates';
import type { Parameterization } from './parameters';

/**
 * The given weights of each output. Whether each class has its own or the first is a baseline can depend on the data,
 * so either is taken, and turned into the other.
 */
function weightsByOutput({ design, spec }: Parameterization, given: number[]): number[][] {
  const terms = design.plan.terms.length;
  const { outputs } = spec.layout;
  const isByClass = describeModel(design.model).target === 'classes';
  const counts = isByClass ? [spec.classes - 1, spec.classes] : [outputs];
  if (!counts.includes(given.length / terms)) {
    const each = isByClass ? ` for each of ${spec.classes} classes, or for each after the first` : '';
    throw new FitError(
      `There ${given.length === 1 ? 'is' : 'are'} ${plural(given.length, 'initial weight')}, but the model has ${plural(terms, 'term')}${each}.`,
      [{ label: 'Start from zero', change: { initialWeights: null } }],
    );
  }
  const rows = range(given.length / terms).map((k) => given.slice(k * terms, (k + 1) * terms));
  if (rows.length < outputs) return [rows[0].map(() => 0), ...rows];
  if (rows.length > outputs) return rows.slice(1).map((row) => row.map((weight, term) => weight - rows[0][term]));
  return rows;
}

/** In the working frame. */
export function startOf(parameterization: Parameterization, { initialWeights, initialBias = 0 }: Options): Vector {
  const { frame, layout, classes } = parameterization.spec;
  const weights = initialWeights && weightsByOutput(parameterization, initialWeights);
  const given = layout.build((output, column) =>
    column === 0 ? initialBias : (weights?.[output][frame.terms[column - 1]] ?? 0),
  );
  const start = fromFileUnits(frame, given);
  if (layout.outputs !== classes) return start;
  // Only the differences between the intercepts count, and their sum is held at zero.
  const byClass = layout.split(start);
  const meanIntercept = sum(byClass.map(([intercept]) => intercept)) / classes;
  for (const parameters of byClass) parameters[0] -= meanIntercept;
  return start;
}
