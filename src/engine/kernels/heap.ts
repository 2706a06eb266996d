import { readFileSync } from 'node:fs';
import type { instantiate } from '../../../build/kernels';
import { outOfMemory } from '../../report/problem';
import { assetPath } from '../platform/assets';

type Kernels = Awaited<ReturnType<typeof instantiate>>;

/** A place in a heap, in bytes. The linter keeps these, and all that takes one, inside this folder. */
export type Address = number & { readonly isAddress: true };

export const past = (address: Address, bytes: number): Address => (address + bytes) as Address;

let compiled: WebAssembly.Module | undefined;

function compile(): WebAssembly.Module {
  const fused = readFileSync(assetPath('kernels-fused.wasm'));
  return new WebAssembly.Module(WebAssembly.validate(fused) ? fused : readFileSync(assetPath('kernels.wasm')));
}

/** Threads share one module, and with it the optimized code. */
export function kernelModule(shared?: WebAssembly.Module): WebAssembly.Module {
  return (compiled ??= shared ?? compile());
}

/** An instance of the kernels, with its memory as a stack. A view of that memory lasts until the next allocation. */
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

  get usedBytes(): number {
    return this.kernels.mark();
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

  /** Grows the memory in one step. Each step can cost a full garbage collection, and pages are free until touched. */
  reserve(bytes: number): void {
    this.scoped(() => this.allocate(bytes));
  }

  get byteMemory(): Buffer {
    // Growing the memory empties the old views.
    if (this.byteView.length === 0) this.byteView = Buffer.from(this.kernels.memory.buffer);
    return this.byteView;
  }

  get intMemory(): Int32Array {
    if (this.intView.length === 0) this.intView = new Int32Array(this.kernels.memory.buffer);
    return this.intView;
  }

  get doubleMemory(): Float64Array {
    if (this.doubleView.length === 0) this.doubleView = new Float64Array(this.kernels.memory.buffer);
    return this.doubleView;
  }

  intAt(address: Address, offset = 0): number {
    return this.intMemory[(address + offset) >> 2];
  }

  doublesAt(address: Address, count: number): Float64Array {
    return this.doubleMemory.subarray(address / 8, address / 8 + count);
  }

  allocate(bytes: number): Address {
    if (bytes >= 2 ** 31) throw outOfMemory();
    return this.kernels.allocate(bytes) as Address;
  }

  allocateZeros(count: number): Address {
    const address = this.allocate(8 * count);
    this.doubleMemory.fill(0, address / 8, address / 8 + count);
    return address;
  }

  /** Zeros follow the values, up to `room`. */
  allocateDoubles(values: ArrayLike<number>, room = values.length): Address {
    const address = this.allocateZeros(room);
    this.doubleMemory.set(values, address / 8);
    return address;
  }

  allocateInts(values: number[]): Address {
    const address = this.allocate(4 * values.length);
    this.intMemory.set(values, address / 4);
    return address;
  }
}
