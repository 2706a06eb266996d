// Arithmetic on whole columns of one block.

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
