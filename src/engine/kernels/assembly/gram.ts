// Gram matrices of centred, scaled and weighted columns. Only the lower triangle is written.
import { productError, sumError } from './exact';
import { COLUMN_BYTES } from './layout';

/** Writes (x − centre) · scale · weight for each column into `panel`. */
export function pack(
  columns: usize,
  centres: usize,
  scales: usize,
  n: i32,
  weights: usize,
  rows: i32,
  panel: usize,
): void {
  for (let j = 0; j < n; j++, panel += COLUMN_BYTES) {
    const column = load<usize>(columns + j * 4);
    const centre = v128.load64_splat(centres + j * 8);
    const scale = v128.load64_splat(scales + j * 8);
    for (let at = 0; at < rows * 8; at += 16) {
      const value = f64x2.mul(f64x2.sub(v128.load(column + at), centre), scale);
      v128.store(panel + at, f64x2.mul(value, v128.load(weights + at)));
    }
  }
}

/** Adds the sum of each vector's lanes to two neighbouring entries. */
function addRow(out: usize, a: v128, b: v128): void {
  v128.store(out, f64x2.add(v128.load(out), f64x2.add(f64x2.shuffle(a, b, 0, 2), f64x2.shuffle(a, b, 1, 3))));
}

/** One instruction, and one rounding, in the build for runtimes that have relaxed SIMD. */
function multiplyAdd(a: v128, b: v128, sum: v128): v128 {
  return ASC_FEATURE_RELAXED_SIMD ? f64x2.relaxed_madd(a, b, sum) : f64x2.add(sum, f64x2.mul(a, b));
}

/** Four columns by two: the largest tile that V8 keeps in the registers of x64. */
function addTile(left: usize, right: usize, rows: i32, out: usize, rowBytes: usize): void {
  const zero = f64x2.splat(0);
  // prettier-ignore
  let s00 = zero, s01 = zero, s10 = zero, s11 = zero, s20 = zero, s21 = zero, s30 = zero, s31 = zero;
  const end = left + rows * 8;
  do {
    const b0 = v128.load(right);
    const b1 = v128.load(right, COLUMN_BYTES);
    const a0 = v128.load(left);
    s00 = inline.always(multiplyAdd(a0, b0, s00));
    s01 = inline.always(multiplyAdd(a0, b1, s01));
    const a1 = v128.load(left, COLUMN_BYTES);
    s10 = inline.always(multiplyAdd(a1, b0, s10));
    s11 = inline.always(multiplyAdd(a1, b1, s11));
    const a2 = v128.load(left, 2 * COLUMN_BYTES);
    s20 = inline.always(multiplyAdd(a2, b0, s20));
    s21 = inline.always(multiplyAdd(a2, b1, s21));
    const a3 = v128.load(left, 3 * COLUMN_BYTES);
    s30 = inline.always(multiplyAdd(a3, b0, s30));
    s31 = inline.always(multiplyAdd(a3, b1, s31));
    left += 16;
    right += 16;
  } while (left < end);
  inline.always(addRow(out, s00, s01));
  inline.always(addRow(out + rowBytes, s10, s11));
  inline.always(addRow(out + 2 * rowBytes, s20, s21));
  inline.always(addRow(out + 3 * rowBytes, s30, s31));
}

/** Columns that stay in the second-level cache while all later ones pass by. */
const BAND = 96;

/** `side` is that of `out`: `n`, rounded up to a multiple of four. */
export function addGram(panel: usize, n: i32, side: i32, rows: i32, out: usize): void {
  for (let band = 0; band < n; band += BAND) {
    for (let i = band; i < n; i += 4) {
      for (let j = band, end = min(min(i + 4, n), band + BAND); j < end; j += 2) {
        addTile(panel + i * COLUMN_BYTES, panel + j * COLUMN_BYTES, rows, out + (i * side + j) * 8, side * 8);
      }
    }
  }
}

/** What rounding took from each value that `pack` wrote. */
export function packErrors(
  columns: usize,
  centres: usize,
  scales: usize,
  n: i32,
  weights: usize,
  rows: i32,
  errors: usize,
): void {
  for (let j = 0; j < n; j++, errors += COLUMN_BYTES) {
    const column = load<usize>(columns + j * 4);
    const shift = f64x2.neg(v128.load64_splat(centres + j * 8));
    const scale = v128.load64_splat(scales + j * 8);
    for (let at = 0; at < rows * 8; at += 16) {
      const x = v128.load(column + at);
      const weight = v128.load(weights + at);
      const centred = f64x2.add(x, shift);
      const scaled = f64x2.mul(centred, scale);
      const error = f64x2.add(f64x2.mul(sumError(x, shift, centred), scale), productError(centred, scale, scaled));
      const weighted = f64x2.mul(scaled, weight);
      v128.store(errors + at, f64x2.add(f64x2.mul(error, weight), productError(scaled, weight, weighted)));
    }
  }
}

/** Adds high + low to the pair of doubles at `outHigh` and `outLow`. */
function addPair(outHigh: usize, outLow: usize, high: f64, low: f64): void {
  const old = load<f64>(outHigh);
  const sum = old + high;
  const error = f64x2.extract_lane(sumError(f64x2.splat(old), f64x2.splat(high), f64x2.splat(sum)), 0);
  const rest = error + low + load<f64>(outLow);
  store<f64>(outHigh, sum + rest);
  store<f64>(outLow, rest - (sum + rest - sum));
}

/** The same matrix to about 31 digits, as the sum of `outHigh` and `outLow`. */
export function addExactGram(panel: usize, errors: usize, n: i32, rows: i32, outHigh: usize, outLow: usize): void {
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      let high = f64x2.splat(0);
      let low = high;
      for (let at = 0; at < rows * 8; at += 16) {
        const left = i * COLUMN_BYTES + at;
        const right = j * COLUMN_BYTES + at;
        const a = v128.load(panel + left);
        const b = v128.load(panel + right);
        const product = f64x2.mul(a, b);
        const cross = f64x2.add(f64x2.mul(a, v128.load(errors + right)), f64x2.mul(b, v128.load(errors + left)));
        const sum = f64x2.add(high, product);
        const lost = f64x2.add(inline.always(productError(a, b, product)), inline.always(sumError(high, product, sum)));
        low = f64x2.add(low, f64x2.add(lost, cross));
        high = sum;
      }
      const entry = (i * n + j) * 8;
      addPair(outHigh + entry, outLow + entry, f64x2.extract_lane(high, 0), f64x2.extract_lane(low, 0));
      addPair(outHigh + entry, outLow + entry, f64x2.extract_lane(high, 1), f64x2.extract_lane(low, 1));
    }
  }
}
