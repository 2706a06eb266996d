// Numbers of about 31 digits, as the sum of two doubles.

/** What rounding took from a + b. */
export function sumError(a: number, b: number): number {
  const sum = a + b;
  const bPart = sum - a;
  return a - (sum - bPart) + (b - bPart);
}

/** 2²⁷ + 1, which splits a double into two halves that multiply exactly (Dekker). */
const SPLITTER = 134217729;

/** What rounding took from a·b. */
export function productError(a: number, b: number): number {
  const aScaled = SPLITTER * a;
  const bScaled = SPLITTER * b;
  const aHigh = aScaled - (aScaled - a);
  const bHigh = bScaled - (bScaled - b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

export class ExactSum {
  constructor(
    private sum = 0,
    private lost = 0,
  ) {}

  /** Adds (a + aLow)·(b + bLow). */
  add(a: number, b: number, aLow = 0, bLow = 0): this {
    const product = a * b;
    this.lost += sumError(this.sum, product) + productError(a, b) + a * bLow + aLow * b;
    this.sum += product;
    return this;
  }

  /** The nearest double. */
  get high(): number {
    return this.sum + this.lost;
  }

  get low(): number {
    return sumError(this.sum, this.lost);
  }
}
