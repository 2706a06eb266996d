// How the cells of a row become terms. All of it is plain data, to cross threads and to be saved with a model.
import type { DateOrder } from '../table/dates';
import type { Mark } from '../table/numbers';

/** How a column is read, in the fitted file and in any other. */
export interface Variable {
  name: string;
  kind: 'number' | 'date' | 'category';
  /** A category's value in a row is the index of that row's level. */
  levels?: string[];
  /** Whether its levels are numbers, so that 1.0 and 01 are the level 1. */
  byValue?: boolean;
  /** One class against the rest: 1 for this level, and 0 for those of `rest`, or for any other without that. */
  positive?: string;
  rest?: string[];
  /** These two settle what a new file leaves open. */
  decimal?: Mark;
  dateOrder?: DateOrder;
}

/** A variable in one file. Its `decimal` and `dateOrder` are that file's. */
export interface BoundVariable extends Variable {
  column: number;
}

export interface TermFactor {
  /** An index into the plan's variables. */
  variable: number;
  level?: number;
  power?: number;
  transform?: 'log' | 'sqrt';
}

/** The product of its factors. */
export interface Term {
  name: string;
  factors: TermFactor[];
}

export interface Plan {
  variables: BoundVariable[];
  terms: Term[];
  target?: BoundVariable;
}

/** Whether the term is simply a variable. */
export function isPlain({ factors }: Term): boolean {
  const [{ level, power, transform }] = factors;
  return factors.length === 1 && (level ?? power ?? transform) === undefined;
}

/** Whether the term is always 0 or 1. */
export function isIndicator({ factors }: Term): boolean {
  return factors.every((factor) => factor.level !== undefined);
}

export interface ColumnLevel {
  column: string;
  level: string;
}

/** The category that the term is one level of. A product has none, and nor has a category of a single level. */
function categoryOf({ variables }: Plan, { factors }: Term): Variable | undefined {
  const variable = variables[factors[0].variable];
  return factors.length === 1 && variable.levels && variable.levels.length > 1 ? variable : undefined;
}

export function levelOfTerm(plan: Plan, term: Term): ColumnLevel | undefined {
  const category = categoryOf(plan, term);
  return category && { column: category.name, level: category.levels![term.factors[0].level!] };
}

/** A category that is a feature by itself has no term for its first level. */
export function baselinesOf(plan: Plan): ColumnLevel[] {
  const categories = new Set(plan.terms.flatMap((term) => categoryOf(plan, term) ?? []));
  return [...categories].map(({ name, levels }) => ({ column: name, level: levels![0] }));
}
