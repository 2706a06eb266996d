import type { Landscape } from '../../report/details';
import { finiteOrNull } from '../../report/format';
import { evenlySpaced } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import type { Visit } from './history';

/** The later steps of a run whose cost grew by more than this factor would shrink the valley to a dot. */
const MOST_GROWTH = 30;

/** Room for the whole path, and for some of the slope beyond its end. */
function spanOf(values: number[], fallback: number): [number, number] {
  const [least, most, end] = [Math.min(...values), Math.max(...values), values.at(-1)!];
  const width = Math.max(most - least, fallback);
  return [Math.min(least - 0.12 * width, end - 0.6 * width), Math.max(most + 0.12 * width, end + 0.6 * width)];
}

/** The cost around a solver's path along one or two parameters. The others stay where the path ended. */
export async function landscapeOf(
  cost: (parameters: Vector) => number | Promise<number>,
  allVisits: Visit[],
  chosen: { name: string; index: number }[],
  side: number,
): Promise<Landscape> {
  const visits = allVisits.filter(
    (visit, i) =>
      i < 3 || Math.abs(visit.cost) <= MOST_GROWTH * Math.abs(allVisits[0].cost) || visit.cost < allVisits[0].cost,
  );
  const tracks = chosen.map(({ index }) => visits.map((visit) => visit.parameters[index]));
  const axes = chosen.map(({ name }, k) => ({
    name,
    values: evenlySpaced(
      ...spanOf(tracks[k], Math.abs(tracks[k][0]) * 1e-3 || (tracks[k].some(Boolean) ? 0 : 1)),
      side,
    ),
  }));
  const costs: (number | null)[] = [];
  const at = visits.at(-1)!.parameters.slice();
  for (let cell = 0; cell < side ** chosen.length; cell++) {
    stopIfCancelled();
    chosen.forEach(({ index }, k) => (at[index] = axes[k].values[Math.floor(cell / side ** k) % side]));
    costs.push(finiteOrNull(await cost(at)));
  }
  const path = visits.map(({ iteration, cost: height, phase }, i) => ({
    iteration,
    cost: height,
    phase,
    x: tracks[0][i],
    y: tracks[1]?.[i] ?? height,
  }));
  return { axes, costs, path };
}
