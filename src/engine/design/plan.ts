// What the shards need to know to turn columns into terms. All of it is plain data, to cross threads.
import { LEFT_OUT } from '../kernels/layout';

export interface Category {
  column: number;
  naIsLevel: boolean;
}

/** A column in use. With levels, its value in a row is the index of that row's level. */
export interface Variable {
  column: number;
  levels?: string[];
  /** One class against the rest: 1 for this level and 0 for any other. */
  positive?: string;
  naIsLevel?: boolean;
  /** Every usable cell already is the index of its level, as in a target of 0 and 1. */
  holdsIndices?: boolean;
}

export interface TermFactor {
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
  variables: Variable[];
  terms: Term[];
  target?: Variable;
}

/** The columns of a pass: the intercept's ones, then these terms, each as (value − centre)·scale. */
export interface Frame {
  terms: number[];
  centres: Float64Array;
  scales: Float64Array;
}

/** The rows of a pass. Each row is in one group: a fold, the test rows, or none. */
export interface Rows {
  from: number;
  to: number;
  except?: number;
  /** A sample: only every so-many-th block. */
  every?: number;
}

export const TEST_GROUP = LEFT_OUT - 1;
export const ALL_ROWS: Rows = { from: 0, to: LEFT_OUT };
export const USABLE_ROWS: Rows = { from: 0, to: TEST_GROUP };
export const TRAINING_ROWS: Rows = { from: 0, to: TEST_GROUP - 1 };
export const TEST_ROWS: Rows = { from: TEST_GROUP, to: TEST_GROUP };

/** The frame with only these of its columns. The first is the intercept's. */
export function narrowFrame({ terms, centres, scales }: Frame, columns: number[]): Frame {
  return {
    terms: columns.slice(1).map((column) => terms[column - 1]),
    centres: Float64Array.from(columns, (column) => centres[column]),
    scales: Float64Array.from(columns, (column) => scales[column]),
  };
}

/** The terms as they are, neither centred nor scaled. */
export function plainFrame(terms: number[]): Frame {
  return { terms, centres: new Float64Array(terms.length + 1), scales: new Float64Array(terms.length + 1).fill(1) };
}
