// One shard's terms. They are made block by block as a pass needs them, so the table is never copied.
import { BLOCK_CELLS, BLOCK_GROUPS, BLOCK_ROWS, COLUMN_BYTES, LEFT_OUT } from '../kernels/layout';
import { cellsOf, type Block, type Store } from '../table/store';
import type { Categories } from './categories';
import { USABLE_ROWS, type Plan, type Term, type TermFactor, type Variable } from './plan';
import { Selection } from './selection';

/** A row where a derived term has no value, such as the log of 0. */
export interface Undefined {
  line: number;
  term: number;
}

export function isPlain({ factors }: Term): boolean {
  const [{ level, power, transform }] = factors;
  return factors.length === 1 && (level ?? power ?? transform) === undefined;
}

/** Puts every row into the first group. */
export function useAllRows(store: Store): void {
  const { ints } = store.heap;
  for (const { address } of store.blocks)
    ints.fill(0, (address + BLOCK_GROUPS) / 4, (address + BLOCK_GROUPS + BLOCK_ROWS) / 4);
}

/** Leaves out the rows that lack a number, or whose cell the map gives no level. */
export function leaveOutMissing(store: Store, column: number, map?: number): void {
  const { heap } = store;
  heap.scoped(() => {
    const codes = heap.columns();
    store.eachBlock((block) => {
      const cells = cellsOf(block, column);
      if (map) heap.kernels.translate(map, cells, block.rows, codes);
      heap.kernels.leaveOutMissing(map ? codes : cells, block.rows, block.address + BLOCK_GROUPS);
    });
  });
}

/** The index of each row's level, a column for each block. */
function encode(store: Store, variable: Variable, categories: Categories): number {
  const { heap } = store;
  const codes = heap.allocate(store.blocks.length * COLUMN_BYTES);
  heap.scoped(() => {
    const map = categories.mapOf(variable);
    store.eachBlock((block) =>
      heap.kernels.translate(map, cellsOf(block, variable.column), block.rows, codes + block.index * COLUMN_BYTES),
    );
  });
  return codes;
}

export class Terms {
  /** 1 for each row of the current block, and 0 for the padding after an odd last one. */
  readonly present: number;

  /** By variable, the target last: its offset within a block, and for a category where the indices of its levels are. */
  private readonly homes: [offset: number, codes: number][];
  private readonly homeList: number;
  /** The terms that are not simply a variable. */
  private readonly derived: number[];
  /** Where the values of the current block are: an address for each variable, and then for each term that is derived. */
  private readonly addresses: number;
  /** A column for each variable, one for each term, and a spare. */
  private readonly scratch: number;

  constructor(
    readonly store: Store,
    readonly plan: Plan,
    categories: Categories,
  ) {
    const { heap } = store;
    const variables = [...plan.variables, ...(plan.target ? [plan.target] : [])];
    this.present = heap.copyIn(new Float64Array(BLOCK_ROWS + 2).fill(1));
    this.homes = variables.map((variable) => [
      BLOCK_CELLS + variable.column * COLUMN_BYTES,
      variable.levels && !variable.holdsIndices ? encode(store, variable, categories) : 0,
    ]);
    this.homeList = heap.copyInInts(this.homes.flat());
    this.derived = plan.terms.flatMap((term, j) => (isPlain(term) ? [] : [j]));
    const columns = variables.length + plan.terms.length;
    this.addresses = heap.allocate(4 * columns);
    this.scratch = heap.allocate((columns + 1) * COLUMN_BYTES);
  }

  /** The target's values in the current block. 0 where the plan has none. */
  get target(): number {
    return this.plan.target ? this.valuesOf(this.homes.length - 1) : 0;
  }

  /** Where the address of a term's values is kept. The term after the last is the target. */
  placeOf(term: number): number {
    const { terms } = this.plan;
    if (term === terms.length) return this.addresses + 4 * (this.homes.length - 1);
    return this.addresses + 4 * (isPlain(terms[term]) ? terms[term].factors[0].variable : this.homes.length + term);
  }

