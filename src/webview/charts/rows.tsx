// Charts whose dots are rows of the file. A click on one opens its line.
import type { VNode } from 'preact';
import type { Diagnostics, RowPoint, Surface } from '../../report/details';
import { formatNumber } from '../../report/format';
import { hasCost } from '../../report/models';
import type { FitResult } from '../../report/result';
import { act } from '../host';
import { DASHES, type Dot, type Series } from './config';
import { contourDots } from './contours';
import { Plot } from './plot';

export function rowSeries(points: RowPoint[], x: (point: RowPoint) => number, y: (point: RowPoint) => number): Series {
  const dots = points.map((point): Dot => {
    const { line } = point;
    return {
      x: x(point),
      y: y(point),
      tip: `Line ${line}: ${formatNumber(x(point))}, ${formatNumber(y(point))}`,
      pick: () => act({ name: 'openLine', line }),
    };
  });
  return { dots, color: 0, radius: points.length > 500 ? 1.75 : 3, opacity: points.length > 500 ? 0.5 : 0.75 };
}

export function diagonal(values: number[]): Series {
  const ends = [Math.min(...values), Math.max(...values)];
  return { dots: ends.map((end) => ({ x: end, y: end, tip: 'The ideal' })), color: 'muted', line: 1, dash: [4, 4] };
}

function boundaries({ axes, layers }: Surface): Dot[] {
  if (layers.length === 1) return contourDots(axes, layers[0], [0.5]);
  const lead = (k: number): number[] =>
    layers[k].map((p, cell) => p - Math.max(...layers.map((other, l) => (l === k ? 0 : other[cell]))));
  return layers.flatMap((_, k) => contourDots(axes, lead(k), [0]));
}

interface Props {
  result: FitResult;
  diagnostics: Diagnostics;
  /** Other values than the fitted ones, along the surface's axis. */
  curve?: (x: number) => number;
  /** Where a moving curve starts, which must be in the picture too. */
  start?: (x: number) => number;
  height?: number;
}

/** The data with the fitted curve for one feature, or with the decision boundary for two. */
export function FitPicture({
  result: { target, classes, model },
  diagnostics: { surface, points },
  curve,
  start,
  height = 290,
}: Props): VNode | null {
  if (!surface) return null;
  const [across, up] = surface.axes as [Surface['axes'][0], Surface['axes'][0] | undefined];
  const heightOf = (point: RowPoint): number =>
    up ? point.x[1] : classes ? point.actual / (classes.length - 1) : point.actual;
  const groups = (classes ?? [undefined]).map((label, k): Series => {
    const own = label === undefined ? points : points.filter((point) => point.actual === k);
    return { ...rowSeries(own, (point) => point.x[0], heightOf), label, color: k, shape: k };
  });
  if (up) {
    const line: Series = { label: 'Boundary', dots: boundaries(surface), color: 'text', line: 2 };
    const alt = `The rows by ${across.name} and ${up.name}, with the line where the predicted class changes.`;
    return (
      <Plot
        title="Decision boundary"
        alt={alt}
        height={height}
        x={{ title: across.name }}
        y={{ title: up.name }}
        series={[line, ...groups]}
      />
    );
  }
  const curves = surface.layers.map((layer, k): Series => {
    const dots = across.values.map((x, i) => ({ x, y: curve ? curve(x) : layer[i] }));
    return surface.layers.length > 1
      ? { dots, color: k, line: 2, dash: DASHES[k % 4] }
      : { dots, color: classes ? 'text' : 1, line: 2 };
  });
  // A wild curve may leave the picture. The data must not shrink for it.
  const heights = [...points.map(heightOf), ...(start ? [start(across.values[0]), start(across.values.at(-1)!)] : [])];
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const margin = (most - least) * (classes ? 0.05 : 0.15);
  const y = {
    title: !classes ? target : hasCost(model) ? 'Probability' : 'Class',
    min: least - margin,
    max: most + margin,
  };
  return (
    <Plot
      title="The data and the fit"
      alt={`${target} against ${across.name}, with the fitted curve.`}
      height={height}
      x={{ title: across.name }}
      y={y}
      series={[...curves, ...groups]}
    />
  );
}
