// X·w and Xᵀ·r on the table's own columns, centred on the way. Lists of columns are padded to an even length.
import { sumLanes } from './exact';
import { COLUMN_BYTES } from './layout';

function centred(column: usize, centre: v128, factor: v128): v128 {
  return f64x2.mul(f64x2.sub(v128.load(column), centre), factor);
}

/** Column by column: a block then streams from memory in order, which is what bounds this loop. */
export function score(columns: usize, centres: usize, weights: usize, n: i32, rows: i32, out: usize): void {
  for (let at = out, end = out + COLUMN_BYTES; at < end; at += 16) v128.store(at, f64x2.splat(0));
  for (let j = 0; j < n; j++) {
    const centre = v128.load64_splat(centres + j * 8);
    const weight = v128.load64_splat(weights + j * 8);
    for (let x = load<usize>(columns + j * 4), at = out, end = out + rows * 8; at < end; at += 64, x += 64) {
      v128.store(at, f64x2.add(v128.load(at), f64x2.mul(f64x2.sub(v128.load(x), centre), weight)));
      v128.store(at, f64x2.add(v128.load(at, 16), f64x2.mul(f64x2.sub(v128.load(x, 16), centre), weight)), 16);
      v128.store(at, f64x2.add(v128.load(at, 32), f64x2.mul(f64x2.sub(v128.load(x, 32), centre), weight)), 32);
      v128.store(at, f64x2.add(v128.load(at, 48), f64x2.mul(f64x2.sub(v128.load(x, 48), centre), weight)), 48);
    }
  }
}

export function correlate(columns: usize, centres: usize, residuals: usize, n: i32, rows: i32, out: usize): void {
  for (let j = 0; j < n; j += 2, columns += 8, centres += 16, out += 16) {
    const x0 = load<usize>(columns);
    const x1 = load<usize>(columns, 4);
    const c0 = v128.load64_splat(centres);
    const c1 = v128.load64_splat(centres, 8);
    let s0 = f64x2.splat(0);
    let s1 = s0;
    let t0 = s0;
    let t1 = s0;
    let at: usize = 0;
    const end = usize(rows * 8);
    for (; at + 16 < end; at += 32) {
      const r = v128.load(residuals + at);
      const q = v128.load(residuals + at, 16);
      s0 = f64x2.add(s0, inline.always(centred(x0 + at, c0, r)));
      s1 = f64x2.add(s1, inline.always(centred(x1 + at, c1, r)));
      t0 = f64x2.add(t0, f64x2.mul(f64x2.sub(v128.load(x0 + at, 16), c0), q));
      t1 = f64x2.add(t1, f64x2.mul(f64x2.sub(v128.load(x1 + at, 16), c1), q));
    }
    if (at < end) {
      s0 = f64x2.add(s0, inline.always(centred(x0 + at, c0, v128.load(residuals + at))));
      s1 = f64x2.add(s1, inline.always(centred(x1 + at, c1, v128.load(residuals + at))));
    }
    store<f64>(out, load<f64>(out) + inline.always(sumLanes(f64x2.add(s0, t0))));
    store<f64>(out, load<f64>(out, 8) + inline.always(sumLanes(f64x2.add(s1, t1))), 8);
  }
}

/** One stretch of an epoch, on packed columns and classes of 0 or 1. Returns the number of updates. */
export function perceptron(panel: usize, n: i32, classes: usize, rows: i32, weights: usize): i32 {
  let updates = 0;
  for (let row = 0; row < rows;) {
    // Two rows at once. After an update the second score is stale, and is taken again.
    let scores = f64x2.splat(0);
    const first = panel + row * 8;
    for (let j = 0; j < n; j++) {
      scores = f64x2.add(scores, f64x2.mul(v128.load(first + j * COLUMN_BYTES), v128.load64_splat(weights + j * 8)));
    }
    let label = 2 * load<f64>(classes + row * 8) - 1;
    if (label * f64x2.extract_lane(scores, 0) > 0) {
      if (++row == rows) break;
      label = 2 * load<f64>(classes + row * 8) - 1;
      if (label * f64x2.extract_lane(scores, 1) > 0) {
        row++;
        continue;
      }
    }
    for (let j = 0; j < n; j++) {
      store<f64>(weights + j * 8, load<f64>(weights + j * 8) + label * load<f64>(panel + row * 8 + j * COLUMN_BYTES));
    }
    updates++;
    row++;
  }
  return updates;
}
