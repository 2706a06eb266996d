// Finds the header among titles, comments, units and data.
import { FitError } from '../../../report/problem';
import type { Place } from '../../kernels/tokenizer';
import { readDate } from '../../table/dates';
import { nameColumns, nameFinder } from '../../table/names';
import type { Expected } from '../expected';
import { commonWidth, withoutComments, type HeadRecord } from './head';

export interface Header {
  /** As written: some may be empty or repeated. Undefined for a file without a header. */
  names?: string[];
  line: number;
  width: number;
  dataStart: Place;
  /** Lines above the data that are neither the header nor comments. */
  titles: HeadRecord[];
  units?: HeadRecord;
}

const filled = (record: HeadRecord): number => record.fields.filter(Boolean).length;

/** How a record compares with the body of the table. */
class Body {
  readonly width: number;
  private readonly numeric: boolean[];
  private readonly usuallyFilled: number;

  constructor(records: HeadRecord[]) {
    const plain = withoutComments(records);
    this.width = commonWidth(plain);
    const rows = plain.filter((record) => record.fields.length === this.width);
    const sample = rows.slice(rows.length >> 1);
    this.numeric = Array.from({ length: this.width }, (_, j) => {
      const count = (kind: string): number => sample.filter((record) => record.kinds[j] === kind).length;
      return count('number') > count('word');
    });
    this.usuallyFilled = sample.map(filled).sort((a, b) => a - b)[sample.length >> 1];
  }

  get hasNumbers(): boolean {
    return this.numeric.includes(true);
  }

  /** How many cells of this kind stand in columns of numbers. A header without a name for the rows is shifted. */
  count(record: HeadRecord, kind: 'number' | 'word'): number {
    const shift = record.fields.length === this.width - 1 && !record.kinds.includes('number') ? 1 : 0;
    return record.kinds.filter((each, j) => each === kind && (this.numeric[j] || this.numeric[j + shift])).length;
  }

  isFull(record: HeadRecord): boolean {
    return filled(record) > this.usuallyFilled / 2 || (filled(record) === this.width - 1 && record.fields[0] === '');
  }

  isData(record: HeadRecord): boolean {
    const numbers = this.count(record, 'number');
    const wide = record.fields.length === this.width || (!record.comment && record.fields.length > this.width);
    return wide && this.isFull(record) && numbers > 0 && numbers >= this.count(record, 'word');
  }

  isUnits(record: HeadRecord): boolean {
    return !record.comment && this.count(record, 'number') === 0 && this.count(record, 'word') > 0;
  }
}

/** pandas names columns 0, 1, 2, and a spreadsheet may name them by year. */
function countsUp({ fields, kinds }: HeadRecord): boolean {
  const numbers = fields.filter((_, j) => kinds[j] === 'number');
  const first = Number(numbers[0]);
  const isStart = first === 0 || (first >= 1800 && first <= 2200);
  return isStart && numbers.length >= 3 && numbers.every((text, j) => text === String(first + j));
}

