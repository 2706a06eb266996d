// The one result that the panel, the command line and the log render. Schemas, because model files hold it too.
import * as z from 'zod/mini';
import { MODEL_NAMES } from './models';
import type { Notice } from './problem';

const figure = z.nullable(z.number());
const extra = z.optional(figure);

const coefficient = z.object({
  term: z.string(),
  class: z.optional(z.string()),
  /** Both are there for a term that is one level of one category. */
  column: z.optional(z.string()),
  level: z.optional(z.string()),
  estimate: figure,
  standardized: figure,
  stdError: figure,
  statistic: figure,
  pValue: figure,
  ciLow: figure,
  ciHigh: figure,
  oddsRatio: extra,
  vif: extra,
  /** How large the term's values get: the size of their mean plus two standard deviations. */
  termSize: extra,
});

const metrics = z.object({
  r2: extra,
  adjustedR2: extra,
  rmse: extra,
  residualStdError: extra,
  residualDf: extra,
  fStatistic: extra,
  fPValue: extra,
  accuracy: extra,
  baselineAccuracy: extra,
  precision: extra,
  recall: extra,
  auc: extra,
  logLoss: extra,
  pseudoR2: extra,
  deviance: extra,
  nullDeviance: extra,
  logLikelihood: extra,
  aic: extra,
});

const historyPoint = z.object({
  iteration: z.number(),
  cost: z.number(),
  phase: z.enum(['gradient-descent', 'newton', 'perceptron']),
  testCost: z.optional(z.number()),
});

const convergence = z.object({
  status: z.enum(['converged', 'stopped-short', 'diverged', 'separated']),
  /** Under the solver `auto`, where `status` is that of the answer: how gradient descent itself went. */
  descent: z.optional(z.object({ status: z.enum(['converged', 'stopped-short', 'diverged']), iterations: z.number() })),
  iterations: z.number(),
  /** How many of the iterations were Newton's. */
  newtonIterations: z.number(),
  initialCost: figure,
  finalCost: figure,
  gradientNorm: figure,
  /** 0 in a saved model, which keeps no duration. */
  seconds: z.number(),
  history: z.array(historyPoint),
});

const column = z.object({
  name: z.string(),
  kind: z.enum(['number', 'text', 'date', 'empty']),
  missing: z.number(),
  /** In a result, for a column that the fit uses: the rows that have no usable value in it, as the fit reads it. */
  lost: z.optional(z.number()),
  /** Why it is no feature by default. */
  reason: z.optional(z.string()),
});

const data = z.object({
  delimiter: z.string(),
  decimal: z.enum(['.', ',']),
  encoding: z.string(),
  /** 0 where there is none. */
  headerLine: z.number(),
  rows: z.number(),
  columns: z.array(column),
  /** The last column that is no id, date or free text. Without it, the very last is the default target. */
  defaultTarget: z.optional(z.string()),
});

const crossValidation = z.object({
  folds: z.number(),
  /** The name of the error, such as "log-loss". */
  measure: z.string(),
  best: z.number(),
  oneStandardError: z.number(),
  /** From the largest λ down. `weights` are standardized, in the order of `terms`. */
  path: z.array(
    z.object({ lambda: z.number(), error: z.number(), stdError: z.number(), weights: z.array(z.number()) }),
  ),
  terms: z.array(z.string()),
});

export const resultSchema = z.object({
  file: z.string(),
  model: z.enum(MODEL_NAMES),
  target: z.string(),
  /** Of two, the second is the positive one. */
  classes: z.optional(z.array(z.string())),
  /** The classes that the positive one is set against, where they are several. */
  rest: z.optional(z.array(z.string())),
  features: z.array(z.string()),
  lambda: z.number(),
  l1Ratio: z.number(),
  rows: z.object({ read: z.number(), used: z.number(), test: z.optional(z.number()) }),
  coefficients: z.array(coefficient),
  /** The level that a category's coefficients are measured from. */
  baselines: z.optional(z.array(z.object({ column: z.string(), level: z.string() }))),
  /** Why there are no standard errors. */
  withheld: z.optional(z.string()),
  convergence,
  metrics,
  testMetrics: z.optional(metrics),
  crossValidation: z.optional(crossValidation),
  notices: z.array(z.object({ code: z.string(), message: z.string() })),
  data,
});

export type FitResult = Omit<z.infer<typeof resultSchema>, 'notices'> & { notices: Notice[] };
export type Coefficient = z.infer<typeof coefficient>;
export type Metrics = z.infer<typeof metrics>;
export type Convergence = z.infer<typeof convergence>;
export type Status = Convergence['status'];
export type HistoryPoint = z.infer<typeof historyPoint>;
export type ColumnSummary = z.infer<typeof column>;
export type DataSummary = z.infer<typeof data>;
export type CrossValidation = z.infer<typeof crossValidation>;

export interface Evaluation {
  file: string;
  rows: { read: number; used: number };
  metrics: Metrics;
  notices: Notice[];
}

export interface Minimum {
  point: Record<string, number>;
  convergence: Convergence;
  notices: Notice[];
}

/** One iteration, for the log. The parameters are those that the solver moves. */
export interface Step {
  iteration: number;
  cost: number;
  /** The largest move of a parameter. */
  step: number;
  weights: number[];
  bias: number[];
}

/** What a running fit tells. */
export interface Listener {
  stage?: (text: string) => void;
  curve?: (history: HistoryPoint[]) => void;
  step?: (step: Step) => void;
}
