// Keeps each distinct text of a column once, so that TypeScript decides its meaning once.
import {
  ESCAPED,
  TEXT_BYTES,
  TEXT_CHAIN,
  TEXT_COLUMN,
  TEXT_COUNT,
  TEXT_DAY_FIRST,
  TEXT_HASH,
  TEXT_LENGTH,
  TEXT_LINE,
  TEXT_MONTH_FIRST,
  TEXT_NUMBER,
  TEXT_OLDER,
} from './layout';
import { allocate } from './memory';

export const EMPTY_CELL: u64 = 0x7ff8000000000000;

let buckets: usize = 0;
let bucketCount: u32 = 0;
let textCount: u32 = 0;
let newest: usize = 0;

/** The head of the list that TEXT_OLDER links. */
export function newestText(): usize {
  return newest;
}

/** Starts an empty table. Call it again after releasing the memory of the last one. */
export function forgetTexts(): void {
  textCount = 0;
  newest = 0;
  rehash(4096);
}

function link(text: usize): void {
  const bucket = buckets + (load<u32>(text, TEXT_HASH) & (bucketCount - 1)) * 4;
  store<usize>(text, load<usize>(bucket), TEXT_CHAIN);
  store<usize>(bucket, text);
}

function rehash(count: u32): void {
  bucketCount = count;
  buckets = allocate(count * 4);
  memory.fill(buckets, 0, count * 4);
  for (let text = newest; text; text = load<usize>(text, TEXT_OLDER)) link(text);
}

function hashOf(start: usize, length: i32, column: i32): u32 {
  let hash = u64(column);
  for (; length > 8; length -= 8, start += 8) hash = rotl((hash ^ load<u64>(start)) * 0x9e3779b97f4a7c15, 29);
  hash = (hash ^ (load<u64>(start) & (u64(-1) >> u64(64 - length * 8)))) * 0x9e3779b97f4a7c15;
  return u32(((hash ^ (hash >> 32)) * 0x9e3779b97f4a7c15) >> 32);
}

function sameBytes(a: usize, b: usize, length: i32): bool {
  for (let at = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
    if (differing) return at + ctz(differing) >= length;
  }
  return true;
}

function addText(start: usize, length: i32, column: i32, size: i32, hash: u32): usize {
  if (++textCount > bucketCount) rehash(bucketCount * 4);
  const text = allocate(TEXT_BYTES + length);
  store<f64>(text, NaN, TEXT_NUMBER);
  store<f64>(text, NaN, TEXT_DAY_FIRST);
  store<f64>(text, NaN, TEXT_MONTH_FIRST);
  store<usize>(text, newest, TEXT_OLDER);
  store<i32>(text, column, TEXT_COLUMN);
  store<i32>(text, size, TEXT_LENGTH);
  store<i32>(text, 0, TEXT_COUNT);
  store<i32>(text, 0, TEXT_LINE);
  store<u32>(text, hash, TEXT_HASH);
  memory.copy(text + TEXT_BYTES, start, length);
  link(text);
  return (newest = text);
}

/** Stores the text at `start`, which is not empty, in `cell`. */
export function storeText(cell: usize, start: usize, length: i32, column: i32, escaped: bool): void {
  const hash = hashOf(start, length, column);
  const size = escaped ? length | ESCAPED : length;
  let text = load<usize>(buckets + (hash & (bucketCount - 1)) * 4);
  for (; text; text = load<usize>(text, TEXT_CHAIN)) {
    if (load<i32>(text, TEXT_LENGTH) != size || load<i32>(text, TEXT_COLUMN) != column) continue;
    if (sameBytes(text + TEXT_BYTES, start, length)) break;
  }
  store<u64>(cell, EMPTY_CELL | u64(text ? text : addText(start, length, column, size, hash)));
}

/**
 * Writes one of the values of each cell's text, by its place in the record. A cell without that value stays the NaN that
 * it is, and a number is kept only as a number.
 */
export function convertTexts(cells: usize, rows: i32, field: usize, out: usize): void {
  for (let at = 0; at < rows * 8; at += 8) {
    const isNumber = !isNaN(load<f64>(cells + at));
    const text: usize = isNumber ? 0 : load<usize>(cells + at);
    if (text && !isNaN(load<f64>(text + field))) store<f64>(out + at, load<f64>(text + field));
    else store<u64>(out + at, isNumber && field != TEXT_NUMBER ? EMPTY_CELL : load<u64>(cells + at));
  }
}

/** Empties the cells that hold this number. */
export function blankCells(cells: usize, rows: i32, code: f64): void {
  for (let at = cells, end = cells + rows * 8; at < end; at += 8) if (load<f64>(at) == code) store<u64>(at, EMPTY_CELL);
}

export function storeEmpty(cell: usize): void {
  store<u64>(cell, EMPTY_CELL);
}
