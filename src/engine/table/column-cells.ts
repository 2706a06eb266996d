// A column's cells, fetched from the shards.
import { joinArrays } from '../algebra/arrays';
import { plainCell, type Cell } from './cells';
import type { Pool } from './pool';
import { shardJob } from './shard';

export const cellsJob = shardJob('cells', ({ store }, { column, every }: { column: number; every: number }) => {
  const cells: Cell[] = [];
  for (let row = 0; row < store.rows; row += every) cells.push(plainCell(store.columns[column].cell(row)));
  return cells;
});

/** Of every row, or of evenly spaced ones. */
export async function cellsOf(pool: Pool, column: number, every = 1): Promise<Cell[]> {
  return (await pool.run(cellsJob, { column, every })).flat();
}

export const numbersJob = shardJob('numbers', ({ store }, column: number) => {
  const values = store.columns[column].toArray();
  return values.includes(NaN) ? values.filter((value) => !Number.isNaN(value)) : values;
});

/** Those that the scanner has converted. */
export async function numbersOf(pool: Pool, column: number): Promise<Float64Array> {
  return joinArrays(await pool.run(numbersJob, column));
}
