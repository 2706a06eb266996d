// A predictor as a model file holds it.
import * as z from 'zod/mini';
import { MODEL_NAMES } from '../../report/models';
import type { Variable } from '../design/plan';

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
  dateOrder: z.optional(described(z.enum(['day-first', 'month-first']), 'The same for the order of dates.')),
}) satisfies z.ZodMiniType<Variable>;

const factorSchema = z.object({
  variable: described(index, 'An index into "variables".'),
  level: z.optional(described(index, 'The factor is 1 where the variable has this level, and 0 elsewhere.')),
  power: z.optional(z.number()),
  transform: z.optional(z.enum(['log', 'sqrt'])),
});

const readingSchema = z.object({
  delimiter: z.string(),
  encoding: z.string(),
  headerLine: described(index, '0 where there was no header.'),
  missing: described(z.array(z.string()), 'More spellings of a missing value. A number stands for all its spellings.'),
});

export const predictorSchema = z.object({
  model: z.enum(MODEL_NAMES),
  reading: described(readingSchema, 'How the fitted file was read. It settles what a new file leaves open.'),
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
