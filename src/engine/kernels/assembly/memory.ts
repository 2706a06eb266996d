// A stack of memory: allocate from the top, and give back everything above a mark.

declare function outOfMemory(): void;

let top: usize = 0;

export function mark(): usize {
  return top ? top : (__heap_base + 63) & ~63;
}

export function release(to: usize): void {
  top = to;
}

/** The bytes may hold anything. Sixty-four more can be read past their end, which SIMD loads rely on. */
export function allocate(bytes: usize): usize {
  const start = mark();
  const end = (u64(start) + u64(bytes) + 15) & ~15;
  const pages = i32((end + 64 + 0xffff) >> 16);
  const size = memory.size();
  // Growing is slow and untouched pages cost nothing, so take plenty where possible.
  for (let spare = max(size, 16); pages > size && memory.grow(pages - size + spare) < 0; spare >>= 2) {
    if (spare < 16) outOfMemory();
  }
  top = usize(end);
  return start;
}
