import { readFileSync } from 'node:fs';
import type { instantiate } from '../../../build/kernels';
import { outOfMemory } from '../../report/problem';
import { COLUMN_BYTES } from '../kernels/layout';
import { assetPath } from './assets';

export type Kernels = Awaited<ReturnType<typeof instantiate>>;

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
  const fused = readFileSync(assetPath('kernels-fused.wasm'));
  return new WebAssembly.Module(WebAssembly.validate(fused) ? fused : readFileSync(assetPath('kernels.wasm')));
}

/** Threads share one module, and with it the optimized code. */
export function kernelModule(shared?: WebAssembly.Module): WebAssembly.Module {
  return (compiled ??= shared ?? compile());
}

/** An instance of the kernels, with views of its memory. A view lasts until the next allocation. */
export class Heap {
  readonly kernels: Kernels;
  private byteView: Buffer = Buffer.alloc(0);
  private intView: Int32Array = new Int32Array(0);
  private doubleView: Float64Array = new Float64Array(0);

  constructor() {
    const memory = {
      outOfMemory(): never {
        throw outOfMemory();
      },
    };
    this.kernels = new WebAssembly.Instance(kernelModule(), { memory }).exports as unknown as Kernels;
  }

  get bytes(): Buffer {
    // Growing the memory empties the old views.
    return this.byteView.length ? this.byteView : (this.byteView = Buffer.from(this.kernels.memory.buffer));
  }

  get ints(): Int32Array {
    return this.intView.length ? this.intView : (this.intView = new Int32Array(this.kernels.memory.buffer));
  }

  get doubles(): Float64Array {
    return this.doubleView.length ? this.doubleView : (this.doubleView = new Float64Array(this.kernels.memory.buffer));
  }

  doublesAt(address: number, count: number): Float64Array {
    return this.doubles.subarray(address / 8, address / 8 + count);
  }

  allocate(bytes: number): number {
    if (bytes >= 2 ** 31) throw outOfMemory();
    return this.kernels.allocate(bytes);
  }

  zeros(count: number): number {
    const address = this.allocate(8 * count);
    this.doubles.fill(0, address / 8, address / 8 + count);
    return address;
  }

  /** Zeroed room for this many columns of one block. */
  columns(count = 1): number {
    return this.zeros((count * COLUMN_BYTES) / 8);
  }

  copyIn(values: ArrayLike<number>, room = values.length): number {
    const address = this.zeros(room);
    this.doubles.set(values, address / 8);
    return address;
  }

  copyInInts(values: number[]): number {
    const address = this.allocate(4 * values.length);
    this.ints.set(values, address / 4);
    return address;
  }

  /** A count, a least, a most and a sum for each column, for `profileCells` to add to. */
  emptyProfiles(columns: number, address = this.allocate(32 * columns)): number {
    for (let j = 0; j < columns; j++) this.doubles.set([0, Infinity, -Infinity, 0], address / 8 + 4 * j);
    return address;
  }

  /** Grows the memory in one step. Each step can cost a full garbage collection, and pages are free until touched. */
  reserve(bytes: number): void {
    this.scoped(() => this.allocate(bytes));
  }

  /** Runs `work`, and gives back the memory that it allocated. */
  scoped<T>(work: () => T): T {
    const mark = this.kernels.mark();
    try {
      return work();
    } finally {
      this.kernels.release(mark);
    }
  }
}
