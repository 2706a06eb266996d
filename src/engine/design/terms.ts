// One shard's terms. They are made block by block as a pass needs them, so the table is never copied.
import { BLOCK_GROUPS, BLOCK_ROWS, LEFT_OUT } from '../kernels/layout';
import { cellsOf, type Block, type Store } from '../table/store';
import type { Categories } from './categories';
import { USABLE_ROWS, type Plan, type Term, type TermFactor, type Variable } from './plan';
import { Selection } from './selection';

/** A row where a derived term has no value, such as the log of 0. */
export interface Undefined {
  line: number;
  term: number;
}

const isPlain = ({ factors }: Term): boolean =>
  factors.length === 1 && Object.values(factors[0]).filter((value) => value !== undefined).length === 1;

/** Puts every row into the first group. */
export function useAllRows(store: Store): void {
  store.eachBlock(({ address, rows }) => store.heap.bytes.fill(0, address + BLOCK_GROUPS, address + BLOCK_GROUPS + rows));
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

export class Terms {
  /** 1 for each row of the current block, and 0 for the padding after an odd last one. */
  readonly present: number;
  /** Where the values of the current block are. */
  readonly values: Int32Array;
  target = 0;

  private readonly variables: (Variable & { map?: number; scratch: number; values: number })[];
  /** Room for each term that is more than a column as it is. */
  private readonly scratch: number[];
  private readonly spare: number;

  constructor(
    readonly store: Store,
    readonly plan: Plan,
    categories: Categories,
  ) {
    const { heap } = store;
    this.present = heap.copyIn(new Float64Array(BLOCK_ROWS + 2).fill(1));
    this.variables = [...plan.variables, ...(plan.target ? [plan.target] : [])].map((variable) => {
      return { ...variable, map: variable.levels && categories.mapOf(variable), scratch: heap.columns(), values: 0 };
    });
    this.scratch = plan.terms.map((term) => (isPlain(term) ? 0 : heap.columns()));
    this.values = new Int32Array(plan.terms.length);
    this.spare = heap.columns();
  }

  /** Leaves out the rows with a missing value or a level that the plan does not have. */
  leaveOutUnknown(): void {
    for (const { column, map } of this.variables) leaveOutMissing(this.store, column, map);
  }

  /** The first variable for which a row has no number or no known level, or -1. */
  firstUnknown(block: Block, row: number): number {
    const { kernels, doubles } = this.store.heap;
    return this.variables.findIndex(({ column, map }) => {
      const cell = cellsOf(block, column) + 8 * row;
      if (map) kernels.translate(map, cell, 1, this.spare);
      return Number.isNaN(doubles[(map ? this.spare : cell) / 8]);
    });
  }

  /** The value of a variable in the i-th row of the current block. */
  variableAt(variable: number, i: number): number {
    return this.store.heap.doubles[this.variables[variable].values / 8 + i];
  }

  /** Leaves out the rows where a term has no value, and returns the first. */
  leaveOutUndefined(): Undefined | undefined {
    const { heap } = this.store;
    const derived = this.plan.terms.flatMap((term, j) =>
      isPlain(term) || term.factors.every((factor) => factor.level !== undefined) ? [] : [j],
    );
    let first: Undefined | undefined;
    if (derived.length === 0) return first;
    heap.scoped(() => {
      const selection = new Selection(this.store, USABLE_ROWS);
      this.each(selection, () => {
        const { doubles } = heap;
        for (let i = 0; i < selection.count; i++) {
          for (const term of derived) {
            if (Number.isFinite(doubles[this.values[term] / 8 + i])) continue;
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

  private load(selection: Selection): void {
    const { kernels, doubles } = this.store.heap;
    const { count } = selection;
    for (const variable of this.variables) {
      variable.values = selection.cells(variable.column, variable.scratch);
      if (!variable.map) continue;
      kernels.translate(variable.map, variable.values, count, variable.scratch);
      variable.values = variable.scratch;
      if (count % 2) doubles[variable.scratch / 8 + count] = 0;
    }
    if (this.plan.target) this.target = this.variables[this.variables.length - 1].values;
    const { terms } = this.plan;
    for (let j = 0; j < terms.length; j++) {
      const { factors } = terms[j];
      const out = this.scratch[j];
      let product = this.factorValues(factors[0], count, out);
      for (let k = 1; k < factors.length; k++) {
        kernels.multiply(product, this.factorValues(factors[k], count, this.spare), count, out);
        product = out;
      }
      this.values[j] = product;
    }
  }

  private factorValues({ variable, level, power, transform }: TermFactor, count: number, out: number): number {
    const { kernels, doubles } = this.store.heap;
    const { values } = this.variables[variable];
    if (level !== undefined) kernels.indicate(values, level, count, out);
    else if (transform === 'sqrt') kernels.squareRoot(values, count, out);
    else if (power === 2) kernels.multiply(values, values, count, out);
    else if (transform === undefined && power === undefined) return values;
    else {
      for (let i = 0; i < count; i++) {
        const value = doubles[values / 8 + i];
        doubles[out / 8 + i] = power === undefined ? Math.log(value) : value ** power;
      }
      if (count % 2) doubles[out / 8 + count] = 0;
    }
    return out;
  }
}
