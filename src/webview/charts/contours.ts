import { contours } from 'd3-contour';
import type { Surface } from '../../report/details';
import type { Dot } from './config';

/** The lines along which a grid has these values, as one broken line. */
export function contourDots([across, up]: Surface['axes'], values: (number | null)[], levels: number[]): Dot[] {
  const [width, height] = [across.values.length, up.values.length];
  const grid = values.map((value) => value ?? NaN);
  // The library counts in cells, with each value in the middle of its own.
  const place = (axis: number[], at: number): number =>
    axis[0] + ((at - 0.5) * (axis.at(-1)! - axis[0])) / (axis.length - 1);
  const inside = ([x, y]: number[]): boolean => x >= 0.5 && y >= 0.5 && x <= width - 0.5 && y <= height - 0.5;
  const rings = levels.flatMap((level) => contours().size([width, height]).contour(grid, level).coordinates.flat());
  return rings.flatMap((ring) => [
    // A ring is closed along the edge of the grid, where no contour runs.
    ...ring.map((point) => ({
      x: place(across.values, point[0]),
      y: inside(point) ? place(up.values, point[1]) : null,
    })),
    { x: across.values[0], y: null },
  ]);
}

/** Levels that would be evenly spaced rings in a round bowl. */
export function bowlLevels(values: (number | null)[], count = 12): number[] {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const [least, most] = [sorted[0], sorted[Math.floor(0.97 * (sorted.length - 1))]];
  return Array.from({ length: count }, (_, i) => least + (most - least) * ((i + 1) / count) ** 2.2);
}
