// Plain decimals to doubles, correctly rounded. What these functions decline, TypeScript reads.
import { firstLane, productError } from './exact';

const PLUS = 43;
const MINUS = 45;
const ZERO = 48;

// One entry per (length, place of the mark, sign): the shuffle that right-aligns the digits, and their divisor.
const SHAPES = memory.data(17 * 17 * 2 * 32, 32);
const DIVISOR = 16;
/** The digits after the mark, or -1 without one. */
const DECIMALS = 24;
// For each count of digits to append: 10^count, and the least number that they would carry past 64 bits.
const SHIFTS = memory.data(17 * 16, 16);
// 10^e as a pair of doubles, for e within ±LARGEST_POWER.
const LARGEST_POWER = 270;
const POWERS = memory.data((2 * LARGEST_POWER + 1) * 16, 16) + LARGEST_POWER * 16;
// Constants in memory: V8 would rebuild a SIMD literal from scalars at each use.
const ZEROS = memory.data<u32>([0x30303030, 0x30303030, 0x30303030, 0x30303030], 16);
const NINES = memory.data<u32>([0x09090909, 0x09090909, 0x09090909, 0x09090909], 16);
const TENS = memory.data<u16>([2561, 2561, 2561, 2561, 2561, 2561, 2561, 2561], 16);
const HUNDREDS = memory.data<u16>([100, 1, 100, 1, 100, 1, 100, 1], 16);
const MYRIADS = memory.data<u16>([10000, 1, 10000, 1, 10000, 1, 10000, 1], 16);

function shapeAt(length: i32, point: i32, negative: i32): usize {
  return SHAPES + (((length * 17 + point) * 2 + negative) << 5);
}

function writeShape(length: i32, point: i32, negative: i32): void {
  const shape = shapeAt(length, point, negative);
  v128.store(shape, i8x16.splat(-128));
  let lane = 15;
  for (let i = length - 1; i >= negative; i--) if (i != point) store<u8>(shape + lane--, i);
  // Without a digit, pick the first byte: it is none either, so the field fails the test for digits.
  if (lane == 15) store<u8>(shape, 0);
  const divisor = load<f64>(POWERS + max(length - 1 - point, 0) * 16);
  store<f64>(shape, negative ? -divisor : divisor, DIVISOR);
  store<i32>(shape, length - 1 - point, DECIMALS);
}

function writePower(exponent: i32, high: f64, low: f64): void {
  const sum = high + low;
  store<f64>(POWERS + exponent * 16, sum);
  store<f64>(POWERS + exponent * 16, low - (sum - high), 8);
}

function roundingOf(a: f64, b: f64): f64 {
  return firstLane(inline.always(productError(f64x2.splat(a), f64x2.splat(b), f64x2.splat(a * b))));
}

export function prepareDecimals(): void {
  writePower(0, 1, 0);
  for (let e = 0; e < LARGEST_POWER; e++) {
    const up = load<f64>(POWERS + e * 16);
    writePower(e + 1, up * 10, roundingOf(up, 10) + load<f64>(POWERS + e * 16, 8) * 10);
    const down = load<f64>(POWERS - e * 16);
    const tenth = down / 10;
    writePower(-e - 1, tenth, (down - tenth * 10 - roundingOf(tenth, 10) + load<f64>(POWERS - e * 16, 8)) / 10);
  }
  for (let length = 0, shift: u64 = 1; length <= 16; length++, shift *= 10) {
    store<u64>(SHIFTS + length * 16, shift);
    store<u64>(SHIFTS + length * 16, u64.MAX_VALUE / shift, 8);
    for (let point = 0; point <= length; point++) {
      writeShape(length, point, 0);
      writeShape(length, point, 1);
    }
  }
}

/** Where the decimal mark is among the first `length` bytes, or `length`. */
export function pointOf(bytes: v128, length: i32, marks: v128): i32 {
  return ctz(i8x16.bitmask(i8x16.eq(bytes, marks)) | (1 << length));
}

export function shapeOf(start: usize, length: i32, point: i32): usize {
  return inline.always(shapeAt(length, point, i32(load<u8>(start) == MINUS)));
}

export function alignDigits(bytes: v128, shape: usize): v128 {
  return i8x16.swizzle(i8x16.sub(bytes, v128.load(ZEROS)), v128.load(shape));
}

export function areDigits(digits: v128): bool {
  return !v128.any_true(i8x16.sub_sat_u(digits, v128.load(NINES)));
}

