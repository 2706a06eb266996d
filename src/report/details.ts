// What the panel asks for after the first result is on screen.
import type { HistoryPoint } from './result';

export interface RowPoint {
  line: number;
  /** The value of each of the first two features. */
  x: number[];
  /** The target, or the index of its class. */
  actual: number;
  /** The prediction, or the probability of the positive class. */
  fitted: number;
  residual: number;
  /** The residual in standard deviations. */
  standardized: number;
  /** Where a normal distribution would put that. */
  expected?: number;
  cook?: number;
}

/** Predictions along one feature, or on a grid of two with the first changing fastest. */
export interface Surface {
  axes: { name: string; values: number[] }[];
  /** One for a linear model or two classes; otherwise one for each class. */
  layers: number[][];
}

export interface ClassCurves {
  roc: { falseRate: number; trueRate: number }[];
  calibration: { predicted: number; observed: number; rows: number }[];
  /** The confusion matrix at each threshold from 0 to 1, in steps of 0.01. */
  thresholds: number[][][];
}

export interface Diagnostics {
  /** A sample that keeps the extremes, where there are many rows. */
  points: RowPoint[];
  influential: RowPoint[];
  surface?: Surface;
  confusion?: number[][];
  curves?: ClassCurves;
}

export interface ParameterPaths {
  /** Every parameter's name, for choosing two. */
  names: string[];
  iterations: number[];
  /** The parameters that moved most. */
  paths: { name: string; values: number[] }[];
}

/** A cost on a grid, with the first axis changing fastest, and the way that the solver took over it. */
export interface Landscape {
  axes: Surface['axes'];
  costs: (number | null)[];
  path: (HistoryPoint & { x: number; y: number })[];
  /** With one term: the intercept and the slope at each point of the path, in the file's units. */
  lines?: [number, number][];
  /** The rows that the costs are from, if not all. */
  sampledRows?: number;
}

export interface RateTrial {
  rate: number;
  diverged: boolean;
  history: HistoryPoint[];
}

export interface RateComparison {
  trials: RateTrial[];
  best: number;
  largestStable: number;
  sampledRows?: number;
}

export interface Histogram {
  counts: number[];
  /** The range of the numbers, or the commonest levels. */
  caption: string;
}

export interface FormField {
  name: string;
  levels?: string[];
  /** A typical value. */
  example: string;
}

export type RowPrediction =
  | { reason: string }
  | {
      value: number | string;
      interval?: [number, number];
      probabilities: { label: string; value: number }[];
      /** How a typed number was read, where that may surprise. */
      remark?: string;
    };

export type TableFormat = 'markdown' | 'csv' | 'latex';

export const CODE_KINDS = {
  'python-script': { title: 'Python script that repeats the fit', language: 'python' },
  'r-script': { title: 'R script that repeats the fit', language: 'r' },
  typescript: { title: 'predict function in TypeScript', language: 'typescript' },
  python: { title: 'predict function in Python', language: 'python' },
  sql: { title: 'predict query in SQL', language: 'sql' },
} as const;

export type CodeKind = keyof typeof CODE_KINDS;

export interface MinimizeRequest {
  /** The function, or its partial derivatives with semicolons between them. */
  formula: string;
  isGradient: boolean;
  /** As typed: x=3, y=1 */
  start: string;
  learningRate: number;
  tolerance?: number;
  maxIterations?: number;
}

/** A script repeats the fit, and so needs its data. */
export function codeKindsFor(hasScripts: boolean): CodeKind[] {
  return (Object.keys(CODE_KINDS) as CodeKind[]).filter((kind) => hasScripts || !kind.endsWith('script'));
}
