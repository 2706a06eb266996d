// Which row of a target file belongs to which row of the data, by an id that both have.
import { goToLine } from '../../report/cures';
import { formatCount, listOf, plural, quote } from '../../report/format';
import { FitError } from '../../report/problem';
import { range } from '../algebra/arrays';
import type { Cell } from '../table/cells';
import { cellsOf } from '../table/column-cells';
import type { Column } from '../table/columns';
import { formatDate, readDate, type DateOrder } from '../table/dates';
import { majorityOf } from '../table/evidence';
import { levelOf } from '../table/levels';
import { nameFinder } from '../table/names';
import type { DescribedFile } from './csv/load';
import { placesOf, type Pairing } from './pairing';

export interface Key {
  inData: Column;
  inTargets: Column;
}

/** Undefined for a row that lacks a part of its id. */
type Ids = (string | undefined)[];

/** The columns that both files name, as long as the target file has another. Failing those, the one id of each. */
export function sharedKeys(data: DescribedFile, targets: DescribedFile): Key[] {
  if ([data, targets].some((file) => file.headerLine === 0 || file.extent.form === 'arrays')) return [];
  const find = nameFinder(data.columns.map((column) => column.name));
  const keys = targets.columns.flatMap((inTargets) => {
    const inData = data.columns[find(inTargets.name)] as Column | undefined;
    return inData?.unnamed === inTargets.unnamed ? [{ inData, inTargets }] : [];
  });
  if (keys.length === targets.columns.length) return keys.filter((key) => key.inTargets.exclusion === 'id');
  if (keys.length > 0 || targets.columns.length === 1) return keys;
  const [ofData, ofTargets] = [data, targets].map((file) => file.columns.filter(({ exclusion }) => exclusion === 'id'));
  return ofData.length === 1 && ofTargets.length === 1 ? [{ inData: ofData[0], inTargets: ofTargets[0] }] : [];
}

/** Only a name that both files give it makes a column the same in both for certain. */
const isCertain = ({ inData, inTargets }: Key): boolean =>
  !inData.unnamed && nameFinder([inData.name])(inTargets.name) === 0;

function describeKey(key: Key): string {
  const [ours, theirs] = [key.inData, key.inTargets].map(({ unnamed, name }) => (unnamed ? 'the index' : quote(name)));
  return isCertain(key) || ours === theirs ? ours : `${ours} and ${theirs}`;
}

/** Undefined for a column of no dates, or of dates that could be read either way. */
function dateOrderOf({ kind, survey: { dateOrders } }: Column): DateOrder | undefined {
  if (kind !== 'date') return undefined;
  return majorityOf(dateOrders) ?? (dateOrders.ambiguous.first ? undefined : 'day-first');
}

/** Numbers and dates are the same however each file writes them. */
function idReader(file: DescribedFile, column: Column, key: Key): (cell: Cell) => string | undefined {
  const both = [key.inData, key.inTargets];
  const rule = { ...column.levelRule, byValue: both.some(({ kind }) => kind === 'number') };
  const order = both.every(dateOrderOf) && dateOrderOf(column);
  return (cell) => {
    const level = levelOf(cell, rule, file.missing);
    const days = order && level ? readDate(level)?.[order] : undefined;
    return days === undefined || Number.isNaN(days) ? level : formatDate(days);
  };
}

async function idsOf(file: DescribedFile, keys: Key[], side: keyof Key): Promise<Ids> {
  const parts: Ids[] = [];
  for (const key of keys) parts.push((await cellsOf(file.pool, key[side].index)).map(idReader(file, key[side], key)));
  if (parts.length === 1) return parts[0];
  return range(file.rows).map((row) =>
    parts.every((part) => part[row] !== undefined) ? parts.map((part) => part[row]).join(' | ') : undefined,
  );
}

async function rowsById(targets: DescribedFile, ids: Ids, keyNames: string): Promise<Map<string | undefined, number>> {
  const rowOfId = new Map<string | undefined, number>();
  for (const [row, id] of ids.entries()) {
    if (rowOfId.has(id)) {
      const { lines } = await placesOf(targets);
      const message =
        `${targets.name} has ${quote(id!)} in ${keyNames} twice, on lines ${lines[rowOfId.get(id)!]} and ${lines[row]}, ` +
        'so its rows cannot be matched with those of the data. Give each id one target.';
      throw new FitError(message, [{ ...goToLine(lines[row]), file: 'target' }]);
    }
    if (id !== undefined) rowOfId.set(id, row);
  }
  return rowOfId;
}

const countsRows = (ids: Ids): boolean => [0, 1].some((first) => ids.every((id, row) => id === String(first + row)));

/** Undefined where the columns turn out to be no id that the files share. */
export async function pairByIds(data: DescribedFile, targets: DescribedFile, all: Key[]): Promise<Pairing | undefined> {
  const certain = all.filter(isCertain);
  const keys = certain.length ? certain : all;
  if (keys.length === 0) return undefined;
  const [dataIds, targetIds] = [await idsOf(data, keys, 'inData'), await idsOf(targets, keys, 'inTargets')];
  // Files that list the same ids in the same order belong together row by row, even where an id repeats.
  if (data.rows === targets.rows && dataIds.every((id, row) => id === targetIds[row]))
    return { targetRows: range(data.rows), notices: [] };

  const keyNames = listOf(keys.map(describeKey));
  const rowOfId = await rowsById(targets, targetIds, keyNames);
  const targetRows = dataIds.map((id) => rowOfId.get(id) ?? -1);
  const unmatched = targetRows.filter((row) => row < 0).length;
  if (certain.length === 0) {
    // An index that merely counts the rows may have been reset after they were filtered or shuffled.
    const mayBeReset = countsRows(dataIds) || countsRows(targetIds);
    const areIndexes = keys.every(({ inData, inTargets }) => inData.unnamed && inTargets.unnamed);
    const matchesWhole = data.rows - unmatched >= Math.min(data.rows, targets.rows);
    if (!matchesWhole && (mayBeReset || !areIndexes)) return undefined;
    if (mayBeReset && data.rows === targets.rows) {
      throw new FitError(
        `${data.name} and ${targets.name} have the same numbers in ${keyNames}, in another order, so it is unclear which rows belong ` +
          'together. To match them by these numbers, give that column the same name in both. To match them by line, remove it.',
      );
    }
  }
  if (unmatched === data.rows) {
    throw new FitError(
      `${data.name} and ${targets.name} both have ${keyNames}, but no value of it in common. ` +
        'Choose the target file that belongs to this data.',
    );
  }
  const without = unmatched ? ` It has no target for ${formatCount(unmatched)} of ${plural(data.rows, 'row')}.` : '';
  const message = `The rows of ${targets.name} are matched by ${keyNames}.${without}`;
  return { targetRows, notices: [{ code: 'matched-by-id', message }] };
}
