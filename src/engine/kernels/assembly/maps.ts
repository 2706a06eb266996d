// Hash maps from a cell to a number: its count, or the index of its level. Open addressing with linear probing.
import { MAP_BITS, MAP_SIZE, MAP_SLOTS, SLOT_BYTES } from './layout';

/** No cell has these bits. As a double they are a NaN. */
const FREE: u64 = 0xffffffffffffffff;

export function clearMap(map: usize, bits: i32): void {
  store<i32>(map, bits, MAP_BITS);
  store<i32>(map, 0, MAP_SIZE);
  memory.fill(map + MAP_SLOTS, 0xff, SLOT_BYTES << bits);
}

/** The slot of a cell, or the free one where it belongs. */
function slotOf(slots: usize, bits: i32, cell: u64): usize {
  let index = u32(((cell ^ (cell >> 29)) * 0x9e3779b97f4a7c15) >> u64(64 - bits));
  while (load<u64>(slots + index * SLOT_BYTES) != cell && load<u64>(slots + index * SLOT_BYTES) != FREE)
    index = (index + 1) & ((1 << bits) - 1);
  return slots + index * SLOT_BYTES;
}

/** Counts each distinct cell. False once the map is half full. */
export function tally(map: usize, cells: usize, rows: i32): bool {
  const bits = load<i32>(map, MAP_BITS);
  for (let at = cells, end = cells + rows * 8; at < end; at += 8) {
    const slot = inline.always(slotOf(map + MAP_SLOTS, bits, load<u64>(at)));
    if (load<u64>(slot) == FREE) {
      if (load<i32>(map, MAP_SIZE) >= 1 << (bits - 1)) return false;
      store<i32>(map, load<i32>(map, MAP_SIZE) + 1, MAP_SIZE);
      store<u64>(slot, load<u64>(at));
      store<f64>(slot, 0, 8);
    }
    store<f64>(slot, load<f64>(slot, 8) + 1, 8);
  }
  return true;
}

/** The first slot in use from this one on, or 0. */
export function nextSlot(map: usize, slot: usize): usize {
  for (const end = map + MAP_SLOTS + (SLOT_BYTES << load<i32>(map, MAP_BITS)); slot < end; slot += SLOT_BYTES)
    if (load<u64>(slot) != FREE) return slot;
  return 0;
}

/** Writes the map's number for each cell. A free slot reads as NaN. */
export function translate(map: usize, cells: usize, rows: i32, out: usize): void {
  const bits = load<i32>(map, MAP_BITS);
  for (let at = 0; at < rows * 8; at += 8)
    store<u64>(out + at, load<u64>(inline.always(slotOf(map + MAP_SLOTS, bits, load<u64>(cells + at))), 8));
}

export function setEntry(map: usize, cell: usize, value: f64): void {
  const slot = slotOf(map + MAP_SLOTS, load<i32>(map, MAP_BITS), load<u64>(cell));
  store<u64>(slot, load<u64>(cell));
  store<f64>(slot, value, 8);
}
