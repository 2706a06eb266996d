// Notices about a fit that worked, but may mislead.
import { CROSS_VALIDATE, PENALIZE } from '../../report/cures';
import { listOf, quote } from '../../report/format';
import { describeModel } from '../../report/models';
import type { Notice } from '../../report/problem';
import type { Vector } from '../algebra/vector';
import { targetProducts, targetVariance } from '../design/gram';
import { dropCures } from './aliasing';
import type { Parameterization } from './parameters';
import type { Solution } from './solution';

/** A term has a part in a direction if its weight is at least this share of the largest. */
const LEAST_SHARE = 1e-4;
/** The R² from which one term is the target in disguise, and that from which several add up to it. */
const COPY_R2 = 0.9999;
const PERFECT_R2 = 1 - 1e-10;

function namesOf({ design }: Parameterization, terms: number[]): string {
  const names = terms.map((term) => quote(design.plan.terms[term].name));
  return listOf(names, 10);
}

/** The terms that carry a vector of parameters, the strongest first. */
function leadingTerms({ spec: { frame, layout } }: Parameterization, parameters: Vector): number[] {
  const byOutput = layout.split(parameters);
  const sized = frame.terms.map((term, j) => ({
    term,
    size: Math.max(...byOutput.map((each) => Math.abs(each[j + 1]))),
  }));
  sized.sort((a, b) => b.size - a.size);
  return sized.filter(({ size }) => size > LEAST_SHARE * sized[0].size).map(({ term }) => term);
}

export function separationNotice(
  parameterization: Parameterization,
  { optimum }: Solution,
  refitLambda?: number,
): Notice {
  const terms = leadingTerms(parameterization, optimum!.direction);
  const message =
    `The classes are separated, wholly or in part, by ${namesOf(parameterization, terms)}: without a penalty the best estimates are infinite. ` +
    (refitLambda ? `This fit uses λ = ${refitLambda} instead. ` : 'Gradient descent would grow them for ever. ') +
    'If a feature gives the target away, drop it.';
  const penalty = refitLambda ? CROSS_VALIDATE : PENALIZE;
  return { code: 'separated', message, cures: [penalty, ...dropCures(parameterization.design, terms.slice(0, 1))] };
}

/** A feature that is the target in disguise, or several that add up to it. */
export function leakNotices(parameterization: Parameterization, { parameters }: Solution, r2: number): Notice[] {
  const { design, basis, spec } = parameterization;
  // The indices of several classes have no order to correlate with.
  const hasOrder = describeModel(design.model).target !== 'classes';
  if (!hasOrder || design.rows.used <= spec.layout.size + 1 || basis.frame.terms.length < 2) return [];
  const covariances = targetProducts(basis.gram);
  const copies = basis.frame.terms.filter((_, j) => covariances[j + 1] ** 2 / targetVariance(basis.gram) > COPY_R2);
  const terms = copies.length === 0 && r2 > PERFECT_R2 ? leadingTerms(parameterization, parameters) : copies;
  if (terms.length === 0) return [];
  const message =
    `${quote(design.target.name)} follows almost exactly from ${namesOf(parameterization, terms)}. ` +
    'If that is not known at the time of prediction, the target leaks through it: drop it.';
  return [{ code: 'target-leak', message, cures: dropCures(design, terms) }];
}
