// Which rows a design uses, and for what.
import { drop } from '../../report/cures';
import { formatCount, plural, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import { joinArrays, sum } from '../algebra/matrix';
import { categoryOf, type Column } from '../table/columns';
import type { Table } from '../table/table';
import { shareOf } from '../workers/pool';
import { cellNotices, describeGaps, gapsIn, type Used } from './gaps';
import { countLevels } from './levels';
import { ALL_ROWS, TEST_GROUP, type Variable } from './plan';
import { checkFolds, dealRows } from './split';

function tooManyLevels({ name }: Column): FitError {
  return new FitError(
    `${quote(name)} has more than ${formatCount(LIMITS.levels)} levels. Leave it out, or group its values.`,
    [drop(name)],
  );
}

/** Leaves out the rows with a gap in a used column, and returns how many each shard has left. */
export async function keepCompleteRows(
  table: Table,
  used: Used[],
  target: Column,
  notices: Notice[],
): Promise<number[]> {
  for (const each of used) {
    const { column, isCategory } = each;
    if (!isCategory || column.kind === 'number') await table.useAsNumbers(column);
    const levels = isCategory && (await countLevels(table.pool, categoryOf(column), ALL_ROWS));
    if (levels === undefined || (levels && levels.size > LIMITS.levels)) throw tooManyLevels(column);
    notices.push(...cellNotices(each));
  }
  const gappy = used.filter((each) => gapsIn(each, table.rows) > 0);
  const required = gappy.map(({ column, isCategory }) => ({ ...categoryOf(column), isCategory }));
  const counts = await table.pool.map((shard) => shard.keepComplete(required));
  const dropped = table.rows - sum(counts);
  const { list, cures } = describeGaps(used, table.rows, target);
  if (sum(counts) < 2) {
    const why = dropped ? `, as values are missing in ${list}` : '';
    throw new FitError(`A fit needs two rows at least, and ${table.name} has ${sum(counts)} to use${why}.`, cures);
  }
  const message = `Left out ${formatCount(dropped)} of ${plural(table.rows, 'row')} for missing values in ${list}.`;
  if (dropped) notices.push({ code: 'rows-dropped', message, cures });
  return counts;
}

/** Deals the usable rows into test rows and folds, if there are to be any. Returns each row's group. */
export async function splitRows(
  table: Table,
  target: Variable,
  counts: number[],
  options: Options,
): Promise<Uint8Array | undefined> {
  const { testFraction = 0, seed } = options;
  if (options.lambda !== 'cv' && !testFraction) return undefined;
  const classes = target.levels
    ? joinArrays(await table.pool.map((shard) => shard.classesOf(target)))
    : new Uint8Array(sum(counts));
  const groups = dealRows(classes, testFraction, options.lambda === 'cv' ? options.folds : 1, seed);
  if (options.lambda === 'cv') checkFolds(target, classes, groups);
  if (testFraction && !groups.includes(TEST_GROUP)) {
    throw new FitError(
      `A test fraction of ${testFraction} of ${plural(groups.length, 'row')} is no row at all. Choose a larger one.`,
    );
  }
  await table.pool.map((shard, i) => shard.setGroups(groups.slice(...shareOf(counts, i))));
  return groups;
}
