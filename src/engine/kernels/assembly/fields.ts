// The one tokenizer: where a field starts and ends, by RFC 4180. The bytes always end in a line break.
import { SCAN_BROKEN_QUOTE, SCAN_OK, SCAN_OPEN_QUOTE } from './layout';

const LF = 10;
const CR = 13;
const TAB = 9;
const SPACE = 32;
const QUOTE = 34;
const CONTROLS = memory.data<u32>([0x0d0d0d0d, 0x0d0d0d0d, 0x0d0d0d0d, 0x0d0d0d0d], 16);

/** A space stands for any run of spaces and tabs. */
export let separator: i32 = 44;
let limit: usize = 0;

// What readField found.
export let fieldStart: usize = 0;
export let fieldEnd: usize = 0;
export let fieldEscaped: bool = false;
export let fieldLineBreaks: i32 = 0;
export let fieldStatus: i32 = SCAN_OK;

export function setText(end: usize, separatorByte: i32): void {
  limit = end;
  separator = separatorByte;
}

export function isLineEnd(byte: i32): bool {
  return byte == LF || byte == CR;
}

/** The start of the next line, from a line break. */
export function pastLineEnd(at: usize): usize {
  return at + 1 + usize(load<u16>(at) == (CR | (LF << 8)) && at + 1 < limit);
}

/** A bit for each byte that is the wanted one or a control character up to CR. */
function stopsIn(bytes: v128, wanted: v128, controls: v128): i32 {
  return i8x16.bitmask(v128.or(i8x16.eq(bytes, wanted), i8x16.eq(i8x16.min_u(bytes, controls), bytes)));
}

/** The next byte that is the wanted one or a control character up to CR. */
export function nextStop(at: usize, wanted: i32): usize {
  let stops = 0;
  for (; !stops; at += 16) stops = inline.always(stopsIn(v128.load(at), i8x16.splat(i8(wanted)), v128.load(CONTROLS)));
  return at - 16 + ctz(stops);
}

function isPadding(byte: i32): bool {
  return byte == SPACE || (byte == TAB && separator != TAB);
}

function endsField(byte: i32): bool {
  return byte == separator || inline.always(isLineEnd(byte)) || (byte == TAB && separator == SPACE);
}

/** The separator or line break after the padding at `at`, or 0 if other text comes first. */
export function closeField(at: usize): usize {
  const start = at;
  while (inline.always(isPadding(load<u8>(at)))) at++;
  if (inline.always(endsField(load<u8>(at)))) return at;
  return separator == SPACE && at > start ? at - 1 : 0;
}

function readQuoted(opening: usize): usize {
  for (let at = opening + 1; at < limit; at++) {
    at = inline.always(nextStop(at, QUOTE));
    const byte = load<u8>(at);
    if (byte != QUOTE) {
      if (byte == LF || (byte == CR && load<u8>(at + 1) != LF)) fieldLineBreaks++;
    } else if (load<u8>(at + 1) == QUOTE) {
      fieldEscaped = true;
      at++;
    } else {
      fieldStart = opening + 1;
      fieldEnd = at;
      const end = inline.always(closeField(at + 1));
      // Text after the quote: within one line the quotes are mere characters; across lines one went missing.
      if (end || !fieldLineBreaks) return end;
      fieldStatus = SCAN_BROKEN_QUOTE;
      return at;
    }
  }
  fieldStatus = SCAN_OPEN_QUOTE;
  return limit;
}

function readBare(start: usize): usize {
  let at = inline.always(nextStop(start, separator));
  while (!inline.always(endsField(load<u8>(at)))) at = nextStop(at + 1, separator);
  fieldStart = start;
  fieldEnd = at;
  fieldEscaped = false;
  return separator == SPACE ? closeField(at) : at;
}

/** Reads the field at `at`, without its quotes and padding, and returns the place of the byte that ends it. */
export function readField(at: usize): usize {
  fieldEscaped = false;
  fieldLineBreaks = 0;
  fieldStatus = SCAN_OK;
  while (inline.always(isPadding(load<u8>(at)))) at++;
  let end = load<u8>(at) == QUOTE ? readQuoted(at) : 0;
  if (!end) end = readBare(at);
  if (fieldStatus != SCAN_OK) return end;
  while (fieldStart < fieldEnd && load<u8>(fieldStart) == SPACE) fieldStart++;
  while (fieldStart < fieldEnd && inline.always(isPadding(load<u8>(fieldEnd - 1)))) fieldEnd--;
  return end;
}
