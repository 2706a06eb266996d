// What one shard finds in each of its columns. Each distinct text is judged once.
import { isUtf8 } from 'node:buffer';
import { ESCAPED, TEXT_BYTES, TEXT_COUNT, TEXT_LENGTH, TEXT_LINE, TEXT_VALUE } from '../kernels/layout';
import { isMissing, isPlaceholder, readNumber, type Mark } from './cells';
import { readDate, type DateOrder } from './dates';
import { earlier, joinEvidence, noEvidence, weigh, type Evidence, type Spot } from './evidence';
import { cellsOf, type Store } from './store';

export interface Survey {
  numbers: number;
  least: number;
  most: number;
  sum: number;
  /** Whether some of the numbers are still texts. */
  convertible: boolean;
  dates: number;
  words: number;
  firstWord?: Spot;
  /** Cells like "-" and "None". */
  placeholders: number;
  /** Cells that say NA, and words that are not two capitals as NA is. */
  nas: number;
  nonCodes: number;
  /** The currency and percent signs of the numbers, and how many numbers have one. */
  units: string[];
  withUnit: number;
  marks: Evidence;
  dateOrder: Evidence;
  notUtf8: boolean;
}

export interface SurveyJob {
  marks: (Mark | undefined)[];
  /** The user's own spellings of a missing value. */
  missing: string[];
}

function blankSurvey(): Survey {
  return {
    numbers: 0,
    least: Infinity,
    most: -Infinity,
    sum: 0,
    convertible: false,
    dates: 0,
    words: 0,
    placeholders: 0,
    nas: 0,
    nonCodes: 0,
    units: [],
    withUnit: 0,
    marks: noEvidence(),
    dateOrder: noEvidence(),
    notUtf8: false,
  };
}

function joinColumn(a: Survey, b: Survey): Survey {
  return {
    numbers: a.numbers + b.numbers,
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
    sum: a.sum + b.sum,
    convertible: a.convertible || b.convertible,
    dates: a.dates + b.dates,
    words: a.words + b.words,
    firstWord: earlier(a.firstWord, b.firstWord),
    placeholders: a.placeholders + b.placeholders,
    nas: a.nas + b.nas,
    nonCodes: a.nonCodes + b.nonCodes,
    units: [...new Set([...a.units, ...b.units])].sort(),
    withUnit: a.withUnit + b.withUnit,
    marks: joinEvidence(a.marks, b.marks),
    dateOrder: joinEvidence(a.dateOrder, b.dateOrder),
    notUtf8: a.notUtf8 || b.notUtf8,
  };
}

/** The surveys of two sets of rows as those of all, column by column. */
export function joinSurveys(a: Survey[], b: Survey[]): Survey[] {
  return a.map((survey, j) => joinColumn(survey, b[j]));
}

/** Codes like -999, which the user has named as missing, become empty cells. */
function blankCodes(store: Store, codes: number[]): void {
  const { doubles, ints } = store.heap;
  store.eachBlock((block) => {
    for (let column = 0; column < store.width; column++) {
      for (let at = cellsOf(block, column) / 8, end = at + block.rows; at < end; at++) {
        if (codes.includes(doubles[at])) ints.set([0, 0x7ff80000], 2 * at);
      }
    }
  });
  store.forgetProfiles();
}

/** Adds a text to the survey of its column, and returns its value if it is a number. */
function judge(survey: Survey, spot: Spot, count: number, mark: Mark, codes: number[]): number {
  const { text } = spot;
  const reading = readNumber(text);
  if (reading) weigh(survey.marks, reading['.'], reading[','], spot, count);
  const value = reading?.[mark] ?? NaN;
  if (codes.includes(value)) return NaN;
  if (reading && !Number.isNaN(value)) {
    survey.numbers += count;
    survey.convertible = true;
    survey.least = Math.min(survey.least, value);
    survey.most = Math.max(survey.most, value);
    survey.sum += count * value;
    if (reading.unit) survey.withUnit += count;
    if (reading.unit && !survey.units.includes(reading.unit)) survey.units.push(reading.unit);
    return value;
  }
  const date = readDate(text);
  if (date) {
    survey.dates += count;
    weigh(survey.dateOrder, date['day-first'], date['month-first'], spot, count);
  } else if (isMissing(text)) {
    if (text === 'NA') survey.nas += count;
  } else if (isPlaceholder(text)) {
    survey.placeholders += count;
  } else {
    survey.words += count;
    if (!/^[A-Z]{2}$/.test(text)) survey.nonCodes += count;
    survey.firstWord = earlier(survey.firstWord, spot);
  }
  return NaN;
}

export function surveyColumns(store: Store, { marks, missing }: SurveyJob): Survey[] {
  const { heap } = store;
  const codes = missing.map((text) => readNumber(text)?.['.'] ?? NaN).filter(Number.isFinite);
  if (codes.length) blankCodes(store, codes);
  const surveys = Array.from({ length: store.width }, (_, j): Survey => {
    const [numbers, least, most, sum] = store.profile(j);
    return Object.assign(blankSurvey(), { numbers, least, most, sum });
  });
  const { ints, doubles } = heap;
  store.eachText((record, column) => {
    const count = ints[(record + TEXT_COUNT) / 4];
    const text = store.text(record);
    if (count === 0 || missing.includes(text)) return;
    if (text.includes('\ufffd')) {
      const start = record + TEXT_BYTES;
      surveys[column].notUtf8 ||= !isUtf8(
        heap.bytes.subarray(start, start + (ints[(record + TEXT_LENGTH) / 4] & ~ESCAPED)),
      );
    }
    const spot = { text, line: store.firstLine + ints[(record + TEXT_LINE) / 4] };
    doubles[(record + TEXT_VALUE) / 8] = judge(surveys[column], spot, count, marks[column] ?? '.', codes);
  });
  return surveys;
}

/** Turns the texts that the survey read as numbers into numbers. With an order, it turns dates into days. */
export function convertColumn(store: Store, column: number, order?: DateOrder): void {
  const { doubles, kernels } = store.heap;
  if (order) {
    store.eachText((record, owner) => {
      if (owner === column) doubles[(record + TEXT_VALUE) / 8] = readDate(store.text(record))?.[order] ?? NaN;
    });
  }
  store.eachBlock((block) => block.allNumbers || kernels.convertTexts(cellsOf(block, column), block.rows));
}
