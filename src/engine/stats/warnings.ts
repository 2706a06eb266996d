// Notices about a fit that worked, but may mislead.
import { CROSS_VALIDATE, PENALIZE } from '../../report/cures';
import { listOf, quote } from '../../report/format';
import type { Notice } from '../../report/problem';
import { largestSize, range } from '../algebra/matrix';
import { dropCures } from '../design/conditioning';
import { varianceIn } from '../models/linear';
import type { Solution } from '../models/solve';
import type { Task } from '../models/task';

function namesOf({ design }: Task, terms: number[]): string {
  return listOf(
    terms.map((term) => quote(design.plan.terms[term].name)),
    10,
  );
}

/** The terms that carry a vector of parameters, the strongest first. */
function leadingTerms({ frame }: Task, parameters: Float64Array, share: number): number[] {
  const n = frame.scales.length;
  const sizes = Float64Array.from(frame.terms, (_, j) =>
    largestSize(parameters.filter((_value, at) => at % n === j + 1)),
  );
  const least = share * largestSize(sizes);
  const leading = range(n - 1).filter((j) => sizes[j] > least);
  return leading.sort((a, b) => sizes[b] - sizes[a]).map((j) => frame.terms[j]);
}

export function separationNotice(task: Task, { optimum }: Solution, refitted: boolean): Notice {
  const terms = leadingTerms(task, optimum!.step, 1e-4);
  const message =
    `The classes are separated, wholly or in part, by ${namesOf(task, terms)}: without a penalty the best estimates are infinite. ` +
    (refitted ? 'This fit uses λ = 1 instead. ' : 'Gradient descent would grow them for ever. ') +
    'If a feature gives the target away, drop it.';
  const penalty = refitted ? CROSS_VALIDATE : PENALIZE;
  return { code: 'separated', message, cures: [penalty, ...dropCures(task.design, terms.slice(0, 1))] };
}

/** A feature that is the target in disguise, or several that add up to it. */
export function leakNotices(task: Task, { parameters }: Solution, r2: number | null | undefined): Notice[] {
  const { gram, frame, design } = task;
  const last = gram.n - 1;
  if (design.model === 'multinomial' || design.rows.used <= task.size + 1 || frame.terms.length < 2) return [];
  const share = (j: number): number => (gram.high[last * gram.n + j + 1] / gram.high[0]) ** 2 / varianceIn(gram, last);
  const copies = frame.terms.filter((_, j) => share(j) > 0.9999);
  const terms = copies.length ? copies : (r2 ?? 0) > 1 - 1e-10 ? leadingTerms(task, parameters, 1e-4) : [];
  if (terms.length === 0) return [];
  const message =
    `${quote(design.target.name)} follows almost exactly from ${namesOf(task, terms)}. ` +
    'If that is not known at the time of prediction, the target leaks through it: drop it.';
  return [{ code: 'target-leak', message, cures: dropCures(design, terms) }];
}
