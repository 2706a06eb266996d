// The Gram matrix of a frame: the weighted sums of products of the ones, the terms and the centred target, in that order.
import { addBlock, entry, pick, scaled, type Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import { GramSums } from '../kernels/gram-sums';
import { passJob } from './design-jobs';
import type { ModelMatrix } from './model-matrix';
import type { PassScope } from './pass';

export const gramJob = passJob('gram', (pass, exact: boolean) => {
  const sums = new GramSums(pass.matrix, exact);
  pass.each(() => sums.add(pass.weights));
  return sums.totals()[0];
});

/** `exact` sums to about 31 digits. */
export async function sumGram(matrix: ModelMatrix, scope: Required<PassScope>, exact: boolean): Promise<Matrix> {
  const parts = await matrix.pass(gramJob, scope, exact);
  return parts.reduce((total, part) => addBlock(total, part, 1));
}

/** Of the rows. It is what sums are divided by, while degrees of freedom go by the count of the rows. */
export const totalWeight = (gram: Matrix): number => gram.high[0];

export const targetColumn = (gram: Matrix): number => gram.n - 1;

export const meanProduct = (gram: Matrix, i: number, j: number): number => entry(gram, i, j) / totalWeight(gram);

export const mean = (gram: Matrix, column: number): number => meanProduct(gram, 0, column);

export function variance(gram: Matrix, column: number): number {
  return Math.max(0, meanProduct(gram, column, column) - mean(gram, column) ** 2);
}

export const targetVariance = (gram: Matrix): number => variance(gram, targetColumn(gram));

/** The mean product of the target with each column before it. */
export function targetProducts(gram: Matrix): Vector {
  return Float64Array.from({ length: targetColumn(gram) }, (_, j) => meanProduct(gram, targetColumn(gram), j));
}

export function meanProducts(gram: Matrix, columns: number[]): Matrix {
  return scaled(pick(gram, columns), 1 / totalWeight(gram));
}
