// The distinct cells of a column, counted and then translated by hashing their bits.
import { MAP_SLOTS, SLOT_BYTES } from './assembly/layout';
import { past, type Address, type Heap } from './heap';
import { SelectedColumns } from './selected-columns';
import { Selection, type RowGroups, type Subset } from './selection';
import type { ShardColumn } from './shard-column';
import { cellAt, type StoredCell } from './texts';

export interface Tally {
  cells: StoredCell[];
  counts: number[];
  /** The same cells as the kernels see them, as pairs of integers: a NaN would lose its bits on the way. */
  bits: number[];
}

const FEWEST_BITS = 8;
/** A map that turns out too small is tried again with 32 times the slots. */
const MORE_BITS = 5;

/** A map is never filled beyond half. */
const capacityOf = (bits: number): number => 2 ** (bits - 1);

function emptyMap(heap: Heap, bits: number): Address {
  const map = heap.allocate(MAP_SLOTS + SLOT_BYTES * 2 ** bits);
  heap.kernels.clearMap(map, bits);
  return map;
}

function eachSlot(heap: Heap, map: Address, visit: (slot: Address) => void): void {
  let slot = heap.kernels.nextSlot(map, map + MAP_SLOTS) as Address;
  for (; slot; slot = heap.kernels.nextSlot(map, slot + SLOT_BYTES) as Address) visit(slot);
}

/** `fill` adds the cells to a map, and returns false if they do not fit. */
function tally(heap: Heap, atLeast: number, fill: (map: Address) => boolean): Tally | undefined {
  for (let bits = FEWEST_BITS; ; bits += MORE_BITS) {
    const found = heap.scoped(() => {
      const map = emptyMap(heap, bits);
      if (!fill(map)) return undefined;
      const distinct: Tally = { cells: [], counts: [], bits: [] };
      eachSlot(heap, map, (slot) => {
        distinct.cells.push(cellAt(heap, slot));
        distinct.counts.push(heap.doubleMemory[slot / 8 + 1]);
        distinct.bits.push(heap.intAt(slot), heap.intAt(slot, 4));
      });
      return distinct;
    });
    if (found || capacityOf(bits) >= atLeast) return found;
  }
}

const wholeColumns = new WeakMap<ShardColumn, { tally?: Tally; atLeast: number }>();

/** It counts `atLeast` distinct cells, and may give up beyond that. */
export function tallyColumn(column: ShardColumn, atLeast: number): Tally | undefined {
  const known = wholeColumns.get(column);
  if (known && (known.tally || known.atLeast >= atLeast)) return known.tally;
  const { heap, blocks } = column.owner;
  const found = tally(heap, atLeast, (map) =>
    blocks.every((block) => heap.kernels.tally(map, column.addressIn(block), block.rows)),
  );
  wholeColumns.set(column, { tally: found, atLeast });
  return found;
}

export function tallySubset(
  column: ShardColumn,
  groups: RowGroups,
  subset: Subset,
  atLeast: number,
): Tally | undefined {
  const { heap } = column.owner;
  return tally(heap, atLeast, (map) => {
    const selection = new Selection(groups, subset);
    const selected = new SelectedColumns(heap, [column]);
    while (selection.next()) {
      selected.moveTo(selection);
      if (!heap.kernels.tally(map, selected.columns[0].address, selection.count)) return false;
    }
    return true;
  });
}

/** Fills `into` with a number for each cell of `column`. `codes` has one for each cell of the column's tally. */
export function translate(column: ShardColumn, { bits }: Tally, codes: number[], into: ShardColumn): void {
  const { heap } = column.owner;
  heap.scoped(() => {
    const map = emptyMap(heap, Math.max(FEWEST_BITS, Math.ceil(Math.log2(codes.length)) + 2));
    const cells = heap.allocateInts(bits);
    codes.forEach((code, i) => heap.kernels.setEntry(map, past(cells, 8 * i), code));
    column.owner.eachBlock((block) =>
      heap.kernels.translate(map, column.addressIn(block), block.rows, into.addressIn(block)),
    );
  });
}
