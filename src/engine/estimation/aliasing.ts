// What to tell the user about terms that have no estimate.
import { CROSS_VALIDATE, drop, PENALIZE } from '../../report/cures';
import { formatCount, listOf, quote } from '../../report/format';
import type { Cure, Notice } from '../../report/problem';
import { range } from '../algebra/arrays';
import type { Factor } from '../algebra/cholesky';
import { maxNorm } from '../algebra/vector';
import type { Design } from '../design/design';

const MOST_EXPLAINED = 8;
/** A term whose share in an aliased one is below this is there by rounding. */
const LEAST_SHARE = 1e-7;

export function dropCures(design: Design, terms: number[]): Cure[] {
  const features = [...new Set(terms.map((term) => design.featureOfTerm[term]))].slice(0, 3);
  return features.map(drop);
}

export function constantNotices(design: Design, terms: number[]): Notice[] {
  if (terms.length === 0) return [];
  const names = listOf(terms.map((term) => quote(design.plan.terms[term].name)));
  const message = `${names} ${terms.length > 1 ? 'are' : 'is'} constant in the rows used: aliased with the intercept, with no estimate.`;
  return [{ code: 'aliased', message, cures: dropCures(design, terms) }];
}

/** `factor` is that of the intercept and then these terms. */
export function aliasNotices(design: Design, terms: number[], factor: Factor): Notice[] {
  const nameOf = (column: number): string => quote(design.plan.terms[terms[column - 1]].name);
  const aliased = range(factor.n).filter((column) => factor.isAliased(column));
  if (factor.n > design.rows.used) {
    const message =
      `There are more parameters (${formatCount(factor.n)}) than rows (${formatCount(design.rows.used)}), so ` +
      `${formatCount(aliased.length)} terms have no estimate and the rest only memorize the data. Use a penalty, or fewer features.`;
    return [{ code: 'more-terms-than-rows', message, cures: [PENALIZE, CROSS_VALIDATE] }];
  }
  const notices = aliased.slice(0, MOST_EXPLAINED).map((column) => {
    const shares = factor.dependence(column);
    const least = LEAST_SHARE * maxNorm(shares);
    const sources = range(column).filter((j) => j > 0 && Math.abs(shares[j]) > least);
    const message = `${nameOf(column)} is aliased: it follows exactly from ${listOf(sources.map(nameOf))}, so it has no estimate.`;
    return { code: 'aliased', message, cures: dropCures(design, [terms[column - 1]]) };
  });
  const more = aliased.slice(MOST_EXPLAINED).map(nameOf);
  return more.length ? [...notices, { code: 'aliased', message: `So are ${listOf(more)}.` }] : notices;
}
