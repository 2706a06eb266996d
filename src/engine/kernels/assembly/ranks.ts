// Sorting, for the AUC and for quantiles.

const BITS = 11;
const BUCKETS = 1 << BITS;
const COUNTS = memory.data(BUCKETS * 4, 16);
/** The radix passes order by the top 33 bits. Few values share that many, unless they are equal. */
const TOP_SHIFT = 64 - 3 * BITS;

/** Bits that order as the double does. */
function keyAt(at: usize): u64 {
  const bits = load<i64>(at);
  return u64(bits ^ ((bits >> 63) | i64.MIN_VALUE));
}

function radixPass(from: usize, to: usize, count: i32, shift: u64): void {
  const end = from + count * 8;
  memory.fill(COUNTS, 0, BUCKETS * 4);
  for (let at = from; at < end; at += 8) {
    const counter = COUNTS + (usize(inline.always(keyAt(at)) >> shift) & (BUCKETS - 1)) * 4;
    store<u32>(counter, load<u32>(counter) + 8);
  }
  for (let counter = COUNTS, next = to; counter < COUNTS + BUCKETS * 4; counter += 4) {
    const bytes = load<u32>(counter);
    store<usize>(counter, next);
    next += bytes;
  }
  for (let at = from; at < end; at += 8) {
    const counter = COUNTS + (usize(inline.always(keyAt(at)) >> shift) & (BUCKETS - 1)) * 4;
    const place = load<usize>(counter);
    store<u64>(place, load<u64>(at));
    store<usize>(counter, place + 8);
  }
}

function radixSort(from: usize, to: usize, count: i32, shift: u64): void {
  radixPass(from, to, count, shift);
  radixPass(to, from, count, shift + BITS);
  radixPass(from, to, count, shift + 2 * BITS);
}

function insertionSort(start: usize, end: usize): void {
  for (let next = start + 8; next < end; next += 8) {
    const value = load<f64>(next);
    let at = next;
    for (; at > start && load<f64>(at - 8) > value; at -= 8) store<f64>(at, load<f64>(at - 8));
    store<f64>(at, value);
  }
}

/** Sorts `values` into `out`, and leaves `values` in disorder. */
export function sort(values: usize, count: i32, out: usize): void {
  radixSort(values, out, count, TOP_SHIFT);
  const end = out + count * 8;
  for (let at = out + 8; at < end; at += 8) {
    if (load<f64>(at - 8) <= load<f64>(at)) continue;
    // Out of order: sort the whole run that shares these top bits by the bits below them.
    const top = keyAt(at) >> TOP_SHIFT;
    let start = at;
    while (start > out && keyAt(start - 8) >> TOP_SHIFT == top) start -= 8;
    while (at + 8 < end && keyAt(at + 8) >> TOP_SHIFT == top) at += 8;
    const bytes = at + 8 - start;
    if (bytes <= 1024) {
      insertionSort(start, start + bytes);
    } else {
      radixSort(start, values, i32(bytes >> 3), 0);
      memory.copy(start, values, bytes);
    }
  }
}

/** Moves each score to the front of `out` if its class is 0, or to the back. Returns how many went to the front. */
export function partition(scores: usize, classes: usize, rows: i32, front: usize, back: usize): i32 {
  let negatives = 0;
  for (let row = 0; row < rows; row++) {
    const negative = i32(load<f64>(classes + row * 8) == 0);
    store<u64>(select(front + negatives * 8, back - (row - negatives + 1) * 8, negative), load<u64>(scores + row * 8));
    negatives += negative;
  }
  return negatives;
}

/** The pairs in which the value from `higher` is the larger, a tie counting half. Both are sorted. */
export function countWins(higher: usize, higherCount: i32, lower: usize, lowerCount: i32): f64 {
  let halves: i64 = 0;
  let i = 0;
  let below = 0;
  while (i < higherCount && below < lowerCount) {
    const value = load<f64>(higher + i * 8);
    const other = load<f64>(lower + below * 8);
    if (other == value) {
      const first = below;
      while (below < lowerCount && load<f64>(lower + below * 8) == value) below++;
      for (; i < higherCount && load<f64>(higher + i * 8) == value; i++) halves += first + below;
    } else {
      // Which side is ahead cannot be foreseen, so this steps by arithmetic instead of a branch.
      const ahead = i32(other > value);
      halves += 2 * ahead * below;
      i += ahead;
      below += 1 - ahead;
    }
  }
  return f64(halves) / 2 + f64(higherCount - i) * lowerCount;
}
