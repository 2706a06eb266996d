// Records to blocks of columns.
import { alignDigits, areDigits, longValue, pointOf, readDecimal, shapeOf, shortValue } from './decimal';
import {
  fieldEnd,
  fieldEscaped,
  fieldLineBreaks,
  fieldStart,
  fieldStatus,
  isLineEnd,
  pastLineEnd,
  readField,
  separator,
} from './fields';
import { BLOCK_CELLS, BLOCK_LINES, BLOCK_ROWS, COLUMN_BYTES, SCAN_EXTRA_FIELD, SCAN_OK } from './layout';
import { EMPTY_CELL, storeText } from './texts';

const QUOTE = 34;
const HASH = 35;

/** The start of the next record, and its line. After a fault they belong to the record at fault. */
export let position: usize = 0;
export let line: i32 = 0;
export let status: i32 = SCAN_OK;
/** The line and the column of the field at fault. */
export let faultLine: i32 = 0;
export let faultColumn: i32 = 0;
export let shortRows: i32 = 0;
export let firstShortLine: i32 = 0;

/** Bit `at` of this, counted from address 0, is set where the byte at `at` could end a field. */
let endBits: usize = 0;
let decimalsEnd: usize = 0;
let emptyFields = 0;
let lineBreaks = 0;

export function seek(at: usize, atLine: i32): void {
  position = at;
  line = atLine;
}

/** Marks the separators and line breaks ahead of the scan, so that finding one field need not wait for the last. */
export function markEnds(start: usize, end: usize, bits: usize): void {
  const separators = i8x16.splat(i8(separator));
  const feeds = i8x16.splat(10);
  const returns = i8x16.splat(13);
  endBits = bits - (start >> 3);
  for (let at = start; at < end; at += 16, bits += 2) {
    const bytes = v128.load(at);
    const breaks = v128.or(i8x16.eq(bytes, feeds), i8x16.eq(bytes, returns));
    store<u16>(bits, i8x16.bitmask(v128.or(i8x16.eq(bytes, separators), breaks)));
  }
}

/**
 * Stores a run of plain decimals, as most fields are, with no branch that depends on their digits. Returns how many,
 * and leaves decimalsEnd at the byte after the last. Exported, so that it stays a function with registers of its own.
 */
export function scanDecimals(at: usize, cell: usize, firstMark: usize, marksEnd: usize): i32 {
  const ends = endBits;
  const separatorByte = u8(separator);
  let mark = firstMark;
  do {
    const span = ctz(u32(load<u64>(ends + (at >> 3)) >> u64(at & 7)));
    let start = at;
    let length = span;
    if (load<u8>(at) == QUOTE) {
      if (span < 3 || span == 32 || load<u8>(at + span - 1) != QUOTE) break;
      start++;
      length -= 2;
    }
    const bytes = v128.load(start);
    if (length <= 16) {
      const shape = inline.always(
        shapeOf(start, length, inline.always(pointOf(bytes, length, v128.load8_splat(mark)))),
      );
      const digits = inline.always(alignDigits(bytes, shape));
      if (!inline.always(areDigits(digits))) break;
      store<f64>(cell, inline.always(shortValue(digits, shape)));
    } else {
      const shape = inline.always(shapeOf(start, 16, inline.always(pointOf(bytes, 16, v128.load8_splat(mark)))));
      const digits = inline.always(alignDigits(bytes, shape));
      if (length == 32 || !inline.always(areDigits(digits))) break;
      const value = inline.always(longValue(digits, shape, v128.load(start, 16), length - 16, 0));
      if (value != value) break;
      store<f64>(cell, value);
    }
    at += span + 1;
    cell += COLUMN_BYTES;
    if (++mark == marksEnd) break;
  } while (load<u8>(at - 1) == separatorByte);
  decimalsEnd = at - 1;
  return i32(mark - firstMark);
}

/** The general case of a field. Past the last column only empty fields may follow. */
function scanField(at: usize, cell: usize, column: i32, width: i32, marks: usize): usize {
  const end = inline.always(readField(at));
  const empty = fieldStart == fieldEnd;
  status = fieldStatus == SCAN_OK && column >= width && !empty ? SCAN_EXTRA_FIELD : fieldStatus;
  if (status != SCAN_OK) {
    faultLine = line + lineBreaks;
    faultColumn = column;
    return end;
  }
  lineBreaks += fieldLineBreaks;
  if (empty) {
    emptyFields++;
    if (column < width) store<u64>(cell, EMPTY_CELL);
    return end;
  }
  const value = readDecimal(fieldStart, fieldEnd, load<u8>(marks + column));
  if (value == value) store<f64>(cell, value);
  else storeText(cell, fieldStart, i32(fieldEnd - fieldStart), column, fieldEscaped);
  return end;
}

/**
 * Fills `block` from `row` on with the records that start before `stop`, and returns its number of rows.
 * `marks` has each column's decimal mark. `spans` gets each row's start, end and number of fields.
 */
export function scanRows(block: usize, row: i32, width: i32, marks: usize, stop: usize, spans: usize): i32 {
  status = SCAN_OK;
  while (row < BLOCK_ROWS && position < stop) {
    let at = position;
    let cell = block + BLOCK_CELLS + row * 8;
    let column = 0;
    emptyFields = 0;
    lineBreaks = 0;
    for (; ; at++) {
      const decimals = column < width ? scanDecimals(at, cell, marks + column, marks + width) : 0;
      if (decimals) {
        column += decimals;
        cell += decimals * COLUMN_BYTES;
        at = decimalsEnd;
        if (inline.always(isLineEnd(load<u8>(at)))) break;
        at++;
      }
      at = scanField(at, cell, column, width, marks);
      column++;
      cell += COLUMN_BYTES;
      if (status != SCAN_OK || inline.always(isLineEnd(load<u8>(at)))) break;
    }

    if (load<u8>(position) == HASH && (status == SCAN_EXTRA_FIELD || (status == SCAN_OK && column < width))) {
      // A line that starts with # and does not have the shape of a row is a comment.
      for (at = position; !isLineEnd(load<u8>(at));) at++;
      status = SCAN_OK;
      lineBreaks = 0;
    } else if (status != SCAN_OK) {
      break;
    } else if (emptyFields < column) {
      store<i32>(block + BLOCK_LINES + row * 4, line);
      store<usize>(spans + row * 12, position);
      store<usize>(spans + row * 12, at, 4);
      store<i32>(spans + row * 12, column, 8);
      if (column < width && !shortRows++) firstShortLine = line;
      for (; column < width; column++, cell += COLUMN_BYTES) store<u64>(cell, EMPTY_CELL);
      row++;
    }
    position = inline.always(pastLineEnd(at));
    line += lineBreaks + 1;
  }
  return row;
}

/** Writes the start, end and escape flag of the next record's first `most` fields, and returns how many it has. */
export function splitRecord(spans: usize, most: i32): i32 {
  let at = position;
  let fields = 0;
  let breaks = 1;
  for (; ; at++) {
    at = readField(at);
    status = fieldStatus;
    if (status != SCAN_OK) return 0;
    if (fields < most) {
      store<usize>(spans + fields * 12, fieldStart);
      store<usize>(spans + fields * 12, fieldEnd, 4);
      store<i32>(spans + fields * 12, i32(fieldEscaped), 8);
    }
    fields++;
    breaks += fieldLineBreaks;
    if (isLineEnd(load<u8>(at))) break;
  }
  seek(pastLineEnd(at), line + breaks);
  return fields;
}
