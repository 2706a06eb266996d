// Records to blocks of columns. Each cell first gets the place of its field, and then its value.
import { convertCells, placeField } from './cells';
import { addEmptyRow } from './empty-rows';
import {
  closeField,
  fieldEnd,
  fieldEscaped,
  fieldLineBreaks,
  fieldStart,
  fieldStatus,
  isLineEnd,
  nextStop,
  pastLineEnd,
  readField,
  separator,
} from './fields';
import { BLOCK_CELLS, BLOCK_LINES, BLOCK_ROWS, COLUMN_BYTES, SCAN_EXTRA_FIELD, SCAN_OK } from './layout';

const SPACE = 32;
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

/** Bit `at` of this, counted from address 0, is set where the byte at `at` is a stop. */
let stopBits: usize = 0;
let runEnd: usize = 0;
let emptyFields = 0;
let lineBreaks = 0;

export function seek(at: usize, atLine: i32): void {
  position = at;
  line = atLine;
}

/** Marks the stops ahead of the scan: the separators, and all bytes up to the quote or beyond ASCII. */
export function markStops(start: usize, end: usize, bits: usize): void {
  const separators = i8x16.splat(i8(separator));
  const plain = i8x16.splat(i8(QUOTE + 1));
  stopBits = bits - (start >> 3);
  for (let at = start; at < end; at += 16, bits += 2) {
    const bytes = v128.load(at);
    store<u16>(bits, i8x16.bitmask(v128.or(i8x16.eq(bytes, separators), i8x16.lt_s(bytes, plain))));
  }
}

/**
 * Places a run of fields that are not empty and hold no stop, as most do. Returns the cell after the last, and leaves
 * runEnd at the byte that ends it. Exported, so that it stays a function with registers of its own.
 */
export function placePlain(at: usize, cell: usize, cellsEnd: usize): usize {
  const bitmap = stopBits;
  const separatorByte = separator;
  let base = at & ~7;
  let bits = load<u64>(bitmap + (base >> 3)) & (u64(-1) << u64(at & 7));
  do {
    while (!bits) bits = load<u64>(bitmap + ((base += 64) >> 3));
    const stop = base + usize(ctz(bits));
    bits &= bits - 1;
    if (stop == at) break;
    const byte = i32(load<u8>(stop));
    inline.always(placeField(cell, at, stop, false));
    if (byte != separatorByte) {
      if (!inline.always(isLineEnd(byte))) break;
      runEnd = stop;
      return cell + COLUMN_BYTES;
    }
    at = stop + 1;
    cell += COLUMN_BYTES;
  } while (cell < cellsEnd);
  runEnd = at - 1;
  return cell;
}

/** The same for fields in quotes that hold no quote, no line break and no padding. */
export function placeQuoted(at: usize, cell: usize, cellsEnd: usize): usize {
  do {
    const close = inline.always(nextStop(at + 1, QUOTE));
    const byte = i32(load<u8>(close, 1));
    if (load<u8>(close) != QUOTE || close == at + 1 || min<i32>(load<u8>(at, 1), load<u8>(close - 1)) <= SPACE) break;
    inline.always(placeField(cell, at + 1, close, false));
    if (byte != separator) {
      if (!inline.always(isLineEnd(byte))) break;
      runEnd = close + 1;
      return cell + COLUMN_BYTES;
    }
    at = close + 2;
    cell += COLUMN_BYTES;
  } while (cell < cellsEnd && load<u8>(at) == QUOTE);
  runEnd = at - 1;
  return cell;
}

/** The general case of a field. Past the last column only empty fields may follow. */
function placeAny(at: usize, cell: usize, column: i32, width: i32): usize {
  const end = inline.always(readField(at));
  const empty = fieldStart == fieldEnd;
  status = fieldStatus == SCAN_OK && column >= width && !empty ? SCAN_EXTRA_FIELD : fieldStatus;
  if (status != SCAN_OK) {
    faultLine = line + lineBreaks;
    faultColumn = column;
    return end;
  }
  lineBreaks += fieldLineBreaks;
  emptyFields += i32(empty);
  if (column < width) inline.always(placeField(cell, fieldStart, fieldEnd, fieldEscaped));
  return end;
}

function placeRows(block: usize, row: i32, width: i32, stop: usize, spans: usize): i32 {
  status = SCAN_OK;
  while (row < BLOCK_ROWS && position < stop) {
    let at = position;
    let cell = block + BLOCK_CELLS + row * 8;
    const cellsEnd = cell + width * COLUMN_BYTES;
    let column = 0;
    emptyFields = 0;
    lineBreaks = 0;
    for (; ; at++) {
      let next = cell;
      if (column < width)
        next = load<u8>(at) == QUOTE ? placeQuoted(at, cell, cellsEnd) : placePlain(at, cell, cellsEnd);
      if (next > cell) {
        // Spaces at the end of a line part no fields.
        at = separator == SPACE ? closeField(runEnd) : runEnd;
      } else {
        at = placeAny(at, cell, column, width);
        next += COLUMN_BYTES;
      }
      column += i32((next - cell) / COLUMN_BYTES);
      cell = next;
      if (status != SCAN_OK || inline.always(isLineEnd(load<u8>(at)))) break;
    }

    if (load<u8>(position) == HASH && (status == SCAN_EXTRA_FIELD || (status == SCAN_OK && column < width))) {
      // A line that starts with # and does not have the shape of a row is a comment.
      for (at = position; !isLineEnd(load<u8>(at));) at++;
      status = SCAN_OK;
      lineBreaks = 0;
    } else if (status != SCAN_OK) {
      break;
    } else if (emptyFields == column) {
      addEmptyRow(line);
    } else {
      store<i32>(block + BLOCK_LINES + row * 4, line);
      store<usize>(spans + row * 12, position);
      store<usize>(spans + row * 12, at, 4);
      store<i32>(spans + row * 12, column, 8);
      if (column < width && !shortRows++) firstShortLine = line;
      for (; column < width; column++, cell += COLUMN_BYTES) placeField(cell, 0, 0, false);
      row++;
    }
    position = inline.always(pastLineEnd(at));
    line += lineBreaks + 1;
  }
  return row;
}

/**
 * Fills `block` from `row` on with the records that start before `stop`, and returns its number of rows.
 * `marks` has each column's decimal mark. `spans` gets each row's start, end and number of fields.
 */
export function scanRows(block: usize, row: i32, width: i32, marks: usize, stop: usize, spans: usize): i32 {
  const rows = placeRows(block, row, width, stop, spans);
  for (let column = 0; column < width; column++) {
    const cells = block + BLOCK_CELLS + column * COLUMN_BYTES;
    convertCells(cells + row * 8, cells + rows * 8, column, load<u8>(marks + column));
  }
  return rows;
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
