// From the place of a field to its value, down one column: its cells are alike, so the branches are foreseen.
import { alignDigits, areDigits, eightsOf, longPair, readDecimal, shapeOf, shortPair, zeroed } from './decimal';
import { ESCAPED, VERBATIM } from './layout';
import { EMPTY_CELL, storeText } from './texts';

/** Until it is converted, a cell holds the start of its field and its length. */
export function placeField(cell: usize, start: usize, end: usize, escaped: bool): void {
  store<usize>(cell, start);
  store<i32>(cell, i32(end - start) | (escaped ? ESCAPED : 0), 4);
}

/** Converts decimals of up to 16 bytes, two at a time. Returns the first cell that it leaves. */
export function convertShort(cell: usize, end: usize, mark: u8): usize {
  const marks = i8x16.splat(mark);
  for (end -= 8; cell < end; cell += 16) {
    const lengthA = load<u32>(cell, 4);
    const lengthB = load<u32>(cell, 12);
    if (lengthA > 16) break;
    if (lengthB > 16) break;
    const a = load<usize>(cell);
    const b = load<usize>(cell, 8);
    const bytesA = v128.load(a);
    const bytesB = v128.load(b);
    const shapeA = inline.always(shapeOf(a, bytesA, lengthA, marks));
    const shapeB = inline.always(shapeOf(b, bytesB, lengthB, marks));
    const digitsA = inline.always(alignDigits(bytesA, shapeA));
    const digitsB = inline.always(alignDigits(bytesB, shapeB));
    if (!inline.always(areDigits(i8x16.max_u(digitsA, digitsB)))) break;
    v128.store(cell, inline.always(shortPair(inline.always(eightsOf(digitsA, digitsB)), shapeA, shapeB)));
  }
  return cell;
}

/** The same for those of 9 to 24 bytes that end in eight digits, as all 17 digits of a double do. */
export function convertLong(cell: usize, end: usize, mark: u8): usize {
  const marks = i8x16.splat(mark);
  for (end -= 8; cell < end; cell += 16) {
    const lengthA = load<u32>(cell, 4) - 8;
    const lengthB = load<u32>(cell, 12) - 8;
    if (lengthA > 16) break;
    if (lengthB > 16) break;
    const a = load<usize>(cell);
    const b = load<usize>(cell, 8);
    const bytesA = v128.load(a);
    const bytesB = v128.load(b);
    const tails = inline.always(zeroed(v128.load64_lane(b + lengthB, v128.load64_zero(a + lengthA), 1)));
    const shapeA = inline.always(shapeOf(a, bytesA, lengthA, marks));
    const shapeB = inline.always(shapeOf(b, bytesB, lengthB, marks));
    const digitsA = inline.always(alignDigits(bytesA, shapeA));
    const digitsB = inline.always(alignDigits(bytesB, shapeB));
    if (!inline.always(areDigits(i8x16.max_u(tails, i8x16.max_u(digitsA, digitsB))))) break;
    const heads = inline.always(eightsOf(digitsA, digitsB));
    const values = inline.always(longPair(heads, inline.always(eightsOf(tails, tails)), shapeA, shapeB));
    if (v128.any_true(f64x2.ne(values, values))) break;
    v128.store(cell, values);
  }
  return cell;
}

/** Any one cell. Returns whether the loops above are worth another try: texts and exponents come in runs. */
function convertOne(cell: usize, column: i32, mark: u8): bool {
  const start = load<usize>(cell);
  const size = load<i32>(cell, 4);
  if (!size) {
    store<u64>(cell, EMPTY_CELL);
    return true;
  }
  const value = inline.always(readDecimal(start, start + size, mark));
  if (value == value) store<f64>(cell, value);
  else storeText(cell, start, size & ~ESCAPED, column, size >= ESCAPED);
  return value == value && (load<u8>(start + size - 4) | 32) != 101;
}

function keepTexts(cell: usize, end: usize, column: i32): void {
  for (; cell < end; cell += 8) {
    const size = load<i32>(cell, 4);
    if (size) storeText(cell, load<usize>(cell), size & ~ESCAPED, column, size >= ESCAPED);
    else store<u64>(cell, EMPTY_CELL);
  }
}

export function convertCells(cell: usize, end: usize, column: i32, mark: u8): void {
  if (mark == VERBATIM) {
    keepTexts(cell, end, column);
    return;
  }
  while (cell < end) {
    cell = convertLong(convertShort(cell, end, mark), end, mark);
    for (let again = false; !again && cell < end; cell += 8) again = convertOne(cell, column, mark);
  }
}
