// The pictures by which a fit is judged. Their figures use every row; only the dots are a sample.
import type { Diagnostics, RowPoint, Surface } from '../../report/details';
import { hasCost, USUAL_MODELS } from '../../report/models';
import { evenlySpaced, range } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { TRAINING_ROWS } from '../design/subsets';
import { tallyClasses } from '../inference/class-tally';
import { standardQuantile } from '../inference/distributions';
import { residualsJob } from '../inference/residuals';
import { predictValues } from '../predict/predict';
import type { Predictor } from '../predict/predictor';
import { classCurves, countBelowIn } from './class-curves';
import type { Fit } from './fitted';

const SAMPLED_POINTS = 2000;
const INFLUENTIAL = 10;
/** The points along each axis, for a curve and for a boundary. */
const GRID_SIDES = [160, 64];

/** A curve over one feature, or for classes a boundary over two. */
async function surfaceOf(predictor: Predictor, points: RowPoint[]): Promise<Surface | undefined> {
  const { variables, model, target, reading } = predictor;
  if (variables.some((variable) => variable.kind !== 'number') || variables.length > (target.levels ? 2 : 1))
    return undefined;
  const side = GRID_SIDES[variables.length - 1];
  const axes = variables.map(({ name }, k) => {
    const values = points.map((point) => point.x[k]);
    return { name, values: evenlySpaced(Math.min(...values), Math.max(...values), side) };
  });
  const grid = range(side ** axes.length).map((cell) =>
    axes.map(({ values }, k) => String(values[Math.floor(cell / side ** k) % side])),
  );
  // Without probabilities, the boundary is where the same weights would give a half. No point of a grid is a gap.
  const smooth = {
    ...predictor,
    model: hasCost(model) ? model : USUAL_MODELS['two-classes'],
    reading: { ...reading, missing: [] },
  };
  const { values, stride } = await predictValues(smooth, grid);
  const places = target.levels ? range(stride).slice(1) : [0];
  return { axes, layers: places.map((place) => grid.map((_, row) => values[row * stride + place])) };
}

/** Gives each point the normal quantile of its rank among all residuals, by the plotting positions of R's `ppoints`. */
function addNormalQuantiles(points: RowPoint[], sorted: Vector[], rows: number): void {
  const offset = rows <= 10 ? 3 / 8 : 1 / 2;
  let [previous, ties] = [NaN, 0];
  for (const point of points.toSorted((a, b) => a.standardized - b.standardized)) {
    ties = point.standardized === previous ? ties + 1 : 0;
    previous = point.standardized;
    const rank = countBelowIn(sorted, point.standardized) + ties + 1;
    point.expected = standardQuantile((rank - offset) / (rows + 1 - 2 * offset));
  }
}

export async function diagnose({
  parameterization,
  regression,
  solution,
  assessment,
  predictor,
  result,
}: Fit): Promise<Diagnostics> {
  const { design, spec } = parameterization;
  const { model, classes, matrix, frame, layout } = spec;
  const { parameters } = solution;
  const { covariance } = assessment!;
  const rows = design.rows.used;
  const request = {
    model,
    classes,
    parameters,
    rows,
    dispersion: covariance?.dispersion ?? (regression?.family.dispersion ? result.metrics.rmse! ** 2 : 1),
    inverseFactor: layout.outputs === 1 ? covariance?.factor.inverseRows() : undefined,
    share: SAMPLED_POINTS / rows,
  };
  const parts = await matrix.pass(residualsJob, { frame, subset: TRAINING_ROWS }, request);
  const points = parts.flatMap((part) => part.points);
  const influential = request.inverseFactor ? points.toSorted((a, b) => b.cook! - a.cook!).slice(0, INFLUENTIAL) : [];
  const common = { points, influential, surface: await surfaceOf(predictor!, points) };
  if (!classes) {
    addNormalQuantiles(
      points,
      parts.map((part) => part.sorted),
      rows,
    );
    return common;
  }
  const tally = await tallyClasses(spec, TRAINING_ROWS, parameters);
  const curves = regression && layout.outputs === 1 ? classCurves(tally, regression.family) : undefined;
  return { ...common, confusion: tally.confusion, curves };
}
