/** The columns of a model matrix: the intercept's ones, then these of a plan's terms, each as (value − centre)·scale. */
export interface Frame {
  terms: number[];
  centres: Float64Array;
  scales: Float64Array;
  /** With these, a row gets no weight if any term is further than that from its centre. */
  reaches?: Float64Array;
}

/** The frame with only these of its columns. The first is the intercept's. */
export function narrowFrame({ terms, centres, scales }: Frame, columns: number[]): Frame {
  return {
    terms: columns.slice(1).map((column) => terms[column - 1]),
    centres: Float64Array.from(columns, (column) => centres[column]),
    scales: Float64Array.from(columns, (column) => scales[column]),
  };
}

/** The terms in the file's units, neither centred nor scaled. */
export function plainFrame(terms: number[]): Frame {
  return { terms, centres: new Float64Array(terms.length + 1), scales: new Float64Array(terms.length + 1).fill(1) };
}
