// The first records of a file, split by the same tokenizer that reads the rest.
import { formatCount } from '../../../report/format';
import { LIMITS } from '../../../report/limits';
import { FitError } from '../../../report/problem';
import type { Heap } from '../../kernels/heap';
import { Tokenizer, type Place } from '../../kernels/tokenizer';
import type { Source } from '../../platform/source';
import { normalize } from '../../table/cells';
import { isMissing, isPlaceholder } from '../../table/missing';
import { readNumber } from '../../table/numbers';
import { nextLineStart, rowTooLong } from './lines';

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
/** As how many records these count. Comments can go on for long, and a few broken quotes are enough to see. */
const COMMENT_WEIGHT = 0.1;
const BROKEN_QUOTE_WEIGHT = 20;
const CHUNK_BYTES = 32768;

function kindOf(text: string): HeadRecord['kinds'][number] {
  if (/^-?\d{1,20}(?:\.\d+)?$/.test(text) || readNumber(text)) return 'number';
  return isMissing(text) || isPlaceholder(text) ? 'missing' : 'word';
}

function nextFields(tokenizer: Tokenizer): string[] {
  const { fields, count } = tokenizer.splitRecord(LIMITS.columns);
  if (count <= LIMITS.columns) return fields.map(normalize);
  throw new FitError(
    `The file has ${formatCount(count)} columns, and the limit is ${formatCount(LIMITS.columns)}. ` +
      'Each row should be one observation: transpose the table, or keep fewer columns.',
  );
}

/** The record at `place`, where the tokenizer stands. Undefined if it has a quote that is not closed. */
function nextRecord(tokenizer: Tokenizer, place: Place): HeadRecord | undefined {
  for (;;) {
    const { isChunkUsedUp, isAtChunkStart, isAtHash } = tokenizer;
    const fields = isChunkUsedUp ? [] : nextFields(tokenizer);
    const cutOff = isChunkUsedUp || (tokenizer.status === 'open-quote' && !tokenizer.isLastChunk);
    if (cutOff && (!isAtChunkStart || tokenizer.growChunk())) {
      tokenizer.loadChunk(place);
      continue;
    }
    if (isChunkUsedUp) throw rowTooLong(place.line);
    if (tokenizer.status !== 'ok') return undefined;
    const comment = isAtHash && !isMissing(fields[0]);
    return { ...place, fields, kinds: fields.map(kindOf), comment, next: tokenizer.place };
  }
}

/** The records that are not empty. `through` is a line that must be among those read. */
export function readHead(heap: Heap, source: Source, start: Place, delimiter: string, through = 0): HeadRecord[] {
  return heap.scoped(() => {
    const tokenizer = new Tokenizer(heap, source, delimiter, CHUNK_BYTES);
    const records: HeadRecord[] = [];
    const seen = { records: 0, fields: 0 };
    const isEnough = (): boolean =>
      seen.records >= MOST_RECORDS || (seen.records >= FEWEST_RECORDS && seen.fields >= ENOUGH_FIELDS);
    let place = start;
    tokenizer.loadChunk(place);
    while (place.offset < source.size && !isEnough()) {
      const record = nextRecord(tokenizer, place);
      if (!record) {
        // In a title this does no harm. In the data, the scan will report it.
        place = { offset: nextLineStart(source, place.offset), line: place.line + 1 };
        seen.records += BROKEN_QUOTE_WEIGHT;
        tokenizer.loadChunk(place);
        continue;
      }
      place = record.next;
      if (!record.fields.some(Boolean)) continue;
      records.push(record);
      if (record.line < through) continue;
      seen.records += record.comment ? COMMENT_WEIGHT : 1;
      seen.fields += record.comment ? 0 : record.fields.length;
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