  /** Leaves out the rows with a missing value or a level that the plan does not have. */
  leaveOutUnknown(): void {
    const { store } = this;
    store.eachBlock((block) => {
      for (let v = 0; v < this.homes.length; v++)
        store.heap.kernels.leaveOutMissing(this.source(v, block), block.rows, block.address + BLOCK_GROUPS);
    });
  }

  /** The first variable for which a row has no number or no known level, or -1. */
  firstUnknown(block: Block, row: number): number {
    return this.homes.findIndex((_, v) => Number.isNaN(this.store.heap.doubles[this.source(v, block) / 8 + row]));
  }

  /** The value of a variable in the i-th row of the current block. */
  variableAt(variable: number, i: number): number {
    return this.store.heap.doubles[this.valuesOf(variable) / 8 + i];
  }

  /** Leaves out the rows where a term has no value, and returns the first. */
  leaveOutUndefined(): Undefined | undefined {
    const { heap } = this.store;
    const derived = this.derived.filter((j) => this.plan.terms[j].factors.some((factor) => factor.level === undefined));
    let first: Undefined | undefined;
    if (derived.length === 0) return first;
    heap.scoped(() => {
      const selection = new Selection(this.store, USABLE_ROWS);
      this.each(selection, () => {
        const { doubles } = heap;
        for (let i = 0; i < selection.count; i++) {
          for (const term of derived) {
            if (Number.isFinite(doubles[this.valuesOf(this.homes.length + term) / 8 + i])) continue;
            first ??= { line: selection.line(i), term };
            selection.setGroup(i, LEFT_OUT);
          }
        }
      });
    });
    return first;
  }

  each(selection: Selection, visit: () => void): void {
    selection.each(() => {
      const padding = this.present / 8 + selection.count;
      this.store.heap.doubles[padding] = 0;
      try {
        this.load(selection);
        visit();
      } finally {
        this.store.heap.doubles[padding] = 1;
      }
    });
  }

  private valuesOf(column: number): number {
    return this.store.heap.ints[this.addresses / 4 + column];
  }

  private source(variable: number, block: Block): number {
    const [offset, codes] = this.homes[variable];
    return codes ? codes + block.index * COLUMN_BYTES : block.address + offset;
  }

  private load({ block, chosen, count, whole }: Selection): void {
    const { ints, kernels } = this.store.heap;
    const { addresses, derived } = this;
    const variables = this.homes.length;
    kernels.locate(
      this.homeList,
      variables,
      block.address,
      block.index,
      chosen,
      count,
      whole ? 0 : this.scratch,
      addresses,
    );
    for (let k = 0; k < derived.length; k++)
      ints[addresses / 4 + variables + derived[k]] = this.derive(derived[k], count);
  }

  private derive(term: number, count: number): number {
    const { factors } = this.plan.terms[term];
    const out = this.scratch + (this.homes.length + term) * COLUMN_BYTES;
    const spare = this.scratch + (this.homes.length + this.plan.terms.length) * COLUMN_BYTES;
    let product = this.factorValues(factors[0], count, out);
    for (let k = 1; k < factors.length; k++) {
      this.store.heap.kernels.multiply(product, this.factorValues(factors[k], count, spare), count, out);
      product = out;
    }
    return product;
  }

  private factorValues({ variable, level, power, transform }: TermFactor, count: number, out: number): number {
    const { kernels } = this.store.heap;
    const values = this.valuesOf(variable);
    if (level !== undefined) kernels.indicate(values, level, count, out);
    else if (transform === 'sqrt') kernels.squareRoot(values, count, out);
    else if (power === 2) kernels.multiply(values, values, count, out);
    else if (transform === undefined && power === undefined) return values;
    else {
      const { doubles } = this.store.heap;
      for (let i = 0; i < count; i++) {
        const value = doubles[values / 8 + i];
        doubles[out / 8 + i] = power === undefined ? Math.log(value) : value ** power;
      }
      if (count % 2) doubles[out / 8 + count] = 0;
    }
    return out;
  }
}
