// Plain decimals to doubles, correctly rounded. What these functions decline, TypeScript reads.
import { firstLane, productError } from './exact';

const PLUS = 43;
const MINUS = 45;
const ZERO = 48;

// One entry per (length, place of the mark, sign): the shuffle that right-aligns the digits, and their divisor.
const SHAPES = memory.data(17 * 17 * 2 * 64, 64);
const DIVISOR = 16;
/** The digits after the mark, or -1 without one. */
const DECIMALS = 24;
/** The signed power of ten for when eight more digits follow, as `splitPower` gives it. */
const LONG_POWER = 32;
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
const EIGHT_DIGITS = memory.data<f64>([1e8, 1e8], 16);
/** Below this, a whole number times 10^8 is exact. */
const EXACT_HEAD = memory.data<f64>([2.3e10, 2.3e10], 16);
const TOP_26_BITS = memory.data<u64>([~u64(0x7ffffff), ~u64(0x7ffffff)], 16);
const DOUBT = memory.data<f64>([4e-23, 4e-23], 16);

function shapeAt(length: i32, point: i32, negative: i32): usize {
  return SHAPES + (((length * 17 + point) * 2 + negative) << 6);
}

/** 10^exponent as its leading 26 bits, and the rest. */
function splitPower(exponent: i32): v128 {
  const power = load<f64>(POWERS + exponent * 16);
  const leading = firstLane(v128.and(f64x2.splat(power), v128.load(TOP_26_BITS)));
  return f64x2(leading, power - leading + load<f64>(POWERS + exponent * 16, 8));
}

/** A mark past the length belongs to the next field. */
function writeShape(length: i32, mark: i32, negative: i32): void {
  const shape = shapeAt(length, mark, negative);
  const point = min(mark, length);
  v128.store(shape, i8x16.splat(-128));
  let lane = 15;
  for (let i = length - 1; i >= negative; i--) if (i != point) store<u8>(shape + lane--, i);
  // Without a digit, pick the first byte: it is none either, so the field fails the test for digits.
  if (lane == 15) store<u8>(shape, 0);
  const divisor = load<f64>(POWERS + max(length - 1 - point, 0) * 16);
  store<f64>(shape, negative ? -divisor : divisor, DIVISOR);
  store<i32>(shape, length - 1 - point, DECIMALS);
  const power = splitPower(point < length ? point - length - 7 : 0);
  v128.store(shape, negative ? f64x2.neg(power) : power, LONG_POWER);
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
    for (let point = 0; point <= 16; point++) {
      writeShape(length, point, 0);
      writeShape(length, point, 1);
    }
  }
}

/** The shape of the first `length` of the bytes from `start`. */
export function shapeOf(start: usize, bytes: v128, length: i32, marks: v128): usize {
  const point = ctz(i8x16.bitmask(i8x16.eq(bytes, marks)) | (1 << 16));
  return inline.always(shapeAt(length, point, i32(load<u8>(start) == MINUS)));
}

export function zeroed(bytes: v128): v128 {
  return i8x16.sub(bytes, v128.load(ZEROS));
}

export function alignDigits(bytes: v128, shape: usize): v128 {
  return i8x16.swizzle(inline.always(zeroed(bytes)), v128.load(shape));
}

export function areDigits(digits: v128): bool {
  return !v128.any_true(i8x16.sub_sat_u(digits, v128.load(NINES)));
}

function foursOf(digits: v128): v128 {
  return i32x4.dot_i16x8_s(i16x8.shr_u(i16x8.mul(digits, v128.load(TENS)), 8), v128.load(HUNDREDS));
}

/** The numbers that each eight digits make: the two of `a`, and then the two of `b`. */
export function eightsOf(a: v128, b: v128): v128 {
  const fours = i16x8.narrow_i32x4_u(inline.always(foursOf(a)), inline.always(foursOf(b)));
  return i32x4.dot_i16x8_s(fours, v128.load(MYRIADS));
}

function wholePair(eights: v128): v128 {
  const high = f64x2.convert_low_i32x4_s(i32x4.shuffle(eights, eights, 0, 2, 0, 2));
  const low = f64x2.convert_low_i32x4_s(i32x4.shuffle(eights, eights, 1, 3, 1, 3));
  return f64x2.add(f64x2.mul(high, v128.load(EIGHT_DIGITS)), low);
}

