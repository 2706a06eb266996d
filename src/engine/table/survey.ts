// What one shard finds in each of its columns. Each distinct text is judged once.
import type { Store } from '../kernels/store';
import type { StoredText } from '../kernels/texts';
import { normalize } from './cells';
import { readDate, type DateOrder } from './dates';
import {
  addEvidence,
  addOccurrences,
  joinEvidence,
  joinOccurrences,
  noEvidence,
  noOccurrences,
  type Evidence,
  type Occurrences,
} from './evidence';
import { isMissing, isPlaceholder, type MissingCodes } from './missing';
import { exactDecimal, readNumber, type Mark } from './numbers';

export interface Survey {
  numbers: number;
  least: number;
  most: number;
  sum: number;
  /** Those of the numbers that the scanner has left as texts. */
  numbersAsText: Occurrences;
  /** Whether one of those has more digits than a double holds. */
  hasLongNumbers: boolean;
  dates: Occurrences;
  words: Occurrences;
  /** Cells like "-" and "None". */
  placeholders: number;
  /** Cells that say NA, and words that are not two capitals as NA is. */
  nas: number;
  nonCodes: number;
  /** The currency and percent signs of the numbers, and how many numbers have one. */
  units: string[];
  withUnit: number;
  marks: Evidence<Mark>;
  dateOrders: Evidence<DateOrder>;
  notUtf8: boolean;
}

/** A double holds any decimal of this many digits. */
const EXACT_DIGITS = 15;

export const noMarkEvidence = (): Evidence<Mark> => noEvidence('.', ',');

function surveyOfNumbers(store: Store, column: number): Survey {
  const { count, least, most, sum } = store.profile(column);
  return {
    numbers: count,
    least,
    most,
    sum,
    numbersAsText: noOccurrences(),
    hasLongNumbers: false,
    dates: noOccurrences(),
    words: noOccurrences(),
    placeholders: 0,
    nas: 0,
    nonCodes: 0,
    units: [],
    withUnit: 0,
    marks: noMarkEvidence(),
    dateOrders: noEvidence('day-first', 'month-first'),
    notUtf8: false,
  };
}

export function joinSurvey(a: Survey, b: Survey): Survey {
  return {
    numbers: a.numbers + b.numbers,
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
    sum: a.sum + b.sum,
    numbersAsText: joinOccurrences(a.numbersAsText, b.numbersAsText),
    hasLongNumbers: a.hasLongNumbers || b.hasLongNumbers,
    dates: joinOccurrences(a.dates, b.dates),
    words: joinOccurrences(a.words, b.words),
    placeholders: a.placeholders + b.placeholders,
    nas: a.nas + b.nas,
    nonCodes: a.nonCodes + b.nonCodes,
    units: [...new Set([...a.units, ...b.units])].sort(),
    withUnit: a.withUnit + b.withUnit,
    marks: joinEvidence(a.marks, b.marks),
    dateOrders: joinEvidence(a.dateOrders, b.dateOrders),
    notUtf8: a.notUtf8 || b.notUtf8,
  };
}

/** The surveys of two sets of rows as those of all, column by column. */
export function joinSurveys(a: Survey[], b: Survey[]): Survey[] {
  return a.map((survey, j) => joinSurvey(survey, b[j]));
}

/** Every set of cells that a survey keeps the first of. */
export function occurrencesIn({ numbersAsText, dates, words, marks, dateOrders }: Survey): Occurrences[] {
  const votes = [marks, dateOrders].flatMap(({ only, ambiguous }) => [...Object.values<Occurrences>(only), ambiguous]);
  return [numbersAsText, dates, words, ...votes];
}

/** Adds a text to the survey of its column, and gives it its value as a number or a date. */
function judge(survey: Survey, stored: StoredText, firstLine: number, mark: Mark, missing: MissingCodes): void {
  const { count } = stored;
  const text = normalize(stored.text);
  if (missing.has(text, mark)) return;
  if (text.includes('\ufffd') && !stored.isUtf8) survey.notUtf8 = true;
  const spot = { text, line: firstLine + stored.line };

  const number = readNumber(text);
  if (number) addEvidence(survey.marks, number, spot, count);
  if (number && !Number.isNaN(number[mark])) {
    const value = number[mark];
    stored.setValue('number', value);
    survey.numbers += count;
    addOccurrences(survey.numbersAsText, spot, count);
    survey.hasLongNumbers ||= text.length > EXACT_DIGITS && exactDecimal(text, mark) !== String(value);
    survey.least = Math.min(survey.least, value);
    survey.most = Math.max(survey.most, value);
    survey.sum += count * value;
    if (number.unit) survey.withUnit += count;
    if (number.unit && !survey.units.includes(number.unit)) survey.units.push(number.unit);
    return;
  }
  const date = readDate(text);
  if (date) {
    stored.setValue('day-first', date['day-first']);
    stored.setValue('month-first', date['month-first']);
    addOccurrences(survey.dates, spot, count);
    addEvidence(survey.dateOrders, date, spot, count);
  } else if (isMissing(text)) {
    if (text === 'NA') survey.nas += count;
  } else if (isPlaceholder(text)) {
    survey.placeholders += count;
  } else {
    addOccurrences(survey.words, spot, count);
    if (!/^[A-Z]{2}$/.test(text)) survey.nonCodes += count;
  }
}

/** Surveys the columns from `first` on. `marks` has one for each of those. */
export function surveyColumns(store: Store, marks: (Mark | undefined)[], missing: MissingCodes, first = 0): Survey[] {
  const surveys = marks.map((_, j) => surveyOfNumbers(store, first + j));
  store.eachText((text) => {
    const j = text.column - first;
    // A text of rows that have been cut off is in no cell.
    if (j >= 0 && text.count > 0) judge(surveys[j], text, store.firstLine, marks[j] ?? '.', missing);
  });
  return surveys;
}
