// One shard's side of categories: from cells to labels and to the indices of levels.
import { formatCount } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { MAP_BYTES, MAP_SLOTS } from '../kernels/layout';
import { isMissing, readNumber } from '../table/cells';
import { formatDate } from '../table/dates';
import { cellsOf, type Store } from '../table/store';
import { ALL_ROWS, type Category, type Rows, type Variable } from './plan';
import { Selection } from './selection';

/** Distinct cells, as raw bits, and how often each occurs. */
interface Tally {
  cells: BigUint64Array;
  counts: number[];
}

export class Categories {
  private readonly wholeColumns = new Map<number, Tally | undefined>();
  private readonly dateColumns = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly missing: string[],
  ) {}

  /** To be told when the cells of a column have been converted. */
  forget(column: number, toDays: boolean): void {
    this.wholeColumns.delete(column);
    if (toDays) this.dateColumns.add(column);
  }

  /** How many of the rows have each level. Undefined where there are too many levels to count. */
  count(category: Category, rows: Rows): Map<string, number> | undefined {
    const tally = this.tally(category.column, rows);
    if (!tally) return undefined;
    const { heap } = this.store;
    const counts = new Map<string, number>();
    heap.scoped(() => {
      const cells = this.copyIn(tally);
      tally.counts.forEach((count, i) => {
        const label = this.labelAt(cells + 8 * i, category);
        if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + count);
      });
    });
    return counts;
  }

  /** Allocates a map from each cell to the index of its level, or to NaN. Without levels, any label gives 0. */
  mapOf({ column, levels, positive, naIsLevel = false }: Variable): number {
    const tally = this.tally(column, ALL_ROWS);
    if (!tally) throw new FitError(`Column ${column + 1} has more than ${formatCount(LIMITS.levels)} levels.`);
    const { heap } = this.store;
    const indices = new Map(levels?.map((level, i) => [level, i]));
    const indexOf = (label: string): number => {
      // "$5" in one file is the level 5 of another, where the column was read as numbers.
      const spellings = indices.has(label) ? [label] : [label, String(readNumber(label)?.['.'])];
      if (positive !== undefined) return Number(spellings.includes(positive));
      return levels ? (indices.get(spellings.at(-1)!) ?? NaN) : 0;
    };
    const map = this.emptyMap();
    heap.kernels.tally(map, this.copyIn(tally), tally.counts.length);
    this.eachSlot(map, (slot) => {
      const label = this.labelAt(slot, { column, naIsLevel });
      heap.doubles[slot / 8 + 1] = label === undefined ? NaN : indexOf(label);
    });
    return map;
  }

  private labelAt(address: number, { column, naIsLevel }: Category): string | undefined {
    const cell = this.store.cellAt(address);
    if (typeof cell === 'number') return this.dateColumns.has(column) ? formatDate(cell) : String(cell);
    if (cell === null || this.missing.includes(cell)) return undefined;
    return isMissing(cell) && !(naIsLevel && cell === 'NA') ? undefined : cell;
  }

  private tally(column: number, rows: Rows): Tally | undefined {
    const whole = rows.from === ALL_ROWS.from && rows.to === ALL_ROWS.to;
    if (whole && this.wholeColumns.has(column)) return this.wholeColumns.get(column);
    const { heap } = this.store;
    const tally = heap.scoped(() => {
      const map = this.emptyMap();
      const scratch = heap.columns();
      const selection = new Selection(this.store, rows);
      let fits = true;
      selection.each(
        () =>
          (fits = heap.kernels.tally(map, selection.cells(cellsOf(selection.block, column), scratch), selection.count)),
        () => fits,
      );
      if (!fits) return undefined;
      const slots: number[] = [];
      this.eachSlot(map, (slot) => slots.push(slot / 8));
      const bits = new BigUint64Array(heap.bytes.buffer);
      return { cells: BigUint64Array.from(slots, (at) => bits[at]), counts: slots.map((at) => heap.doubles[at + 1]) };
    });
    if (whole) this.wholeColumns.set(column, tally);
    return tally;
  }

  private copyIn({ cells }: Tally): number {
    const { heap } = this.store;
    const address = heap.allocate(cells.byteLength);
    heap.bytes.set(new Uint8Array(cells.buffer), address);
    return address;
  }

  private emptyMap(): number {
    const map = this.store.heap.allocate(MAP_BYTES);
    this.store.heap.bytes.fill(0xff, map, map + MAP_BYTES);
    return map;
  }

  private eachSlot(map: number, visit: (slot: number) => void): void {
    const { ints } = this.store.heap;
    for (let slot = map; slot < map + 16 * MAP_SLOTS; slot += 16) if (ints[slot / 4 + 1] !== -1) visit(slot);
  }
}
