// What kind each column is, and whether it makes a feature unasked.
import type { ColumnSummary } from '../../report/result';
import type { Category } from '../design/plan';
import type { Mark } from './cells';
import type { Survey } from './survey';

export interface Column extends ColumnSummary {
  index: number;
  survey: Survey;
  /** Undefined where nothing in the file tells. */
  mark?: Mark;
  /** Among codes of two capitals, NA is one of them. */
  naIsLevel: boolean;
}

export function categoryOf({ index, naIsLevel }: Column): Category {
  return { column: index, naIsLevel };
}

/** Facts that take a pass over the column, and so are asked for only when they matter. */
export interface Probes {
  /** Infinity where there are too many to count. */
  distinct(column: Column): Promise<number>;
  allDistinct(column: Column): Promise<boolean>;
}

const MOST_DEFAULT_LEVELS = 200;

const REASONS = {
  empty: 'it is empty',
  sparse: 'more than half of it is empty',
  dates: 'it holds dates',
  constant: 'it is constant',
  id: 'it is a row index or an id',
  freeText: 'it is free text',
  manyLevels: `it has more than ${MOST_DEFAULT_LEVELS} levels`,
};

const ID_NAME =
  /^(?:unnamed: ?\d+|#|no\.?|nr\.?|index|idx|row[ _.]?(?:names?|num|number|no|id)?|obs|uuid|key|(?:.*[ _.-])?id|id[ _.-].*)$/i;
const CAMEL_ID = /[a-z]I[Dd]$/;

function kindOf({ numbers, dates, words, placeholders }: Survey): Column['kind'] {
  if (numbers + dates + words === 0) return placeholders ? 'text' : 'empty';
  if (dates > numbers + words) return 'date';
  return numbers > words + dates ? 'number' : 'text';
}

async function reasonToLeaveOut(
  column: Column,
  unnamed: boolean,
  rows: number,
  probes: Probes,
): Promise<string | undefined> {
  const { kind, name, missing, survey } = column;
  const filled = rows - missing;
  if (kind === 'empty') return REASONS.empty;
  if (missing > rows / 2) return REASONS.sparse;
  if (kind === 'date') return REASONS.dates;
  const distinct = kind === 'text' ? await probes.distinct(column) : undefined;
  if (kind === 'text' ? distinct === 1 : survey.least === survey.most) return REASONS.constant;
  const namedAsId = unnamed || ID_NAME.test(name) || CAMEL_ID.test(name);
  if (namedAsId && (distinct === undefined ? await probes.allDistinct(column) : distinct >= filled)) return REASONS.id;
  if (distinct === undefined) return undefined;
  if (distinct > 2 && (distinct >= filled || (distinct > 10 && distinct > filled / 2))) return REASONS.freeText;
  return distinct > MOST_DEFAULT_LEVELS ? REASONS.manyLevels : undefined;
}

export async function describeColumn(
  facts: Pick<Column, 'index' | 'name' | 'survey' | 'mark'>,
  unnamed: boolean,
  rows: number,
  probes: Probes,
): Promise<Column> {
  const { numbers, dates, words, placeholders, nas, nonCodes } = facts.survey;
  const naIsLevel = words > numbers && nonCodes + dates === 0;
  const column: Column = { ...facts, kind: kindOf(facts.survey), naIsLevel, missing: 0 };
  // Codes like 0, 1, 2, 3+ are levels: the word is too common to be a slip.
  if (column.kind === 'number' && words >= 3 && words > numbers / 4 && (await probes.distinct(column)) <= 12) {
    column.kind = 'text';
  }
  const asText = numbers + dates + words + placeholders + (naIsLevel ? nas : 0);
  column.missing = rows - { number: numbers, date: dates, text: asText, empty: 0 }[column.kind];
  column.reason = await reasonToLeaveOut(column, unnamed, rows, probes);
  return column;
}

/** Whether it could only be a target by mistake, as notes at the end of each row would. */
export function isRemark({ kind, reason = '' }: Column): boolean {
  if (reason === REASONS.sparse) return kind === 'text';
  return [REASONS.freeText, REASONS.manyLevels, REASONS.id, REASONS.dates].includes(reason);
}
