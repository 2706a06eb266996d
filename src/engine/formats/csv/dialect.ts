// How a file is laid out, judged by its head. The scan checks it against every row.
import { goToLine } from '../../../report/cures';
import { listOf, quote } from '../../../report/format';
import type { ReadOptions } from '../../../report/options';
import { FitError, type Notice } from '../../../report/problem';
import { Heap } from '../../kernels/heap';
import type { Place } from '../../kernels/tokenizer';
import { readBytes, type Source } from '../../platform/source';
import { mayHoldCodes } from '../../table/columns';
import { addEvidence, majorityOf, type Evidence } from '../../table/evidence';
import { nameColumns, nameFinder } from '../../table/names';
import { readNumber, type Mark } from '../../table/numbers';
import { noMarkEvidence } from '../../table/survey';
import type { Expected, ExpectedColumn } from '../expected';
import { commonWidth, readHead, withoutComments, type HeadRecord } from './head';
import { countExpected, findHeader, type Header } from './header';

export interface Dialect extends Header {
  delimiter: string;
  /** What the head tells about each column's decimal mark. */
  marks: Evidence<Mark>[];
  /** For each column, what a model expects of it. */
  expectedColumns: (ExpectedColumn | undefined)[];
  /** For each column, whether even its numbers are to be kept as they are spelled. */
  verbatim: boolean[];
  /** In a file without a header: the empty lines above its first row. */
  leadingEmptyRows: number;
  bytesPerRow: number;
}

/** On a tie the earlier wins: decimal commas and spaces also occur inside fields. */
const CANDIDATES = ['\t', ';', '|', ',', ' '];

/** Above any other plausibility. */
const ONE_COLUMN = 3;

const commonWidthOf = (head: HeadRecord[]): number => (head.length ? commonWidth(withoutComments(head)) : 0);

/** A right delimiter gives rows of one width, cells that are numbers, and often a header as wide as the rows. */
function plausibility(head: HeadRecord[]): number {
  const records = withoutComments(head);
  const width = commonWidthOf(head);
  if (width < 2) {
    // One name above numbers is one column, even if their decimal commas could part them.
    const [top, ...rest] = records;
    return rest.length &&
      !/[,;\t| ]/.test(top.fields[0]) &&
      top.kinds[0] === 'word' &&
      rest.every((row) => row.kinds[0] !== 'word')
      ? ONE_COLUMN
      : 0;
  }
  const rows = records.filter((record) => record.fields.length === width);
  const numbers = rows.reduce((sum, row) => sum + row.kinds.filter((kind) => kind !== 'word').length, 0);
  const top = records.find((record) => record.fields.length >= Math.max(2, width - 1))!;
  const headed = !top.kinds.includes('number');
  return rows.length / records.length + numbers / (rows.length * width) + (headed ? 0.5 : 0);
}

function markEvidence(rows: HeadRecord[], column: number): Evidence<Mark> {
  const evidence = noMarkEvidence();
  for (const { fields, kinds, line } of rows) {
    const text = fields[column];
    const number = kinds[column] === 'number' && /[.,]/.test(text) && readNumber(text);
    if (!number) continue;
    addEvidence(evidence, number, { line, text });
    // One clear cell is a start. If another contradicts it, the scan will find that one.
    if (majorityOf(evidence)) break;
  }
  return evidence;
}

/** A guess that saves a second scan: a column of words or codes, or of ids that are too long for a double. */
function looksVerbatim(rows: HeadRecord[], column: number): boolean {
  const count = (kind: string): number => rows.filter((row) => row.kinds[column] === kind).length;
  const first = rows.at(0)?.fields[column] ?? '';
  return mayHoldCodes(count('number'), count('word')) || /^\d{17,}$/.test(first);
}

interface Candidate {
  delimiter: string;
  records: HeadRecord[];
  score: number;
}

