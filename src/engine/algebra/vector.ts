export type Vector = Float64Array;

export function dot(a: Vector, b: Vector, count = a.length, aStart = 0, bStart = 0): number {
  // Two sums, so that one addition need not wait for the other.
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < count; i += 2) {
    even += a[aStart + i] * b[bStart + i];
    odd += a[aStart + i + 1] * b[bStart + i + 1];
  }
  return even + odd + (i < count ? a[aStart + i] * b[bStart + i] : 0);
}

/** The Euclidean length, also where the squares would overflow. */
export function norm(vector: Vector): number {
  const largest = maxNorm(vector);
  if (largest === 0) return 0;
  return largest * Math.sqrt(vector.reduce((total, value) => total + (value / largest) ** 2, 0));
}

export function maxNorm(vector: Vector): number {
  return vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
}

/** a·x + y */
export function axpy(a: number, x: Vector, y: Vector): Vector {
  const result = new Float64Array(y.length);
  for (let i = 0; i < y.length; i++) result[i] = a * x[i] + y[i];
  return result;
}

export const add = (x: Vector, y: Vector): Vector => axpy(1, x, y);
export const subtract = (x: Vector, y: Vector): Vector => axpy(-1, y, x);

export function scale(a: number, x: Vector): Vector {
  const result = new Float64Array(x.length);
  for (let i = 0; i < x.length; i++) result[i] = a * x[i];
  return result;
}