/** With a mark there are at most 15 digits, so only the division rounds. Without one, only the last addition does. */
export function shortPair(eights: v128, shapeA: usize, shapeB: usize): v128 {
  const divisors = v128.load64_lane(shapeB, v128.load64_zero(shapeA, DIVISOR), 1, DIVISOR);
  return f64x2.div(inline.always(wholePair(eights)), divisors);
}

/**
 * (upper + lower) · (leading + trailing), or NaN where 74 bits cannot tell which way it rounds. The first parts have 26
 * bits each and multiply exactly. What they leave is small enough to round.
 */
function scale(upper: v128, lower: v128, powerA: v128, powerB: v128): v128 {
  const leading = f64x2.shuffle(powerA, powerB, 0, 2);
  const trailing = f64x2.shuffle(powerA, powerB, 1, 3);
  const product = f64x2.mul(upper, leading);
  const rest = f64x2.add(f64x2.mul(lower, f64x2.add(leading, trailing)), f64x2.mul(upper, trailing));
  const doubt = f64x2.mul(product, v128.load(DOUBT));
  const value = f64x2.add(product, f64x2.add(rest, doubt));
  return v128.or(value, f64x2.ne(value, f64x2.add(product, f64x2.sub(rest, doubt))));
}

/** Two decimals that each go on for the eight digits in `tails`. NaN for one that takes `longValue`. */
export function longPair(heads: v128, tails: v128, shapeA: usize, shapeB: usize): v128 {
  const head = inline.always(wholePair(heads));
  const shifted = f64x2.mul(head, v128.load(EIGHT_DIGITS));
  const tail = f64x2.convert_low_i32x4_s(tails);
  const upper = v128.and(f64x2.add(shifted, tail), v128.load(TOP_26_BITS));
  const lower = f64x2.add(f64x2.sub(shifted, upper), tail);
  const values = inline.always(scale(upper, lower, v128.load(shapeA, LONG_POWER), v128.load(shapeB, LONG_POWER)));
  return v128.or(values, f64x2.ge(head, v128.load(EXACT_HEAD)));
}

function wholeNumber(eights: i64): u64 {
  return u64(u32(eights)) * 100_000_000 + u64(eights >>> 32);
}

/** A decimal whose first 16 bytes gave `head` and `shape`, with `tailLength` more digits at the start of `second`. */
function longValue(head: v128, shape: usize, second: v128, tailLength: i32, exponent: i32): f64 {
  const decimals = load<i32>(shape, DECIMALS);
  const tailShape = inline.always(shapeAt(tailLength, tailLength, 0));
  const tail = tailLength ? inline.always(alignDigits(second, tailShape)) : i8x16.splat(0);
  const eights = inline.always(eightsOf(head, tail));
  const first = inline.always(wholeNumber(i64x2.extract_lane(eights, 0)));
  const places = exponent - (decimals < 0 ? 0 : decimals + tailLength);
  if (!inline.always(areDigits(tail)) || abs(places) > LARGEST_POWER) return NaN;
  if (first >= load<u64>(SHIFTS + tailLength * 16, 8)) return NaN;
  const digits =
    first * load<u64>(SHIFTS + tailLength * 16) + inline.always(wholeNumber(i64x2.extract_lane(eights, 1)));
  const cut = u64(max(38 - i32(clz(digits)), 0));
  const upper = f64x2.splat(f64(i64(digits >> cut)) * f64(i64(1) << i64(cut)));
  const lower = f64x2.splat(f64(i64(digits & ((u64(1) << cut) - 1))));
  const power = inline.always(splitPower(places));
  return copysign(firstLane(inline.always(scale(upper, lower, power, power))), load<f64>(shape, DIVISOR));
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
  const shape = inline.always(shapeOf(start, first, headLength, i8x16.splat(mark)));
  const head = inline.always(alignDigits(first, shape));
  if (!inline.always(areDigits(head))) return NaN;
  if (start + headLength == end)
    return firstLane(inline.always(shortPair(inline.always(eightsOf(head, head)), shape, shape)));

  const exponent = start + length == end ? 0 : readExponent(start + length + 1, end);
  return longValue(head, shape, second, length - headLength, exponent);
}
