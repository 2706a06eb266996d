// Whether a point where the gradient vanishes is a minimum. The Hessian cannot tell x^4 from -x^4 or x^3, so it only
// suggests directions. The test is a walk along each: away from a minimum, the ground never gets steeper downhill
// without first rising.
import { range } from '../algebra/arrays';
import { axpy, dot, maxNorm, norm, subtract, type Vector } from '../algebra/vector';
import { stopIfCancelled } from '../platform/cancel';
import { eigenvectors } from './eigenvectors';

type Gradient = (point: Vector) => Vector;

export interface WayDown {
  kind: 'saddle' | 'maximum';
  /** A lower point, where the slope is steep enough for descent to go on. */
  point: Vector;
  distance: number;
}

/** Each step of a walk is longer than the last by this factor, which is too little to jump a hill. */
const GROWTH = 1.25;
const MIXTURES = 8;

/** By central differences. */
function hessianAt(gradient: Gradient, point: Vector): Vector[] {
  const rows = range(point.length).map((j) => {
    const step = 1e-5 + 1e-10 * Math.abs(point[j]);
    const [ahead, behind] = [step, -step].map((by) => gradient(point.with(j, point[j] + by)));
    return subtract(ahead, behind).map((change) => (Number.isFinite(change) ? change / (2 * step) : 0));
  });
  return rows.map((row, i) => row.map((value, j) => (value + rows[j][i]) / 2));
}

/** Both ways along the Hessian's axes, and along mixtures of the flattest, for a function like x*y*z that is level on all. */
function directionsFrom(gradient: Gradient, point: Vector): Vector[] {
  const axes = eigenvectors(hessianAt(gradient, point));
  const directions = [...axes];
  for (let mixture = 1; mixture <= MIXTURES; mixture++) {
    let sum = axes[0];
    for (let k = 1; k < axes.length; k++) {
      // Irregular weights, and the same on every run.
      sum = axpy(2 * Math.sin(mixture * mixture * (k + 1)), axes[k], sum);
      const size = norm(sum);
      directions.push(sum.map((part) => part / size));
    }
  }
  return directions.flatMap((direction) => [direction, direction.map((part) => -part)]);
}

/** Undefined where no straight line leads further down, as at a minimum. */
export function wayDown(gradient: Gradient, point: Vector, tolerance: number): WayDown | undefined {
  const residual = norm(gradient(point));
  // No convex function is anywhere steeper downhill than at the point itself.
  const steep = 2 * Math.max(residual, tolerance, 1e-10);
  // What an inexact direction, or rounding, makes of level ground.
  const level = 1e-3 * residual + 1e-9 * steep;
  const size = maxNorm(point);
  const slopeAt = (direction: Vector, distance: number): number =>
    dot(gradient(axpy(distance, direction, point)), direction);

  const directions = directionsFrom(gradient, point);
  for (const direction of directions) {
    stopIfCancelled();
    for (let distance = 1e-7 + 1e-13 * size; distance < 100 * (1 + size); distance *= GROWTH) {
      const slope = slopeAt(direction, distance);
      if (!Number.isFinite(slope) || slope > level) break;
      if (slope > -steep) continue;
      const isTop = directions.every((other) => slopeAt(other, distance) <= 0);
      return { kind: isTop ? 'maximum' : 'saddle', point: axpy(distance, direction, point), distance };
    }
  }
  return undefined;
}

/** Whether the slope, though below the tolerance, leads on downhill for a tenth of the point's size. */
export function isStillFalling(gradient: Gradient, point: Vector): boolean {
  const slope = gradient(point);
  const reach = (0.1 * (1 + maxNorm(point))) / norm(slope);
  return [0.25, 0.5, 1].every((share) => dot(gradient(axpy(-share * reach, slope, point)), slope) > 0);
}
