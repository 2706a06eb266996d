// Loops over one column of one block.
import { sumLanes } from './exact';
import {
  BLOCK_CELLS,
  BLOCK_LINES,
  BLOCK_ROWS,
  COLUMN_BYTES,
  LEFT_OUT,
  MAP_BITS,
  MAP_SLOTS,
  TEXT_COUNT,
  TEXT_LINE,
  TEXT_VALUE,
} from './layout';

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

/** Replaces each text that has been given a value by that value. */
export function convertTexts(cells: usize, rows: i32): void {
  for (let at = cells, end = cells + rows * 8; at < end; at += 8) {
    if (!isNaN(load<f64>(at)) || !load<usize>(at)) continue;
    const value = load<f64>(load<usize>(at), TEXT_VALUE);
    if (value == value) store<f64>(at, value);
  }
}

const FREE: u64 = 0xffffffffffffffff;

/** The slot of a cell in a map, or the free one where it belongs. Filling a map with 0xff empties it. */
function slotOf(map: usize, cell: u64): usize {
  let slot = u32(((cell ^ (cell >> 29)) * 0x9e3779b97f4a7c15) >> (64 - MAP_BITS));
  while (load<u64>(map + slot * 16) != cell && load<u64>(map + slot * 16) != FREE) slot = (slot + 1) & (MAP_SLOTS - 1);
  return map + slot * 16;
}

/** Counts each distinct cell. False once the map is half full. */
export function tally(map: usize, cells: usize, rows: i32): bool {
  const size = map + MAP_SLOTS * 16;
  for (let at = cells, end = cells + rows * 8; at < end; at += 8) {
    const slot = inline.always(slotOf(map, load<u64>(at)));
    if (load<u64>(slot) == FREE) {
      if (load<i32>(size) >= MAP_SLOTS / 2) return false;
      store<i32>(size, load<i32>(size) + 1);
      store<u64>(slot, load<u64>(at));
      store<f64>(slot, 0, 8);
    }
    store<f64>(slot, load<f64>(slot, 8) + 1, 8);
  }
  return true;
}

/** Writes the map's number for each cell. A free slot reads as NaN. */
export function translate(map: usize, cells: usize, rows: i32, out: usize): void {
  for (let at = 0; at < rows * 8; at += 8) {
    store<u64>(out + at, load<u64>(inline.always(slotOf(map, load<u64>(cells + at))), 8));
  }
}

export function leaveOutMissing(cells: usize, rows: i32, groups: usize): void {
  for (let row = 0; row < rows; row++) if (isNaN(load<f64>(cells + row * 8))) store<u8>(groups + row, LEFT_OUT);
}

/** Counts the rows whose group is marked in `wanted`, and lists them unless they are all. */
export function selectRows(groups: usize, rows: i32, wanted: usize, selected: usize): i32 {
  if (rows == BLOCK_ROWS && load<u8>(wanted)) {
    let others: u64 = 0;
    for (let at = 0; at < BLOCK_ROWS; at += 8) others |= load<u64>(groups + at);
    if (!others) return rows;
  }
  let count = 0;
  for (let row = 0; row < rows; row++) {
    store<i32>(selected + count * 4, row);
    count += load<u8>(wanted + load<u8>(groups + row));
  }
  return count;
}

/** Copies the selected cells, and pads them with a zero to fill the last SIMD pair. */
export function gather(cells: usize, selected: usize, count: i32, out: usize): void {
  for (let i = 0; i < count; i++) store<u64>(out + i * 8, load<u64>(cells + load<i32>(selected + i * 4) * 8));
  if (count & 1) store<f64>(out + count * 8, 0);
}

/**
 * Lists where `count` columns of a block are. Each has two numbers in `homes`: its offset within a block, or else the
 * address of an array that has a column for each block. `selected` rows are copied to `scratch`, unless that is 0.
 */
export function locate(
  homes: usize,
  count: i32,
  block: usize,
  index: i32,
  selected: usize,
  rows: i32,
  scratch: usize,
  out: usize,
): void {
  for (let j = 0; j < count; j++) {
    const apart = load<usize>(homes + j * 8, 4);
    const cells = apart ? apart + index * COLUMN_BYTES : block + load<usize>(homes + j * 8);
    if (scratch) gather(cells, selected, rows, scratch + j * COLUMN_BYTES);
    store<usize>(out + j * 4, scratch ? scratch + j * COLUMN_BYTES : cells);
  }
}

/** Copies the entries of a list of addresses that `places` point at. */
export function lookUp(places: usize, count: i32, out: usize): void {
  for (let at = 0; at < count * 4; at += 4) store<usize>(out + at, load<usize>(load<usize>(places + at)));
}

/** 1 where the code is `level`, and 0 elsewhere. */
export function indicate(codes: usize, level: f64, rows: i32, out: usize): void {
  const levels = f64x2.splat(level);
  const ones = f64x2.splat(1);
  for (let at = 0; at < rows * 8; at += 16) {
    v128.store(out + at, v128.and(f64x2.eq(v128.load(codes + at), levels), ones));
  }
}

export function multiply(a: usize, b: usize, rows: i32, out: usize): void {
  for (let at = 0; at < rows * 8; at += 16) v128.store(out + at, f64x2.mul(v128.load(a + at), v128.load(b + at)));
}

export function squareRoot(a: usize, rows: i32, out: usize): void {
  for (let at = 0; at < rows * 8; at += 16) v128.store(out + at, f64x2.sqrt(v128.load(a + at)));
}

export function addSquares(a: usize, rows: i32, sums: usize): void {
  for (let at = 0; at < rows * 8; at += 16) {
    const value = v128.load(a + at);
    v128.store(sums + at, f64x2.add(v128.load(sums + at), f64x2.mul(value, value)));
  }
}
