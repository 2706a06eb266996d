import { ExactSum } from './exact';

export type Vector = Float64Array;

/** A symmetric matrix, by rows. For ill-conditioned data `low` carries 16 more digits. */
export interface Matrix {
  n: number;
  high: Float64Array;
  low?: Float64Array;
}

export function zeroMatrix(n: number, exact: boolean): Matrix {
  return { n, high: new Float64Array(n * n), low: exact ? new Float64Array(n * n) : undefined };
}

export function range(count: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i < count; i++) indices.push(i);
  return indices;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function joinArrays(parts: Float64Array[]): Float64Array {
  if (parts.length === 1) return parts[0];
  const joined = new Float64Array(sum(parts.map((part) => part.length)));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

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

export function length(vector: Vector): number {
  const largest = largestSize(vector);
  if (largest === 0) return 0;
  return largest * Math.sqrt(vector.reduce((total, value) => total + (value / largest) ** 2, 0));
}

export function largestSize(vector: Vector): number {
  return vector.reduce((largest, value) => Math.max(largest, Math.abs(value)), 0);
}

/** a + factor·b */
export function along(a: Vector, b: Vector, factor = 1): Vector {
  const result = new Float64Array(a.length);
  for (let i = 0; i < a.length; i++) result[i] = a[i] + factor * b[i];
  return result;
}

export function times({ n, high }: Matrix, vector: Vector): Vector {
  const product = new Float64Array(n);
  for (let i = 0; i < n; i++) product[i] = dot(vector, high, n, 0, i * n);
  return product;
}

/** Adds factor·(`count` entries of `from`, from `source` on) to those of `matrix` from `at` on. */
function addEntries(
  { high, low }: Matrix,
  at: number,
  factor: number,
  from: Omit<Matrix, 'n'>,
  source: number,
  count: number,
): void {
  const added = from.high;
  if (!low) {
    for (let j = 0; j < count; j++) high[at + j] += factor * added[source + j];
    return;
  }
  for (let j = 0; j < count; j++) {
    const total = new ExactSum(high[at + j], low[at + j]).add(added[source + j], factor, from.low?.[source + j]);
    high[at + j] = total.high;
    low[at + j] = total.low;
  }
}

/** Adds factor·block to `matrix`, with the block's corner at (row, column). */
export function addBlock(matrix: Matrix, block: Matrix, factor: number, row = 0, column = 0): Matrix {
  const { n } = block;
  for (let i = 0; i < n; i++) addEntries(matrix, (row + i) * matrix.n + column, factor, block, i * n, n);
  return matrix;
}

export function scaled(matrix: Matrix, factor: number): Matrix {
  const { n, high, low } = matrix;
  return factor === 1
    ? { n, high: high.slice(), low: low?.slice() }
    : addBlock(zeroMatrix(n, Boolean(low)), matrix, factor);
}

export function withDiagonal(matrix: Matrix, extra: Vector): Matrix {
  if (extra.every((value) => value === 0)) return matrix;
  const copy = scaled(matrix, 1);
  for (let i = 0; i < copy.n; i++) addEntries(copy, i * (copy.n + 1), 1, { high: extra }, i, 1);
  return copy;
}

/** The rows and columns with these indices. */
export function pick({ n, high, low }: Matrix, indices: number[]): Matrix {
  const size = indices.length;
  const leading = indices.every((index, i) => index === i);
  const from = (entries: Float64Array): Float64Array => {
    const picked = new Float64Array(size * size);
    for (let i = 0; i < size; i++) {
      if (leading) picked.set(entries.subarray(i * n, i * n + size), i * size);
      else for (let j = 0; j < size; j++) picked[i * size + j] = entries[indices[i] * n + indices[j]];
    }
    return picked;
  };
  return { n: size, high: from(high), low: low && from(low) };
}
