// How a file is laid out, judged by its head. The scan checks it against every row.
import { goToLine } from '../../report/cures';
import { listOf, quote } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import { Heap } from '../workers/heap';
import { readNumber } from './cells';
import { noEvidence, weigh, type Evidence } from './evidence';
import { commonWidth, readHead, withoutComments, type HeadRecord, type Place } from './head';
import { findHeader, type Header } from './header';
import { readBytes, type Source } from './source';

export interface Dialect extends Header {
  delimiter: string;
  /** What the head tells about each column's decimal mark. */
  marks: Evidence[];
  bytesPerRow: number;
}

/** On a tie the earlier wins: decimal commas and spaces also occur inside fields. */
const CANDIDATES = ['\t', ';', '|', ',', ' '];

/** Above any other plausibility. */
const ONE_COLUMN = 3;

/** A right delimiter gives rows of one width, cells that are numbers, and often a header as wide as the rows. */
function plausibility(head: HeadRecord[]): number {
  const records = withoutComments(head);
  const width = records.length ? commonWidth(records) : 0;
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

function markEvidence(rows: HeadRecord[], width: number): Evidence[] {
  return Array.from({ length: width }, (_, j) => {
    const evidence = noEvidence();
    for (const { fields, kinds, line } of rows) {
      const reading = kinds[j] === 'number' && /[.,]/.test(fields[j]) && readNumber(fields[j]);
      if (reading) weigh(evidence, reading['.'], reading[','], { line, text: fields[j] });
      // One clear cell is a start. If another contradicts it, the scan will find that one.
      if (evidence.first + evidence.second > 0) break;
    }
    return evidence;
  });
}

export function findDialect(source: Source, options: ReadOptions): Dialect {
  const opening = readBytes(source, 0, 32768).toString('latin1');
  const [skipped, sepLine, declared] = /^(?:\xef\xbb\xbf)*("?sep=([\t -~])"?[,;\t]*(?:\r\n?|\n))?/i.exec(opening)!;
  const start: Place = { offset: skipped.length, line: sepLine ? 2 : 1 };

  const heap = new Heap();
  const given = options.delimiter ?? (declared as string | undefined);
  // One column with decimal commas reads right under a semicolon that it does not have. Its name has no comma.
  const usual = /(?:^|[\r\n])[^,\r\n]+[\r\n]/.test(opening) ? ',;' : ',';
  const present = CANDIDATES.filter((each) => usual.includes(each) || opening.includes(each));
  let best: { delimiter: string; records: HeadRecord[]; score: number } | undefined;
  for (const delimiter of given === undefined ? present : [given]) {
    const records = readHead(heap, source, start, delimiter, options.headerLine);
    // Spaces are in titles, names and text alike, so they must explain the file clearly better.
    const score = plausibility(records) * (delimiter === ' ' ? 0.9 : 1);
    // A file of one column is a CSV like any other.
    const tied = score === best?.score && delimiter === ',' && (score === 0 || score === ONE_COLUMN);
    if (!best || score > best.score || tied) best = { delimiter, records, score };
  }
  const { delimiter, records } = best!;
  if (records.length === 0)
    throw new FitError(
      opening.includes('"')
        ? 'The file has no rows of data, or its first quote is never closed.'
        : 'The file is empty.',
    );

  const header = findHeader(records, options.headerLine);
  const rows = records.filter((record) => record.line >= header.dataStart.line);
  const bytes = rows.length ? rows.at(-1)!.next.offset - rows[0].offset : 1;
  return { ...header, delimiter, marks: markEvidence(rows, header.width), bytesPerRow: bytes / (rows.length || 1) };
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