/** A comment that names the columns, as NumPy writes it. */
function commentAsHeader(record: HeadRecord, width: number): HeadRecord | undefined {
  const [first, ...rest] = record.fields;
  const fields = first === '#' && rest.length === width ? rest : [first.replace(/^# +(?!of\b)/, ''), ...rest];
  return fields.length === width ? { ...record, fields } : undefined;
}

function guessHeader(records: HeadRecord[], body: Body): HeadRecord | undefined {
  // "Year, 2024" above a header looks like data, so the next record must look like data too.
  const firstData = records.findIndex((record, i) => {
    const next = records.at(i + 1);
    return body.isData(record) && (!next || !body.isFull(next) || next.comment || !body.isUnits(next));
  });
  if (firstData < 0) return withoutComments(records).find((record) => body.isFull(record));

  const above = records.slice(0, firstData);
  const candidates = above.filter((r) => !r.comment && body.isFull(r) && body.count(r, 'word') > 0);
  const worded = candidates.filter((record) => body.count(record, 'number') === 0);
  const [lower, upper] = worded.length ? worded.reverse() : candidates;
  if (upper && upper.next.line === lower.line && !upper.fields[0].endsWith(':')) {
    const distinct = (record: HeadRecord): number => new Set(record.fields.filter(Boolean)).size;
    if (distinct(upper) >= distinct(lower) && upper.fields.length >= lower.fields.length) return upper;
  }
  if (lower) return lower;

  const [first, second] = records.slice(firstData);
  if (body.count(first, 'word') > 0 || (countsUp(first) && second && !countsUp(second))) return first;
  const comment = above.at(-1);
  return comment?.comment ? commentAsHeader(comment, body.width) : undefined;
}

/** Whether the first row has a date, or a word that its column has again: then it is data with a stray word. */
function resemblesRows([first, ...others]: HeadRecord[]): boolean {
  const recurs = (text: string, j: number): boolean => others.some((row) => row.fields[j] === text);
  return first.fields.some((text, j) => first.kinds[j] === 'word' && (readDate(text) !== undefined || recurs(text, j)));
}

/** How many of the expected columns a header with these fields has. */
export function countExpected(fields: string[] | undefined, { columns }: Expected): number {
  if (!fields || columns.length === 0) return 0;
  // The names that empty fields would get prove nothing.
  const written = fields.filter(Boolean);
  const find = nameFinder(nameColumns(written, written.length));
  return columns.filter(({ name }) => find(name) >= 0).length;
}

/** The guess, unless another record has more of a model's column names. */
function detectHeader(records: HeadRecord[], body: Body, expected: Expected): HeadRecord | undefined {
  const guess = guessHeader(records, body);
  let best = { header: guess, found: countExpected(guess?.fields, expected) };
  for (const record of records) {
    if (best.found === expected.columns.length) break;
    // Only a record above the data can be a header, unless numbers are names.
    if (guess && record.line > guess.line + 2 && record.line !== expected.headerLine && body.isData(record)) continue;
    const header = (record.comment && commentAsHeader(record, body.width)) || record;
    const found = countExpected(header.fields, expected);
    if (found > best.found && body.isFull(header)) best = { header, found };
  }
  // Where the model's file had no header, this one has none unless it plainly does.
  const doubtful = guess && best.found === 0 && body.count(guess, 'word') === 0;
  return expected.headerLine === 0 && doubtful ? undefined : best.header;
}

/** `headerLine` overrules the guess; 0 means that there is no header. */
export function findHeader(records: HeadRecord[], headerLine: number | undefined, expected: Expected): Header {
  const below = records.filter((record) => record.line >= (headerLine ?? 0));
  if (headerLine && below[0]?.line !== headerLine) {
    throw new FitError(`Line ${headerLine} is empty or past the end, so it cannot be the header.`, [
      { label: 'Find the header', change: { headerLine: null } },
    ]);
  }
  const body = new Body(below);
  let header = headerLine === undefined ? detectHeader(records, body, expected) : undefined;
  if (headerLine) header = (below[0].comment && commentAsHeader(below[0], body.width)) || below[0];

  const isRow = (record: HeadRecord): boolean =>
    record.fields.length >= body.width && (!record.comment || body.isData(record));
  const first = header ?? records.find((r) => isRow(r) && (body.isFull(r) || r.kinds.includes('number'))) ?? records[0];
  const titles = records.filter((record) => record.line < first.line && !record.comment);
  if (!header) return { line: 0, width: body.width, dataStart: { offset: first.offset, line: first.line }, titles };

  const rows = records.filter((record) => record.line > header.line && !record.comment);
  const units =
    body.hasNumbers && rows.length > 1 && body.isUnits(rows[0]) && !resemblesRows(rows) ? rows.shift() : undefined;
  // R leaves the column of row names out of the header. Rows that merely end in a separator are one longer too.
  const named =
    header.fields.length === body.width - 1 &&
    rows.every((row) => row.fields.length !== header.fields.length) &&
    rows.some((row) => row.fields[body.width - 1]) &&
    new Set(rows.map((row) => row.fields[0])).size === rows.length;
  const names = named ? ['', ...header.fields] : header.fields;
  return { names, line: header.line, width: names.length, dataStart: (units ?? header).next, titles, units };
}
