// All that it takes to apply a fitted model to other rows.
import * as z from 'zod/mini';
import { listOf, quote } from '../../report/format';
import { FitError } from '../../report/problem';
import { resultSchema } from '../../report/result';
import { range, type Vector } from '../algebra/matrix';
import type { Frame, Plan, Variable } from '../design/plan';
import type { Task } from '../models/task';
import type { Uncertainty } from '../stats/coefficients';
import type { Column } from '../table/columns';
import { didYouMean, findName } from '../table/names';

const index = z.int().check(z.gte(0));
const numbers = z.array(z.number());
const described = <Schema extends z.ZodMiniType>(schema: Schema, text: string): Schema =>
  schema.check(z.describe(text));

const variableSchema = z.object({
  name: described(z.string(), 'The column, matched by name.'),
  kind: z.enum(['number', 'date', 'category']),
  levels: z.optional(described(z.array(z.string()), 'The levels of a category, or the classes of a target.')),
  byValue: z.optional(described(z.boolean(), 'Whether its levels are numbers, so that 1.0 and 01 are the level 1.')),
  positive: z.optional(described(z.string(), 'The class that is set against the rest.')),
  rest: z.optional(described(z.array(z.string()), 'The classes that it is set against. Without them, any other.')),
  decimal: z.optional(described(z.enum(['.', ',']), 'The decimal mark, where a new file leaves it open.')),
  dateOrder: z.optional(z.enum(['day-first', 'month-first'])),
});

const factorSchema = z.object({
  variable: described(index, 'An index into "variables".'),
  level: z.optional(described(index, 'The factor is 1 where the variable has this level, and 0 elsewhere.')),
  power: z.optional(z.number()),
  transform: z.optional(z.enum(['log', 'sqrt'])),
});

const readingSchema = z.object({
  missing: described(z.array(z.string()), 'More spellings of a missing value. A number stands for all its spellings.'),
});

export const predictorSchema = z.object({
  model: resultSchema.shape.model,
  reading: z._default(described(readingSchema, 'How the fitted file was read.'), { missing: [] }),
  target: variableSchema,
  variables: z.array(variableSchema),
  terms: described(
    z.array(
      z.object({
        name: z.string(),
        factors: z.array(factorSchema).check(z.minLength(1)),
        centre: z.number(),
        scale: z.number(),
      }),
    ),
    'Each term is (the product of its factors − centre) × scale.',
  ),
  weights: described(z.array(numbers), 'For each output: the intercept, then the weight of each term.'),
  intervals: z.optional(
    z.object({
      rows: index,
      degreesOfFreedom: z.number().check(z.gt(0)),
      variance: described(z.number().check(z.gte(0)), 'Of the residuals.'),
      inverseFactor: described(z.array(numbers), 'The rows of L⁻¹, where L·Lᵀ is XᵀX divided by "rows".'),
    }),
  ),
});

export type Predictor = z.infer<typeof predictorSchema>;
export type NamedVariable = z.infer<typeof variableSchema>;

export function predictorOf(
  { design, frame, outputs }: Task,
  parameters: Vector,
  uncertainty?: Uncertainty,
): Predictor {
  const { model, plan, table } = design;
  const n = frame.scales.length;
  const named = (column: Column, { levels, positive }: Variable): NamedVariable => {
    if (levels) return { name: column.name, kind: 'category', levels, byValue: column.kind === 'number', positive };
    return column.kind === 'date'
      ? { name: column.name, kind: 'date', dateOrder: table.dateOrder(column) }
      : { name: column.name, kind: 'number' };
  };
  const rowsOf = (inverse: Float64Array): number[][] =>
    range(n).map((i) => Array.from(inverse.subarray(i * n, i * n + i + 1)));
  return {
    model,
    reading: { missing: table.options.missing ?? [] },
    target: named(design.target, plan.target!),
    variables: plan.variables.map((variable, i) => named(design.columns[i], variable)),
    terms: frame.terms.map((term, j) => ({
      ...plan.terms[term],
      centre: frame.centres[j + 1],
      scale: frame.scales[j + 1],
    })),
    weights: range(outputs).map((k) => Array.from(parameters.subarray(k * n, (k + 1) * n))),
    intervals:
      model === 'linear' && uncertainty
        ? {
            rows: design.rows.used,
            degreesOfFreedom: uncertainty.df,
            variance: uncertainty.variance,
            inverseFactor: rowsOf(uncertainty.factor.inverse),
          }
        : undefined,
  };
}

export function frameOf({ terms }: Predictor): Frame {
  return {
    terms: range(terms.length),
    centres: Float64Array.of(0, ...terms.map((term) => term.centre)),
    scales: Float64Array.of(1, ...terms.map((term) => term.scale)),
  };
}

export function parametersOf({ weights }: Predictor): Vector {
  return Float64Array.from(weights.flat());
}

/** The predictor's terms on the columns of another file. `names` are by column. */
export function planFor(predictor: Predictor, file: string, names: string[], withTarget: boolean): Plan {
  const needed = [...predictor.variables, ...(withTarget ? [predictor.target] : [])];
  const absent = needed.filter(({ name }) => findName(names, name) < 0).map(({ name }) => name);
  if (absent.length) {
    throw new FitError(
      `The model needs ${listOf(absent.map(quote))}, and ${file} has no such column. ${didYouMean(names.filter(Boolean), absent[0])}`,
    );
  }
  const locate = ({ name, levels, positive }: NamedVariable): Variable => {
    return { column: findName(names, name), levels, positive, naIsLevel: levels?.includes('NA') };
  };
  return {
    variables: predictor.variables.map(locate),
    terms: predictor.terms,
    target: withTarget ? locate(predictor.target) : undefined,
  };
}
