// The way that the solver took.
import type { Landscape, ParameterPaths } from '../../report/details';
import { range } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { isPlain } from '../design/plan';
import { toFileUnits } from '../estimation/coordinates';
import { parameterNames } from '../estimation/parameters';
import { landscapeOf } from '../optimize/landscape';
import { affordableCost } from './affordable';
import type { Fit } from './fitted';

const MOST_PATHS = 12;
/** The points along each axis of the contours. */
const GRID_SIDE = { least: 14, most: 44 };

export function parameterPaths({ parameterization, solution }: Fit): ParameterPaths {
  const { visits } = solution.history;
  const names = parameterNames(parameterization);
  const travel = (index: number): number => Math.abs(visits.at(-1)!.parameters[index] - visits[0].parameters[index]);
  const furthest = range(names.length).sort((a, b) => travel(b) - travel(a));
  const shown = furthest.slice(0, MOST_PATHS).sort((a, b) => a - b);
  return {
    names,
    iterations: visits.map((visit) => visit.iteration),
    paths: shown.map((index) => ({ name: names[index], values: visits.map((visit) => visit.parameters[index]) })),
  };
}

export async function costLandscape(fit: Fit, first: number, second: number): Promise<Landscape> {
  const { regression, objective, evaluations, sampledRows } = await affordableCost(fit);
  const { coordinates, design, spec, shownFrame } = regression;
  const cost = async (shown: Vector): Promise<number> =>
    (await objective.evaluate(coordinates.toWorking(shown), 'quick')).cost;
  const names = parameterNames(regression);
  const axes = [first, second].map((index) => ({ name: names[index], index }));
  const { visits } = fit.solution.history;
  const side = Math.max(GRID_SIDE.least, Math.min(GRID_SIDE.most, Math.floor(Math.sqrt(evaluations))));
  const landscape = { ...(await landscapeOf(cost, visits, axes, side)), sampledRows };

  const isLine =
    spec.layout.size === 2 && design.columns.length === 1 && isPlain(design.plan.terms[spec.frame.terms[0]]);
  if (!isLine) return landscape;
  const lines = landscape.path.map(({ iteration }): [number, number] => {
    const [intercept, slope] = toFileUnits(
      shownFrame,
      visits.find((visit) => visit.iteration === iteration)!.parameters,
    );
    return [intercept, slope];
  });
  return { ...landscape, lines };
}
