// Which terms can be fitted, and whether 16 digits are enough to fit them.
import type { Notice } from '../../report/problem';
import { range } from '../algebra/arrays';
import { cholesky } from '../algebra/cholesky';
import { pick, withDiagonal, type Matrix } from '../algebra/matrix';
import { dot, maxNorm } from '../algebra/vector';
import type { Design } from '../design/design';
import { narrowFrame } from '../design/frame';
import { meanProducts, sumGram, targetColumn, targetProducts, targetVariance } from '../design/gram';
import type { Moments } from '../design/moments';
import { TRAINING_ROWS } from '../design/subsets';
import { aliasNotices, constantNotices } from './aliasing';

/** A Gram matrix loses as many digits as the largest variance inflation has. This leaves ten. */
export const MOST_INFLATION = 1e6;
/** Up to this many products, 31 digits take no time that anyone could notice. */
const FREE_PRODUCTS = 3e5;

/** The moments of the terms that are fitted. */
export interface Basis extends Moments {
  /** XᵀX divided by the total weight: the Hessian of least squares. */
  products: Matrix;
  notices: Notice[];
}

export function isExactnessFree({ rows, plan }: Design): boolean {
  return rows.used * (plan.terms.length + 1) ** 2 <= FREE_PRODUCTS;
}

function narrow({ frame, gram, targetMean }: Moments, columns: number[], notices: Notice[]): Basis {
  const isWhole = columns.length === frame.scales.length;
  return {
    frame: narrowFrame(frame, columns),
    gram: isWhole ? gram : pick(gram, [...columns, targetColumn(gram)]),
    targetMean,
    products: meanProducts(gram, columns),
    notices,
  };
}

function isIllConditioned({ gram, products }: Basis, ridge: number): boolean {
  const factor = cholesky(withDiagonal(products, new Float64Array(products.n).fill(ridge, 1)));
  if (factor.singular) return true;
  // No term can be inflated by more than 1/ridge.
  if (ridge < 1 / MOST_INFLATION && maxNorm(factor.inverseDiagonal()) > MOST_INFLATION) return true;
  // The residual of a nearly perfect fit is a small difference of large sums.
  const explained = factor.forward(targetProducts(gram));
  return targetVariance(gram) - dot(explained, explained) < targetVariance(gram) / MOST_INFLATION;
}

async function inMoreDigits(design: Design, basis: Basis): Promise<Basis> {
  const scope = { frame: basis.frame, subset: TRAINING_ROWS, targetCentre: basis.targetMean };
  const gram = await sumGram(design.matrix, scope, true);
  return { ...basis, gram, products: meanProducts(gram, range(targetColumn(gram))) };
}

function withoutAliased(design: Design, basis: Basis): Basis {
  const factor = cholesky(basis.products);
  if (!factor.singular) return basis;
  const kept = range(factor.n).filter((column) => !factor.isAliased(column));
  return narrow(basis, kept, [...basis.notices, ...aliasNotices(design, basis.frame.terms, factor)]);
}

/** Every term that is not constant. */
export function varyingBasis(design: Design, moments: Moments): Basis {
  const { scales, terms } = moments.frame;
  const varying = range(scales.length).filter((column) => scales[column] > 0);
  const constant = terms.filter((_, j) => scales[j + 1] === 0);
  return narrow(moments, varying, constantNotices(design, constant));
}

/** For a fit by Newton's method under an L2 penalty of this strength per row. Without one, aliased terms are left out. */
export async function conditionedBasis(design: Design, moments: Moments, ridge: number): Promise<Basis> {
  let basis = varyingBasis(design, moments);
  if (isExactnessFree(design) || isIllConditioned(basis, ridge)) basis = await inMoreDigits(design, basis);
  return ridge === 0 ? withoutAliased(design, basis) : basis;
}
