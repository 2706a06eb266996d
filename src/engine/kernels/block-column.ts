// The values of one column in one block of rows, and arithmetic on all of them at once.
import { BLOCK_ROWS, COLUMN_BYTES } from './assembly/layout';
import { past, type Address, type Heap } from './heap';

export { BLOCK_ROWS };

export abstract class BlockColumn {
  constructor(readonly heap: Heap) {}

  abstract get address(): Address;

  /** A view, which lasts until the heap's next allocation. */
  get values(): Float64Array {
    return this.heap.doublesAt(this.address, BLOCK_ROWS);
  }
}

/** A column to compute into. The kernels take rows in pairs, so after an odd `count` they write one more. */
export class ScratchColumn extends BlockColumn {
  constructor(
    heap: Heap,
    readonly address: Address,
  ) {
    super(heap);
  }

  /** 1 where the code is `level`, and 0 elsewhere. */
  setIndicator(codes: BlockColumn, level: number, count: number): void {
    this.heap.kernels.indicate(codes.address, level, count, this.address);
  }

  setProduct(a: BlockColumn, b: BlockColumn, count: number): void {
    this.heap.kernels.multiply(a.address, b.address, count, this.address);
  }

  setSquareRoot(a: BlockColumn, count: number): void {
    this.heap.kernels.squareRoot(a.address, count, this.address);
  }

  /** For a function that has no kernel. */
  setMapped(a: BlockColumn, map: (value: number) => number, count: number): void {
    const [from, to] = [a.values, this.values];
    for (let i = 0; i < count; i++) to[i] = map(from[i]);
    if (count % 2) to[count] = 0;
  }

  addSquares(a: BlockColumn, count: number): void {
    this.heap.kernels.addSquares(a.address, count, this.address);
  }
}

function sideBySide(heap: Heap, start: Address, count: number): ScratchColumn[] {
  const columns: ScratchColumn[] = [];
  for (let k = 0; k < count; k++) columns.push(new ScratchColumn(heap, past(start, k * COLUMN_BYTES)));
  return columns;
}

/** Columns of zeros, one after another in memory, as kernels that take several expect them. */
export function zeroColumns(heap: Heap, count: number): ScratchColumn[] {
  return sideBySide(heap, heap.allocateZeros(count * BLOCK_ROWS), count);
}

/** Columns that hold anything until they are set. */
export function scratchColumns(heap: Heap, count: number): ScratchColumn[] {
  return sideBySide(heap, heap.allocate(count * COLUMN_BYTES), count);
}
