// Error-free sums and products (Knuth, Dekker), on two lanes at once.

function upperHalf(a: v128): v128 {
  const scaled = f64x2.mul(a, f64x2.splat(134217729));
  return f64x2.sub(scaled, f64x2.sub(scaled, a));
}

/** What rounding took from `product` = a·b. */
export function productError(a: v128, b: v128, product: v128): v128 {
  const aHigh = inline.always(upperHalf(a));
  const bHigh = inline.always(upperHalf(b));
  const aLow = f64x2.sub(a, aHigh);
  const bLow = f64x2.sub(b, bHigh);
  const cross = f64x2.add(f64x2.sub(f64x2.mul(aHigh, bHigh), product), f64x2.mul(aHigh, bLow));
  return f64x2.add(f64x2.add(cross, f64x2.mul(aLow, bHigh)), f64x2.mul(aLow, bLow));
}

/** What rounding took from `sum` = a + b. */
export function sumError(a: v128, b: v128, sum: v128): v128 {
  const bPart = f64x2.sub(sum, a);
  return f64x2.add(f64x2.sub(a, f64x2.sub(sum, bPart)), f64x2.sub(b, bPart));
}

export function firstLane(a: v128): f64 {
  return f64x2.extract_lane(a, 0);
}

export function sumLanes(a: v128): f64 {
  return f64x2.extract_lane(a, 0) + f64x2.extract_lane(a, 1);
}
