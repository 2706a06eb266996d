// Writes rows of text. Each function returns the place after what it wrote.
import { dtoa_buffered } from 'util/number';

const WIDE = memory.data(64, 16);
const POINT: i8 = 46;

export function writeBytes(to: usize, start: usize, end: usize): usize {
  memory.copy(to, start, end - start);
  return to + end - start;
}

/** A separator, then digits that read back as the same double. */
export function writeNumber(to: usize, separator: u8, value: f64, mark: u8): usize {
  store<u8>(to++, separator);
  const length = dtoa_buffered(WIDE, value);
  for (let half: usize = 0; half < 2; half++) {
    const text = i8x16.narrow_i16x8_u(v128.load(WIDE + half * 32), v128.load(WIDE + half * 32, 16));
    v128.store(to + half * 16, v128.bitselect(i8x16.splat(mark), text, i8x16.eq(text, i8x16.splat(POINT))));
  }
  return to + length;
}
