import { past, type Address, type Heap } from './heap';

/** What the numbers of a column come to. */
export interface Profile {
  count: number;
  least: number;
  most: number;
  sum: number;
}

const EMPTY_PROFILE = [0, Infinity, -Infinity, 0];

/** A profile for each of some columns, which the kernels add to. */
export class Profiles {
  readonly address: Address;

  constructor(
    private readonly heap: Heap,
    private readonly columns: number,
  ) {
    this.address = heap.allocate(8 * EMPTY_PROFILE.length * columns);
    this.reset();
  }

  addressOf(column: number): Address {
    return past(this.address, 8 * EMPTY_PROFILE.length * column);
  }

  reset(): void {
    for (let j = 0; j < this.columns; j++) this.heap.doubleMemory.set(EMPTY_PROFILE, this.addressOf(j) / 8);
  }

  get(column: number): Profile {
    const [count, least, most, sum] = this.heap.doublesAt(this.addressOf(column), EMPTY_PROFILE.length);
    return { count, least, most, sum };
  }
}
