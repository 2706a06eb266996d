// Records to blocks of columns.
import { alignDigits, areDigits, pointOf, readDecimal, shapeOf, shortValue } from './decimal';
import {
  CONTROLS,
  CR,
  fieldEnd,
  fieldEscaped,
  fieldLineBreaks,
  fieldStart,
  fieldStatus,
  isLineEnd,
  pastLineEnd,
  readField,
  separator,
  stopsIn,
} from './fields';
import { BLOCK_CELLS, BLOCK_LINES, BLOCK_ROWS, COLUMN_BYTES, SCAN_EXTRA_FIELD, SCAN_OK } from './layout';
import { EMPTY_CELL, storeText } from './texts';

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

let emptyFields = 0;
let lineBreaks = 0;

export function seek(at: usize, atLine: i32): void {
  position = at;
  line = atLine;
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
  const separatorByte = separator;
  const separators = i8x16.splat(i8(separatorByte));
  status = SCAN_OK;
  while (row < BLOCK_ROWS && position < stop) {
    let at = position;
    let cell = block + BLOCK_CELLS + row * 8;
    let column = 0;
    emptyFields = 0;
    lineBreaks = 0;
    for (; ; at++) {
      // Most fields are short bare decimals. These take no branch that depends on their digits.
      const bytes = v128.load(at);
      const length = ctz(inline.always(stopsIn(bytes, separators, v128.load(CONTROLS))) | 0x10000);
      const point = inline.always(pointOf(bytes, length, v128.load8_splat(marks + min(column, width))));
      const shape = inline.always(shapeOf(at, length, point));
      const digits = inline.always(alignDigits(bytes, shape));
      let next = i32(load<u8>(at + length));
      const ended = next == separatorByte || inline.always(isLineEnd(next));
      if (ended && column < width && inline.always(areDigits(digits))) {
        store<f64>(cell, inline.always(shortValue(digits, shape)));
        at += length;
      } else {
        at = scanField(at, cell, column, width, marks);
        next = status == SCAN_OK ? i32(load<u8>(at)) : CR;
      }
      column++;
      cell += COLUMN_BYTES;
      if (next != separatorByte && inline.always(isLineEnd(next))) break;
    }

    if (load<u8>(position) == HASH && (status == SCAN_EXTRA_FIELD || (status == SCAN_OK && column < width))) {
      // A line that starts with # and does not have the shape of a row is a comment.
      for (at = position; !isLineEnd(load<u8>(at)); ) at++;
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
