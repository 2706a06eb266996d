// Hash maps from a cell to a number: its count, or the index of its level.
import { MAP_BITS, MAP_SLOTS } from './layout';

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
