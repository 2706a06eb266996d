// Whether one model is a special case of another. The span of their terms decides, so x is nested in x as categories.
import { range } from '../algebra/arrays';
import type { Design } from '../design/design';
import { ModelMatrix } from '../design/model-matrix';
import { measure } from '../design/moments';
import type { Plan, Term } from '../design/plan';
import { TRAINING_ROWS } from '../design/subsets';
import { conditionedBasis } from '../estimation/basis';
import type { Parameterization } from '../estimation/parameters';

/** A term's name leaves open how its columns are read. */
function identityOf({ variables }: Plan, { factors }: Term): string {
  const parts = factors.map(({ variable, level, power, transform }) => {
    const { column, kind, levels } = variables[variable];
    return JSON.stringify([column, kind, levels?.[level!], power, transform]);
  });
  return parts.sort().join();
}

/** The indices of the plan's terms that the other plan does not have. */
function termsBeyond(plan: Plan, other: Plan): number[] {
  const known = new Set(other.terms.map((term) => identityOf(other, term)));
  return range(plan.terms.length).filter((j) => !known.has(identityOf(plan, plan.terms[j])));
}

/** How many terms are not aliased, once these of the other design are added. */
async function jointRank(design: Design, other: Design, added: number[]): Promise<number> {
  const { variables, terms, target } = design.plan;
  const moved = ({ name, factors }: Term): Term => ({
    name,
    factors: factors.map((factor) => ({ ...factor, variable: variables.length + factor.variable })),
  });
  const plan = {
    variables: [...variables, ...other.plan.variables],
    terms: [...terms, ...added.map((j) => moved(other.plan.terms[j]))],
    target,
  };
  const matrix = await ModelMatrix.bind(design.matrix.rows, plan);
  const featureOfTerm = [...design.featureOfTerm, ...added.map((j) => other.featureOfTerm[j])];
  const moments = await measure(matrix, range(plan.terms.length), TRAINING_ROWS, design.rows.used);
  return (await conditionedBasis({ ...design, plan, matrix, featureOfTerm }, moments, 0)).frame.terms.length;
}

/**
 * In either direction, for unpenalized fits on the same training rows. The earlier one may have been released. The
 * later one's rows may be bound to another plan, so it is good only for releasing afterwards.
 */
export async function areNested(earlier: Parameterization, later: Parameterization): Promise<boolean> {
  const added = termsBeyond(earlier.design.plan, later.design.plan);
  if (added.length === 0 || termsBeyond(later.design.plan, earlier.design.plan).length === 0) return true;
  const larger = Math.max(earlier.spec.frame.terms.length, later.spec.frame.terms.length);
  return (await jointRank(later.design, earlier.design, added)) <= larger;
}
