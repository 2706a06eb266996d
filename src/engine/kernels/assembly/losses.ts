// From scores to losses and their derivatives. `weights` is 1 for a row that counts, and 0 for any other.
import { sumLanes } from './exact';
import { COLUMN_BYTES } from './layout';

// prettier-ignore
const CONSTANTS = memory.data<f64>([
  1, -708, 1.4426950408889634, 6755399441056767, 0.6931471803691238, 1.9082149292705877e-10,
  5.0 / 44, 1.0 / 792, 1.0 / 665280, 0.5, 1.0 / 66, 1.0 / 15840,
]);

function constant(index: i32): v128 {
  return v128.load64_splat(CONSTANTS + index * 8);
}

/** e^x for x ≤ 0: 2^k times the [6/6] Padé approximant at the rest, good to an ulp or two. */
function exponential(x: v128): v128 {
  const bounded = f64x2.pmax(x, constant(1));
  // Adding 1.5·2^52 + 1023 rounds to a whole number and leaves the exponent field of 2^k in the low bits.
  const shifted = f64x2.add(f64x2.mul(bounded, constant(2)), constant(3));
  const k = f64x2.sub(shifted, constant(3));
  const r = f64x2.sub(f64x2.sub(bounded, f64x2.mul(k, constant(4))), f64x2.mul(k, constant(5)));
  const r2 = f64x2.mul(r, r);
  const evenTail = f64x2.add(constant(6), f64x2.mul(r2, f64x2.add(constant(7), f64x2.mul(r2, constant(8)))));
  const even = f64x2.add(constant(0), f64x2.mul(r2, evenTail));
  const oddTail = f64x2.add(constant(10), f64x2.mul(r2, constant(11)));
  const odd = f64x2.mul(r, f64x2.add(constant(9), f64x2.mul(r2, oddTail)));
  return f64x2.mul(f64x2.div(f64x2.add(even, odd), f64x2.sub(even, odd)), i64x2.shl(shifted, 52));
}

// Σ log(1 + e) is log(1 + q) for q = Π(1 + e) − 1, so a block needs two logarithms instead of one per row.
function compound(q: v128, e: v128): v128 {
  return f64x2.add(f64x2.add(q, e), f64x2.mul(q, e));
}

function totalLoss(linear: v128, q: v128): f64 {
  return sumLanes(linear) + Math.log1p(f64x2.extract_lane(q, 0)) + Math.log1p(f64x2.extract_lane(q, 1));
}

/** Returns the summed log-loss, and writes p − y and p·(1 − p) for each row. */
export function logistic(
  scores: usize,
  classes: usize,
  weights: usize,
  rows: i32,
  residuals: usize,
  curvatures: usize,
): f64 {
  const end = usize(rows * 8);
  // Two short loops overlap their rows better than one long chain of dependent steps does.
  for (let at: usize = 0; at < end; at += 16) {
    const e = inline.always(exponential(f64x2.neg(f64x2.abs(v128.load(scores + at)))));
    v128.store(curvatures + at, f64x2.mul(e, v128.load(weights + at)));
  }
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  let linear = zero;
  let q = zero;
  for (let at: usize = 0; at < end; at += 16) {
    const y = v128.load(classes + at);
    const away = f64x2.mul(f64x2.sub(one, f64x2.add(y, y)), v128.load(weights + at));
    const wrongness = f64x2.mul(v128.load(scores + at), away);
    const e = v128.load(curvatures + at);
    const likelier = f64x2.div(one, f64x2.add(one, e));
    const rarer = f64x2.mul(e, likelier);
    v128.store(residuals + at, f64x2.mul(away, v128.bitselect(likelier, rarer, f64x2.gt(wrongness, zero))));
    v128.store(curvatures + at, f64x2.mul(rarer, likelier));
    linear = f64x2.add(linear, f64x2.pmax(wrongness, zero));
    q = inline.always(compound(q, e));
  }
  return totalLoss(linear, q);
}

/** Returns the summed cross-entropy of `count` columns of scores, and writes columns of p − y and of p. */
export function softmax(
  scores: usize,
  count: i32,
  classes: usize,
  weights: usize,
  rows: i32,
  residuals: usize,
  probabilities: usize,
): f64 {
  const one = f64x2.splat(1);
  const span = usize(count * COLUMN_BYTES);
  const zero = f64x2.splat(0);
  let linear = zero;
  let q = zero;
  for (let row: usize = 0; row < usize(rows * 8); row += 16) {
    let largest = v128.load(scores + row);
    for (let at = row; at < span; at += COLUMN_BYTES) largest = f64x2.pmax(largest, v128.load(scores + at));
    let sum = zero;
    // For the row's own class, p − 1 would lose the last digits that the sum of the others keeps.
    let ofOthers = zero;
    let remaining = v128.load(classes + row);
    for (let at = row; at < span; at += COLUMN_BYTES, remaining = f64x2.sub(remaining, one)) {
      const e = inline.always(exponential(f64x2.sub(v128.load(scores + at), largest)));
      v128.store(probabilities + at, e);
      sum = f64x2.add(sum, e);
      ofOthers = f64x2.add(ofOthers, v128.and(f64x2.ne(remaining, zero), e));
    }
    const weight = v128.load(weights + row);
    const share = f64x2.div(weight, sum);
    const ownResidual = f64x2.neg(f64x2.mul(ofOthers, share));
    remaining = v128.load(classes + row);
    for (let at = row; at < span; at += COLUMN_BYTES, remaining = f64x2.sub(remaining, one)) {
      const isOwn = f64x2.eq(remaining, zero);
      const y = v128.and(isOwn, weight);
      const p = f64x2.mul(v128.load(probabilities + at), share);
      v128.store(probabilities + at, p);
      v128.store(residuals + at, v128.bitselect(ownResidual, p, isOwn));
      linear = f64x2.add(linear, f64x2.mul(y, f64x2.sub(largest, v128.load(scores + at))));
    }
    q = inline.always(compound(q, f64x2.mul(f64x2.sub(sum, one), weight)));
  }
  return totalLoss(linear, q);
}
