import { sumLanes } from './exact';

function dot(a: usize, b: usize, count: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  const end = a + count * 8;
  for (; a + 32 <= end; a += 32, b += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a), v128.load(b)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a, 16), v128.load(b, 16)));
  }
  let sum = sumLanes(f64x2.add(even, odd));
  for (; a < end; a += 8, b += 8) sum += load<f64>(a) * load<f64>(b);
  return sum;
}

/** Forward substitution in place, for the entries of x from `from` up to `to`. An entry with a pivot of zero becomes zero. */
export function substitute(lower: usize, n: i32, x: usize, from: i32, to: i32): void {
  for (let i = from; i < to; i++) {
    const row = lower + i * n * 8;
    const pivot = load<f64>(row + i * 8);
    store<f64>(x + i * 8, pivot ? (load<f64>(x + i * 8) - dot(row + from * 8, x + from * 8, i - from)) / pivot : 0);
  }
}
