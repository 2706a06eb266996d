// What the cells of a column come to.
import { sumLanes } from './exact';
import { BLOCK_CELLS, BLOCK_LINES, COLUMN_BYTES, TEXT_COUNT, TEXT_LINE } from './layout';

function addToProfile(profile: usize, count: i32, least: f64, most: f64, sum: f64): void {
  store<f64>(profile, load<f64>(profile) + count);
  store<f64>(profile, min(load<f64>(profile, 8), least), 8);
  store<f64>(profile, max(load<f64>(profile, 16), most), 16);
  store<f64>(profile, load<f64>(profile, 24) + sum, 24);
}

/** Adds the numbers to `profile` (count, least, most, sum), and counts each text with its first line. True if all are numbers. */
export function profileCells(cells: usize, lines: usize, rows: i32, profile: usize): bool {
  let least = f64x2.splat(Infinity);
  let most = f64x2.splat(-Infinity);
  let sums = f64x2.splat(0);
  const whole = rows & ~3;
  for (let at = cells, end = cells + whole * 8; at < end; at += 32) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    least = f64x2.pmin(least, f64x2.pmin(a, b));
    most = f64x2.pmax(most, f64x2.pmax(a, b));
    sums = f64x2.add(sums, f64x2.add(a, b));
  }
  let sum = sumLanes(sums);
  let row = sum == sum ? whole : 0;
  let count = row;
  let low = row ? min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)) : Infinity;
  let high = row ? max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)) : -Infinity;
  if (!row) sum = 0;
  for (; row < rows; row++) {
    const value = load<f64>(cells + row * 8);
    if (value == value) {
      count++;
      if (value < low) low = value;
      if (value > high) high = value;
      sum += value;
    } else {
      const text = load<usize>(cells + row * 8);
      if (!text) continue;
      const seen = load<i32>(text, TEXT_COUNT);
      if (!seen) store<i32>(text, load<i32>(lines + row * 4), TEXT_LINE);
      store<i32>(text, seen + 1, TEXT_COUNT);
    }
  }
  addToProfile(profile, count, low, high, sum);
  return count == rows;
}

export function profileBlock(block: usize, width: i32, rows: i32, profiles: usize): bool {
  let allNumbers = true;
  for (let j = 0; j < width; j++) {
    if (!profileCells(block + BLOCK_CELLS + j * COLUMN_BYTES, block + BLOCK_LINES, rows, profiles + 32 * j))
      allNumbers = false;
  }
  return allNumbers;
}
