export function range(count: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i < count; i++) indices.push(i);
  return indices;
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function evenlySpaced(least: number, most: number, count: number): number[] {
  return range(count).map((i) => least + ((most - least) * i) / (count - 1));
}

export function joinArrays(parts: Float64Array[]): Float64Array {
  if (parts.length === 1) return parts[0];
  const joined = new Float64Array(sum(parts.map((part) => part.length)));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** How many of the sorted values are below `limit`. */
export function countBelow(sorted: Float64Array, limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