function chooseDelimiter(
  source: Source,
  start: Place,
  delimiters: string[],
  options: ReadOptions,
  expected: Expected,
): Candidate {
  const heap = new Heap();
  let best: Candidate | undefined;
  for (const delimiter of delimiters) {
    const records = readHead(heap, source, start, delimiter, options.headerLine ?? expected.headerLine);
    // Spaces are in titles, names and text alike, so they must explain the file clearly better.
    let score = plausibility(records) * (delimiter === ' ' ? 0.9 : 1);
    // Nothing speaks for a delimiter like a header that has a model's names.
    if (records.length && expected.columns.length && options.headerLine === undefined)
      score += (ONE_COLUMN + 1) * countExpected(findHeader(records, undefined, expected).names, expected);
    // A file of one column is a CSV like any other.
    const tied = score === best?.score && delimiter === ',' && commonWidthOf(records) < 2;
    if (!best || score > best.score || tied) best = { delimiter, records, score };
  }
  return best!;
}

function matchColumns({ names, width }: Header, { columns }: Expected): Dialect['expectedColumns'] {
  const own = nameColumns(names, width);
  const find = nameFinder(own);
  const matched: Dialect['expectedColumns'] = own.map(() => undefined);
  for (const column of columns) {
    const j = find(column.name);
    if (j >= 0) matched[j] = column;
  }
  return matched;
}

export function findDialect(source: Source, options: ReadOptions, expected: Expected): Dialect {
  const opening = readBytes(source, 0, 32768).toString('latin1');
  const [skipped, sepLine, declared] = /^(?:\xef\xbb\xbf)*("?sep=([\t -~])"?[,;\t]*(?:\r\n?|\n))?/i.exec(opening)!;
  const start: Place = { offset: skipped.length, line: sepLine ? 2 : 1 };

  const given = options.delimiter ?? (declared as string | undefined);
  // One column with decimal commas reads right under a semicolon that it does not have. Its name has no comma.
  const usual = /(?:^|[\r\n])[^,\r\n]+[\r\n]/.test(opening) ? ',;' : ',';
  const candidates = [...new Set([...CANDIDATES, expected.delimiter ?? ','])];
  const present = candidates.filter((each) => usual.includes(each) || opening.includes(each));
  const { delimiter, records } = chooseDelimiter(
    source,
    start,
    given === undefined ? present : [given],
    options,
    expected,
  );
  if (records.length === 0)
    throw new FitError(
      opening.includes('"')
        ? 'The file has no rows of data, or its first quote is never closed.'
        : 'The file is empty.',
    );

  const header = findHeader(records, options.headerLine, expected);
  const rows = records.filter((record) => record.line >= header.dataStart.line);
  const bytes = rows.length ? rows.at(-1)!.next.offset - rows[0].offset : 1;
  const expectedColumns = matchColumns(header, expected);
  return {
    ...header,
    delimiter,
    marks: expectedColumns.map((_, j) => markEvidence(rows, j)),
    expectedColumns,
    verbatim: expectedColumns.map((column, j) => Boolean(column?.verbatim) || looksVerbatim(rows, j)),
    leadingEmptyRows: rows[0] === records[0] ? header.dataStart.line - start.line : 0,
    bytesPerRow: bytes / (rows.length || 1),
  };
}

export function dialectNotices({ titles, units, names }: Dialect): Notice[] {
  const notices: Notice[] = [];
  const show = (record: HeadRecord): string => quote(record.fields.filter(Boolean).join(' '));
  if (titles.length) {
    const lines = listOf(titles.map((record) => String(record.line)));
    notices.push({
      code: 'title-skipped',
      message: `Skipped the title above the ${names ? 'header' : 'data'}, on line ${lines}: ${show(titles[0])}.`,
      cures: [goToLine(titles[0].line)],
    });
  }
  if (units) {
    const message = `Skipped line ${units.line} as a row of units: ${show(units)}.`;
    notices.push({ code: 'units-skipped', message, cures: [goToLine(units.line)] });
  }
  return notices;
}
