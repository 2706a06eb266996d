// Which decimal mark each column has.
import { joinEvidence, majorityOf, type Evidence } from '../../table/evidence';
import type { Mark } from '../../table/numbers';
import type { Dialect } from './dialect';

/** Undefined where nothing tells. */
export type Marks = (Mark | undefined)[];

export function commonMark(marks: Marks): Mark {
  return marks.filter((mark) => mark === ',').length > marks.length / 2 ? ',' : '.';
}

/** By a column's own cells, else by the file's, else by those that a model was fitted on, else by custom. */
export function decideMarks(columns: Evidence<Mark>[], dialect: Dialect, modelDelimiter?: string): Marks {
  const { delimiter, width, expectedColumns } = dialect;
  const ofFile = majorityOf(columns.reduce(joinEvidence));
  return columns.map((column, j) => {
    const clear = majorityOf(column) ?? ofFile;
    if (clear) return clear;
    const ambiguous = column.ambiguous.first?.text;
    // Who parts fields by commas writes 4.125 for a decimal, unless the model's own file was written otherwise.
    if (delimiter === ',' && width > 1 && modelDelimiter !== ',' && ambiguous?.includes('.')) return '.';
    const ofModel = expectedColumns[j]?.decimal;
    if (ofModel) return ofModel;
    // Semicolons come with either mark. Elsewhere a point is the custom, but only commas between fields rule out a comma.
    const doubtful = delimiter === ';' || (delimiter !== ',' && ambiguous?.includes(','));
    return doubtful ? undefined : '.';
  });
}
