import type { Column } from './columns';
import { noOccurrences } from './evidence';
import type { Pool } from './pool';
import { shardJob } from './shard';

export const dropSpellingsJob = shardJob('dropSpellings', ({ store, surveys }, columns: number[]) => {
  for (const column of columns) {
    store.dropSpellings(column);
    surveys[column] = { ...surveys[column], numbersAsText: noOccurrences() };
  }
});

/**
 * The last step of reading. In a column of numbers, "$1,200" means 1200 to any design, so it becomes that for good, and
 * none needs a copy of the column.
 */
export async function dropSpellings(pool: Pool, columns: Column[]): Promise<void> {
  const spelled = columns.filter(
    ({ kind, survey }) => kind === 'number' && survey.numbersAsText.count && !survey.hasLongNumbers,
  );
  if (spelled.length)
    await pool.run(
      dropSpellingsJob,
      spelled.map((column) => column.index),
    );
}
