// Which decimal mark each column has.
import type { Notice } from '../../../report/problem';
import { describeSpot } from '../../table/ambiguity';
import { majorityOf, type Evidence } from '../../table/evidence';
import type { Mark } from '../../table/numbers';
import type { Dialect } from './dialect';

/** Undefined where nothing tells. */
export type Marks = (Mark | undefined)[];

export function commonMark(marks: Marks): Mark {
  return marks.filter((mark) => mark === ',').length > marks.length / 2 ? ',' : '.';
}

/** What a file leaves open is settled by the file that a model was fitted on, or else by custom. */
function markInDoubt(
  ambiguous: string | undefined,
  { delimiter, width }: Dialect,
  model: { decimal?: Mark; delimiter?: string },
): Mark | undefined {
  const isLaidOutAlike = width === 1 || delimiter === model.delimiter;
  const wouldGroup = ambiguous !== undefined && !ambiguous.includes(model.decimal ?? '.');
  // A file with another separator comes from elsewhere, and the model's habits cannot make its 4.125 a thousand times that.
  if (model.decimal && (isLaidOutAlike || !wouldGroup)) return model.decimal;
  // Only commas between fields rule out a decimal comma. Semicolons come with either mark, and elsewhere a point is the custom.
  if (delimiter === ',') return '.';
  return delimiter === ';' || wouldGroup ? undefined : '.';
}

/** Each column of numbers has one vote. Among words, 3.1 is a name and has none. */
function markOfFile(columns: Evidence<Mark>[], { verbatim }: Dialect): Mark | undefined {
  const votes = columns.filter((_, j) => !verbatim[j]).map(majorityOf);
  const [points, commas] = ['.', ','].map((mark) => votes.filter((vote) => vote === mark).length);
  if (points === commas) return undefined;
  return points > commas ? '.' : ',';
}

/** By a column's own cells, or else by those of the file's other columns of numbers. */
export function decideMarks(columns: Evidence<Mark>[], dialect: Dialect, modelDelimiter?: string): Marks {
  const ofFile = markOfFile(columns, dialect);
  return columns.map((column, j) => {
    const model = { decimal: dialect.expectedColumns[j]?.decimal, delimiter: modelDelimiter };
    return majorityOf(column) ?? ofFile ?? markInDoubt(column.ambiguous.first?.text, dialect, model);
  });
}

/** For a point that counts as a thousands separator on nothing but a model's word. */
export function thousandsNotices(columns: Evidence<Mark>[], dialect: Dialect, marks: Marks): Notice[] {
  const spot = columns.find(({ ambiguous }, j) => marks[j] === ',' && ambiguous.first?.text.includes('.'))?.ambiguous
    .first;
  if (!spot || markOfFile(columns, dialect)) return [];
  const message = `The point in ${describeSpot(spot)} counts as a thousands separator, as the fitted file has decimal commas.`;
  return [{ code: 'thousands-assumed', message, cures: [{ label: 'Decimal point', change: { decimal: '.' } }] }];
}
