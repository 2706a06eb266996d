// Several models on the same rows.
import type { FitResult } from './result';

/** The F test for linear models, and the likelihood-ratio test for others. */
export interface ModelTest {
  /** How many more parameters the larger model has. */
  df: number;
  statistic: number | null;
  pValue: number | null;
}

export interface Comparison {
  models: (FitResult & { name?: string })[];
  /** Of each model against the one before. Null where no test holds. */
  tests: (ModelTest | null)[];
}

export const modelLabel = ({ name }: { name?: string }, index: number): string => name || `Model ${index + 1}`;
