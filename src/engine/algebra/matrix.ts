import type { Matrix } from '../kernels/gram-sums';
import { ExactSum } from './exact';
import { dot, type Vector } from './vector';

export type { Matrix };

export function zeroMatrix(n: number, exact: boolean): Matrix {
  return { n, high: new Float64Array(n * n), low: exact ? new Float64Array(n * n) : undefined };
}

export function entry({ n, high }: Matrix, row: number, column: number): number {
  return high[row * n + column];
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

/** The same matrix if there is nothing to add, so that its factor is still known. */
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
