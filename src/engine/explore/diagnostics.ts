// The pictures by which a fit is judged. Their figures use every row; only the dots are a sample.
import type { ClassCurves, Diagnostics, Surface } from '../../report/details';
import { logistic, logit } from '../../report/logistic';
import { range, sum, type Vector } from '../algebra/matrix';
import { TRAINING_ROWS } from '../design/plan';
import type { Fit } from '../fit';
import { predictValues } from '../predict/predict';
import type { Predictor } from '../predict/predictor';
import { standardQuantile } from '../stats/distributions';
import { countBelow } from '../stats/sorted';
import { verdictsOf, type Verdicts } from '../stats/verdicts';
import { evenlySpaced } from './landscape';

const SAMPLED_POINTS = 2000;
const INFLUENTIAL = 10;
const CALIBRATION_BINS = 10;

const below = (parts: Vector[], limit: number): number => sum(parts.map((part) => countBelow(part, limit)));

function classCurves({ scores }: Verdicts): ClassCurves {
  const sides = [0, 1].map((k) => scores.map((part) => part[k]));
  const sizes = sides.map((parts) => sum(parts.map((part) => part.length)));
  const confusionAt = (limit: number): number[][] =>
    sides.map((parts, k) => [below(parts, limit), sizes[k] - below(parts, limit)]);
  const all = sides.flat();
  const limits = all.flatMap((part) =>
    range(Math.min(part.length, 150)).map((i, _, { length }) => part[Math.floor((i * part.length) / length)]),
  );
  const roc = [...new Set([Infinity, ...limits])]
    .sort((a, b) => b - a)
    .map((limit) => {
      const [[, falsePositives], [, truePositives]] = confusionAt(limit);
      return { falseRate: falsePositives / sizes[0], trueRate: truePositives / sizes[1] };
    });
  const calibration = range(CALIBRATION_BINS).flatMap((bin) => {
    const within = (part: Vector): Vector =>
      part.subarray(...[bin, bin + 1].map((edge) => countBelow(part, logit(edge / CALIBRATION_BINS))));
    const rows = sum(all.map((part) => within(part).length));
    const predicted = sum(all.map((part) => within(part).reduce((total, score) => total + logistic(score), 0)));
    return rows
      ? [{ rows, predicted: predicted / rows, observed: sum(sides[1].map((part) => within(part).length)) / rows }]
      : [];
  });
  return { roc, calibration, thresholds: range(101).map((i) => confusionAt(logit(i / 100))) };
}

async function surfaceOf(predictor: Predictor, points: Diagnostics['points']): Promise<Surface | undefined> {
  const { variables, model, target } = predictor;
  if (variables.some((variable) => variable.kind !== 'number') || variables.length > (model === 'linear' ? 1 : 2))
    return undefined;
  const side = variables.length === 1 ? 160 : 64;
  const axes = variables.map(({ name }, k) => {
    const values = points.map((point) => point.x[k]);
    return { name, values: evenlySpaced(Math.min(...values), Math.max(...values), side) };
  });
  const grid = range(side ** axes.length).map((cell) =>
    axes.map(({ values }, k) => String(values[Math.floor(cell / side ** k) % side])),
  );
  // A perceptron's boundary is where the same weights would give a probability of a half.
  const smooth = model === 'perceptron' ? { ...predictor, model: 'logistic' as const } : predictor;
  const { values, stride } = await predictValues(smooth, grid, { decimal: '.' });
  const places = target.levels ? range(stride).slice(1) : [0];
  return { axes, layers: places.map((place) => grid.map((_, row) => values[row * stride + place])) };
}

export async function diagnose({ task, solution, assessment, result }: Fit): Promise<Diagnostics> {
  const { design, classifier, frame, outputs } = task;
  const { parameters } = solution;
  const { uncertainty, predictor } = assessment!;
  const rows = design.rows.used;
  const job = {
    parameters,
    classes: classifier?.classes ?? 0,
    rows,
    variance: classifier ? 1 : (uncertainty?.variance ?? result.metrics.rmse! ** 2),
    inverse: outputs === 1 ? uncertainty?.factor.inverse : undefined,
    share: SAMPLED_POINTS / rows,
  };
  const parts = await design.table.pool.map((shard) => shard.residuals(frame, TRAINING_ROWS, job));
  const points = parts.flatMap((part) => part.points);
  const influential = job.inverse ? points.toSorted((a, b) => b.cook! - a.cook!).slice(0, INFLUENTIAL) : [];
  const surface = await surfaceOf(predictor, points);
  if (classifier) {
    const verdicts = await verdictsOf(classifier, TRAINING_ROWS, parameters);
    const curves = outputs === 1 && design.model !== 'perceptron' ? classCurves(verdicts) : undefined;
    return { points, influential, surface, confusion: verdicts.confusion, curves };
  }
  const sorted = parts.map((part) => part.sorted);
  const offset = rows <= 10 ? 3 / 8 : 1 / 2;
  let [previous, ties] = [NaN, 0];
  for (const point of points.toSorted((a, b) => a.standardized - b.standardized)) {
    ties = point.standardized === previous ? ties + 1 : 0;
    previous = point.standardized;
    point.expected = standardQuantile((below(sorted, previous) + ties + 1 - offset) / (rows + 1 - 2 * offset));
  }
  return { points, influential, surface };
}
