// The first records of a file, split by the same tokenizer that reads the rest.
import { formatBytes, formatCount } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { SCAN_OK, SCAN_OPEN_QUOTE } from '../kernels/layout';
import type { Heap } from '../workers/heap';
import { isMissing, isPlaceholder, normalize, readNumber } from './cells';
import { Chunk, nextLineStart, textAt } from './chunks';
import type { Source } from './source';

export interface Place {
  offset: number;
  line: number;
}

export interface HeadRecord extends Place {
  fields: string[];
  kinds: ('number' | 'missing' | 'word')[];
  comment: boolean;
  next: Place;
}

// Enough to see past a long preamble, and little enough to cost a millisecond or two.
const MOST_RECORDS = 400;
const FEWEST_RECORDS = 16;
const ENOUGH_FIELDS = 1500;

function kindOf(text: string): HeadRecord['kinds'][number] {
  if (/^-?\d{1,20}(?:\.\d+)?$/.test(text) || readNumber(text)) return 'number';
  return isMissing(text) || isPlaceholder(text) ? 'missing' : 'word';
}

/** Splits the record at the tokenizer's position. */
export function splitRecord(heap: Heap): string[] {
  return heap.scoped(() => {
    const spans = heap.allocate(12 * LIMITS.columns);
    const count = heap.kernels.splitRecord(spans, LIMITS.columns);
    if (count > LIMITS.columns) {
      throw new FitError(
        `The file has ${formatCount(count)} columns, and the limit is ${formatCount(LIMITS.columns)}. ` +
          'Each row should be one observation: transpose the table, or keep fewer columns.',
      );
    }
    const { ints } = heap;
    const fields: string[] = [];
    for (let at = spans / 4; fields.length < count; at += 3)
      fields.push(textAt(heap, ints[at], ints[at + 1], !!ints[at + 2]));
    return fields;
  });
}

export function rowTooLong(line: number): FitError {
  return new FitError(
    `Line ${line} is longer than ${formatBytes(LIMITS.rowBytes)}. Is this a table with one row per line?`,
  );
}

/** The records that are not empty. `through` is a line that must be among those read. */
export function readHead(heap: Heap, source: Source, start: Place, delimiter: string, through = 0): HeadRecord[] {
  return heap.scoped(() => {
    const { kernels } = heap;
    const chunk = new Chunk(heap, source, 32768);
    const records: HeadRecord[] = [];
    let place = start;
    let base = 0;
    let counted = 0;
    let fields = 0;
    const load = (): void => {
      chunk.load(place.offset, place.line, delimiter);
      base = place.offset - chunk.address;
    };
    const enough = (): boolean => counted >= MOST_RECORDS || (counted >= FEWEST_RECORDS && fields >= ENOUGH_FIELDS);
    for (load(); place.offset < source.size && !enough();) {
      const at = place.offset - base;
      const texts = at < chunk.end ? splitRecord(heap).map(normalize) : [];
      const cutOff = at >= chunk.end || (kernels.status.value === SCAN_OPEN_QUOTE && !chunk.last);
      if (cutOff && (at > chunk.address || chunk.grow())) {
        load();
      } else if (at >= chunk.end) {
        throw rowTooLong(place.line);
      } else if (kernels.status.value !== SCAN_OK) {
        // In a title this does no harm. In the data, the scan will report it.
        place = { offset: nextLineStart(source, place.offset), line: place.line + 1 };
        counted += MOST_RECORDS / 20;
        load();
      } else {
        const next = { offset: Math.min(kernels.position.value + base, source.size), line: kernels.line.value };
        if (texts.some(Boolean)) {
          const comment = heap.bytes[at] === 35 && !isMissing(texts[0]);
          records.push({ ...place, fields: texts, kinds: texts.map(kindOf), comment, next });
          if (place.line >= through) counted += comment ? 0.1 : 1;
          if (place.line >= through && !comment) fields += texts.length;
        }
        place = next;
      }
    }
    return records;
  });
}

/** The number of fields that the body of the table has. Titles come first and are narrow, so they weigh less. */
export function commonWidth(records: HeadRecord[]): number {
  const weights = new Map<number, number>();
  records.forEach(({ fields: { length } }, i) => {
    weights.set(length, (weights.get(length) ?? 0) + (i + 5) * Math.min(length, 3));
  });
  return [...weights].reduce((best, next) => (next[1] >= best[1] ? next : best))[0];
}

export function withoutComments(records: HeadRecord[]): HeadRecord[] {
  const plain = records.filter((record) => !record.comment);
  return plain.length > 1 ? plain : records;
}
