// Which rows of a block a pass uses, and where their cells are.
import { BLOCK_ROWS, COLUMN_BYTES, LEFT_OUT } from './layout';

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
  const end = out + count * 8;
  for (; out + 32 <= end; out += 32, selected += 16) {
    store<u64>(out, load<u64>(cells + load<usize>(selected) * 8));
    store<u64>(out, load<u64>(cells + load<usize>(selected, 4) * 8), 8);
    store<u64>(out, load<u64>(cells + load<usize>(selected, 8) * 8), 16);
    store<u64>(out, load<u64>(cells + load<usize>(selected, 12) * 8), 24);
  }
  for (; out < end; out += 8, selected += 4) store<u64>(out, load<u64>(cells + load<usize>(selected) * 8));
  if (count & 1) store<f64>(end, 0);
}

/**
 * Lists where `count` columns of a block are. Each has two numbers in `sources`: its offset within a block, or else the
 * address of an array that has a column for each block. `selected` rows are copied to `scratch`, unless that is 0.
 */
export function locate(
  sources: usize,
  count: i32,
  block: usize,
  index: i32,
  selected: usize,
  rows: i32,
  scratch: usize,
  out: usize,
): void {
  for (let j = 0; j < count; j++) {
    const array = load<usize>(sources + j * 8, 4);
    const cells = array ? array + index * COLUMN_BYTES : block + load<usize>(sources + j * 8);
    if (scratch) gather(cells, selected, rows, scratch + j * COLUMN_BYTES);
    store<usize>(out + j * 4, scratch ? scratch + j * COLUMN_BYTES : cells);
  }
}

/** Copies the entries of a list of addresses that `places` point at. */
export function lookUp(places: usize, count: i32, out: usize): void {
  for (let at = 0; at < count * 4; at += 4) store<usize>(out + at, load<usize>(load<usize>(places + at)));
}