export function wholeNumber(digits: v128): i64 {
  const pairs = i16x8.shr_u(i16x8.mul(digits, v128.load(TENS)), 8);
  const fours = i32x4.dot_i16x8_s(pairs, v128.load(HUNDREDS));
  const eights = i64x2.extract_lane(i32x4.dot_i16x8_s(i16x8.narrow_i32x4_u(fours, fours), v128.load(MYRIADS)), 0);
  return i64(u32(eights)) * 100_000_000 + (eights >>> 32);
}

/** With a mark there are at most 15 digits, so both operands are exact and the division rounds once. */
export function shortValue(digits: v128, shape: usize): f64 {
  return f64(inline.always(wholeNumber(digits))) / load<f64>(shape, DIVISOR);
}

/** digits · 10^exponent, or NaN where 75 bits cannot tell which way it rounds. */
function scale(digits: u64, exponent: i32): f64 {
  // Cut to 26 bits each, the leading parts multiply exactly. What they leave is small enough to round.
  const cut = u64(max(38 - i32(clz(digits)), 0));
  const upper = f64(i64(digits >> cut)) * f64(i64(1) << i64(cut));
  const lower = f64(i64(digits & ((u64(1) << cut) - 1)));
  const power = load<f64>(POWERS + exponent * 16);
  const leading = reinterpret<f64>(load<u64>(POWERS + exponent * 16) & ~u64(0x7ffffff));
  const product = upper * leading;
  const rest = lower * power + upper * (power - leading + load<f64>(POWERS + exponent * 16, 8));
  const doubt = product * 3e-23;
  const value = product + (rest + doubt);
  return value == product + (rest - doubt) ? value : NaN;
}

/** A decimal whose first 16 bytes gave `head` and `shape`, with `tailLength` more digits at the start of `second`. */
export function longValue(head: v128, shape: usize, second: v128, tailLength: i32, exponent: i32): f64 {
  const decimals = load<i32>(shape, DECIMALS);
  const tailShape = inline.always(shapeAt(tailLength, tailLength, 0));
  const tail = tailLength ? inline.always(alignDigits(second, tailShape)) : i8x16.splat(0);
  const digits = u64(inline.always(wholeNumber(head)));
  if (!inline.always(areDigits(tail))) return NaN;
  if (digits >= load<u64>(SHIFTS + tailLength * 16, 8)) return NaN;
  const all = digits * load<u64>(SHIFTS + tailLength * 16) + u64(inline.always(wholeNumber(tail)));
  const power = exponent - (decimals < 0 ? 0 : decimals + tailLength);
  if (abs(power) > LARGEST_POWER) return NaN;
  return copysign(inline.always(scale(all, power)), load<f64>(shape, DIVISOR));
}

const NO_EXPONENT = 1 << 20;

function readExponent(start: usize, end: usize): i32 {
  const sign = load<u8>(start);
  if (sign == MINUS || sign == PLUS) start++;
  if (start >= end || end - start > 3) return NO_EXPONENT;
  let exponent = 0;
  for (; start < end; start++) {
    const digit = u32(load<u8>(start)) - ZERO;
    if (digit > 9) return NO_EXPONENT;
    exponent = exponent * 10 + digit;
  }
  return sign == MINUS ? -exponent : exponent;
}

function lettersE(bytes: v128): i64 {
  return i64(i8x16.bitmask(i8x16.eq(v128.or(bytes, i8x16.splat(32)), i8x16.splat(101))));
}

/** A decimal of up to 19 digits, with any sign and exponent. NaN for everything else. */
export function readDecimal(start: usize, end: usize, mark: u8): f64 {
  if (load<u8>(start) == PLUS && load<u8>(start + 1) != MINUS) start++;
  if (i32(load<u8>(start)) > ZERO + 9 || end - start > 32) return NaN;
  const first = v128.load(start);
  const second = v128.load(start, 16);
  const letters = inline.always(lettersE(first)) | (inline.always(lettersE(second)) << 16);
  const length = i32(ctz(letters | (i64(1) << i64(end - start))));

  const headLength = min(length, 16);
  const point = inline.always(pointOf(first, headLength, i8x16.splat(mark)));
  const shape = inline.always(shapeOf(start, headLength, point));
  const head = inline.always(alignDigits(first, shape));
  if (!inline.always(areDigits(head))) return NaN;
  if (start + headLength == end) return inline.always(shortValue(head, shape));

  const exponent = start + length == end ? 0 : readExponent(start + length + 1, end);
  return longValue(head, shape, second, length - headLength, exponent);
}
