// What kind each column is, and whether it makes a feature unasked.
import type { ColumnSummary } from '../../report/result';
import { numbersOf } from './column-cells';
import { countLevels, type LevelRule } from './levels';
import type { Mark } from './numbers';
import type { Pool } from './pool';
import type { Survey } from './survey';

const MOST_DEFAULT_LEVELS = 200;
/** Up to this many values, a column with many words among its numbers is a category. */
const MOST_CODES = 12;

/** Why a column is no feature by default. */
const REASONS = {
  empty: 'it is empty',
  sparse: 'more than half of it is empty',
  dates: 'it holds dates',
  constant: 'it is constant',
  id: 'it is a row index or an id',
  longCodes: 'it holds codes that are too long for numbers, and can only be a category',
  freeText: 'it is free text',
  manyLevels: `it has more than ${MOST_DEFAULT_LEVELS} levels`,
};

type Exclusion = keyof typeof REASONS;

/** What a format knows of a column once it has read it. */
export interface ReadColumn {
  index: number;
  name: string;
  /** The file has a header, and that leaves this column's name empty. */
  unnamed: boolean;
  survey: Survey;
  /** Undefined where nothing in the file tells. */
  mark?: Mark;
  /** For the column that comes from a target file, whose lines its survey has too. `lines` has one for each row. */
  targetFile?: { name: string; lines: number[] };
}

export interface Column extends Readonly<ReadColumn>, Readonly<ColumnSummary> {
  readonly levelRule: LevelRule;
  readonly exclusion?: Exclusion;
}

const ID_NAME =
  /^(?:unnamed: ?\d+|#|no\.?|nr\.?|index|idx|row[ _.]?(?:names?|num|number|no|id)?|obs|uuid|key|(?:.*[ _.-])?id|id[ _.-].*)$/i;
const CAMEL_ID = /[a-z]I[Dd]$/;

/** Whether words and dates are so common among a column's numbers that these may be codes, such as 0, 1, 2, 3+. */
export function mayHoldCodes(numbers: number, others: number): boolean {
  return others > 0 && others >= numbers / 4;
}

function levelRuleOf({ survey, mark = '.' }: ReadColumn, kind: Column['kind']): LevelRule {
  const naIsLevel = survey.words.count > survey.numbers && survey.nonCodes + survey.dates.count === 0;
  return { byValue: kind === 'number', mark, naIsLevel };
}

/** Infinity where there are too many to count. */
async function countDistinct(pool: Pool, column: ReadColumn, kind: Column['kind']): Promise<number> {
  return (await countLevels(pool, column.index, levelRuleOf(column, kind)))?.size ?? Infinity;
}

async function kindOf(pool: Pool, column: ReadColumn): Promise<Column['kind']> {
  const { numbers, placeholders } = column.survey;
  const [dates, words] = [column.survey.dates.count, column.survey.words.count];
  if (numbers + dates + words === 0) return placeholders ? 'text' : 'empty';
  if (dates > numbers + words) return 'date';
  if (numbers <= words + dates) return 'text';
  const tooCommonForSlips = words >= 3 && words > numbers / 4;
  return tooCommonForSlips && (await countDistinct(pool, column, 'number')) <= MOST_CODES ? 'text' : 'number';
}

function countFilled({ survey }: ReadColumn, kind: Column['kind'], { naIsLevel }: LevelRule): number {
  const { numbers, dates, words, placeholders, nas } = survey;
  if (kind === 'text') return numbers + dates.count + words.count + placeholders + (naIsLevel ? nas : 0);
  return kind === 'date' ? dates.count : numbers;
}

async function holdsNumericIds(pool: Pool, column: ReadColumn): Promise<boolean> {
  const { numbers, numbersAsText, least, most } = column.survey;
  // A measurement may be called "index" too, but it has fractions.
  if (numbersAsText.count === numbers)
    return [least, most].every(Number.isInteger) && (await countDistinct(pool, column, 'number')) >= numbers;
  const values = await numbersOf(pool, column.index);
  const rises = (): boolean => values.every((value, i) => i === 0 || value > values[i - 1]);
  if (!values.every(Number.isInteger)) return false;
  if (rises()) return true;
  values.sort();
  return rises();
}

async function exclusionOf(
  pool: Pool,
  column: ReadColumn,
  kind: Column['kind'],
  filled: number,
  rows: number,
): Promise<Exclusion | undefined> {
  const { name, survey, unnamed } = column;
  if (kind === 'empty') return 'empty';
  if (filled < rows / 2) return 'sparse';
  if (kind === 'date') return 'dates';
  const namedAsId = unnamed || ID_NAME.test(name) || CAMEL_ID.test(name);
  if (kind === 'number') {
    // Ids that are too long for a double may all round to the same one.
    if (namedAsId && filled > 1 && (await holdsNumericIds(pool, column))) return 'id';
    if (survey.least !== survey.most) return undefined;
    return survey.numbersAsText.count && (await countDistinct(pool, column, kind)) > 1 ? 'longCodes' : 'constant';
  }
  const distinct = await countDistinct(pool, column, kind);
  if (distinct === 1) return 'constant';
  if (namedAsId && distinct >= filled) return 'id';
  if (distinct > 2 && (distinct >= filled || (distinct > 10 && distinct > filled / 2))) return 'freeText';
  return distinct > MOST_DEFAULT_LEVELS ? 'manyLevels' : undefined;
}

export async function describeColumn(pool: Pool, column: ReadColumn, rows: number): Promise<Column> {
  const kind = await kindOf(pool, column);
  const levelRule = levelRuleOf(column, kind);
  const filled = countFilled(column, kind, levelRule);
  const exclusion = await exclusionOf(pool, column, kind, filled, rows);
  return { ...column, kind, levelRule, missing: rows - filled, exclusion, reason: exclusion && REASONS[exclusion] };
}

export function asId(column: Column): Column {
  return { ...column, exclusion: 'id', reason: REASONS.id };
}

/** Whether it could only be a target by mistake, as notes at the end of each row would. */
export function isRemark({ kind, exclusion }: Column): boolean {
  if (exclusion === 'sparse') return kind === 'text';
  return exclusion === 'freeText' || exclusion === 'manyLevels' || exclusion === 'id' || exclusion === 'dates';
}
