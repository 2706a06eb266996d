// Which terms can be fitted, and whether 16 digits are enough to fit them.
import { CROSS_VALIDATE, drop, PENALIZE } from '../../report/cures';
import { formatCount, listOf, quote } from '../../report/format';
import type { Cure, Notice } from '../../report/problem';
import { cholesky } from '../algebra/cholesky';
import { largestSize, pick, range, scaled, withDiagonal, type Matrix } from '../algebra/matrix';
import type { Design } from './design';
import { measureExactly, type Moments } from './moments';

/** A Gram matrix loses as many digits as the largest variance inflation has. This leaves ten. */
const MOST_INFLATION = 1e6;
/** Up to this many products, 31 digits take no time that anyone could notice. */
const FREE_WORK = 3e5;

export interface Basis {
  moments: Moments;
  /** The columns of the Gram matrix that are fitted. The first is the intercept's. */
  kept: number[];
  /** The mean products of those. */
  products: Matrix;
  notices: Notice[];
}

function meanProducts({ gram }: Moments, columns: number[]): Matrix {
  return scaled(pick(gram, columns), 1 / gram.high[0]);
}

function isDelicate({ gram }: Moments, columns: number[], products: Matrix, ridge: number): boolean {
  const factor = cholesky(
    withDiagonal(
      products,
      Float64Array.from(columns, (column) => (column ? ridge : 0)),
    ),
  );
  // No term can be inflated by more than 1/ridge.
  if (factor.singular || (ridge < 1 / MOST_INFLATION && largestSize(factor.inverseDiagonal()) > MOST_INFLATION))
    return true;
  // The residual of a nearly perfect fit is a small difference of large sums.
  const last = (gram.n - 1) * gram.n;
  const explained = factor.forward(Float64Array.from(columns, (column) => gram.high[last + column] / gram.high[0]));
  const variance = gram.high.at(-1)! / gram.high[0];
  return explained.reduce((left, part) => left - part * part, variance) < variance / MOST_INFLATION;
}

export function dropCures(design: Design, terms: number[]): Cure[] {
  const features = [...new Set(terms.map((term) => design.featureOfTerm[term]))].slice(0, 3);
  return features.map(drop);
}

function aliasNotices(design: Design, columns: number[], products: Matrix): Notice[] {
  const factor = cholesky(products);
  const nameOf = (i: number): string => quote(design.plan.terms[columns[i] - 1].name);
  const aliased = range(columns.length).filter((i) => factor.passedOver(i));
  if (columns.length > design.rows.used) {
    const message =
      `There are more parameters (${formatCount(columns.length)}) than rows (${formatCount(design.rows.used)}), so ` +
      `${formatCount(aliased.length)} terms have no estimate and the rest only memorize the data. Use a penalty, or fewer features.`;
    return [{ code: 'more-terms-than-rows', message, cures: [PENALIZE, CROSS_VALIDATE] }];
  }
  const notices = aliased.slice(0, 8).map((i) => {
    const weights = factor.explain(i);
    const sources = range(i).filter((j) => j > 0 && Math.abs(weights[j]) > 1e-7 * largestSize(weights));
    const message = `${nameOf(i)} is aliased: it follows exactly from ${listOf(sources.map(nameOf))}, so it has no estimate.`;
    return { code: 'aliased', message, cures: dropCures(design, [columns[i] - 1]) };
  });
  const more = aliased.slice(8).map(nameOf);
  return more.length ? [...notices, { code: 'aliased', message: `So are ${listOf(more)}.` }] : notices;
}

/** `ridge` is the strength of the L2 penalty per row. Undefined skips the check, for a fit that does not need it. */
export async function chooseBasis(design: Design, measured: Moments, ridge: number | undefined): Promise<Basis> {
  const { scales } = measured.frame;
  const varying = range(scales.length).filter((j) => scales[j] > 0);
  const constant = measured.frame.terms.filter((term) => scales[term + 1] === 0);
  const notices: Notice[] = [];
  if (constant.length) {
    const names = listOf(constant.map((term) => quote(design.plan.terms[term].name)));
    const message = `${names} ${constant.length > 1 ? 'are' : 'is'} constant in the rows used: aliased with the intercept, with no estimate.`;
    notices.push({ code: 'aliased', message, cures: dropCures(design, constant) });
  }

  let moments = measured;
  let products = meanProducts(moments, varying);
  const free = design.rows.used * scales.length ** 2 <= FREE_WORK;
  if (ridge !== undefined && (free || isDelicate(moments, varying, products, ridge))) {
    moments = await measureExactly(design, measured);
    products = meanProducts(moments, varying);
  }
  if (ridge !== 0 || !cholesky(products).singular) return { moments, kept: varying, products, notices };
  const kept = varying.filter((_, i) => !cholesky(products).passedOver(i));
  notices.push(...aliasNotices(design, varying, products));
  return { moments, kept, products: meanProducts(moments, kept), notices };
}
