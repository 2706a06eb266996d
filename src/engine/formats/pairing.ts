// Which row of a target file belongs to which row of the data: by an id that both have, or else by their order.
import { goToLine } from '../../report/cures';
import { formatCount, listOf, plural, quote } from '../../report/format';
import { aboutFile, FitError, type Notice } from '../../report/problem';
import { range, sum } from '../algebra/arrays';
import { cellsOf } from '../table/column-cells';
import type { Column } from '../table/columns';
import { levelOf } from '../table/levels';
import { nameFinder } from '../table/names';
import { shardJob } from '../table/shard';
import type { Loaded } from './csv/load';

export interface DescribedFile extends Loaded {
  columns: Column[];
}

interface Key {
  inData: Column;
  inTargets: Column;
}

export interface Pairing {
  /** For each row of the data, that of its target, or -1. */
  targetRows: number[];
  notices: Notice[];
}

/** The columns that both files name, as long as the target file has another. */
export function sharedKeys(data: DescribedFile, targets: DescribedFile): Key[] {
  if ([data, targets].some((file) => file.headerLine === 0 || file.extent.form === 'arrays')) return [];
  const find = nameFinder(data.columns.map((column) => column.name));
  const keys = targets.columns.flatMap((inTargets) => {
    const inData = data.columns[find(inTargets.name)] as Column | undefined;
    return inData?.unnamed === inTargets.unnamed ? [{ inData, inTargets }] : [];
  });
  return keys.length < targets.columns.length ? keys : keys.filter((key) => key.inTargets.exclusion === 'id');
}

export const rowPlacesJob = shardJob('rowPlaces', ({ store }) => ({
  lines: new Int32Array(store.rows).map((_, row) => store.lineOf(row)),
  emptyRuns: store.emptyRuns(),
}));

interface Places {
  /** Of each row. */
  lines: number[];
  /** Each row's index when empty rows count too. */
  positions: number[];
  /** The rows when all empty ones count, those after the last row too. */
  length: number;
}

export async function placesOf(file: Loaded): Promise<Places> {
  const parts = await file.pool.run(rowPlacesJob, undefined);
  const lines = ([] as number[]).concat(...parts.map((part) => Array.from(part.lines)));
  const runs = parts.flatMap((part) => part.emptyRuns);
  let [nextRun, emptyRows] = [0, file.leadingEmptyRows];
  const positions = lines.map((line, row) => {
    for (; nextRun < runs.length && runs[nextRun].line < line; nextRun++) emptyRows += runs[nextRun].rows;
    return row + emptyRows;
  });
  return { lines, positions, length: file.rows + file.leadingEmptyRows + sum(runs.map((run) => run.rows)) };
}

/** Undefined for a row that lacks a part of its id. */
async function idsOf(file: DescribedFile, columns: Column[], byValue: boolean[]): Promise<(string | undefined)[]> {
  const parts: (string | undefined)[][] = [];
  for (const [k, { index, levelRule }] of columns.entries()) {
    const rule = { ...levelRule, byValue: byValue[k] };
    parts.push((await cellsOf(file.pool, index)).map((cell) => levelOf(cell, rule, file.missing)));
  }
  if (parts.length === 1) return parts[0];
  return range(file.rows).map((row) =>
    parts.every((part) => part[row] !== undefined) ? parts.map((part) => part[row]).join(' | ') : undefined,
  );
}

async function pairByIds(data: DescribedFile, targets: DescribedFile, keys: Key[]): Promise<Pairing> {
  const byValue = keys.map(({ inData, inTargets }) => inData.kind === 'number' || inTargets.kind === 'number');
  const [dataIds, targetIds] = [
    await idsOf(
      data,
      keys.map((key) => key.inData),
      byValue,
    ),
    await idsOf(
      targets,
      keys.map((key) => key.inTargets),
      byValue,
    ),
  ];
  // Files that list the same ids in the same order belong together row by row, even where an id repeats.
  if (data.rows === targets.rows && dataIds.every((id, row) => id === targetIds[row]))
    return { targetRows: range(data.rows), notices: [] };

  const keyNames = listOf(keys.map((key) => quote(key.inData.name)));
  const rowOfId = new Map<string | undefined, number>();
  for (const [row, id] of targetIds.entries()) {
    if (rowOfId.has(id)) {
      const { lines } = await placesOf(targets);
      const message =
        `${targets.name} has ${quote(id!)} in ${keyNames} twice, on lines ${lines[rowOfId.get(id)!]} and ${lines[row]}, ` +
        `so its rows cannot be matched with those of ${data.name}. Give each id one target.`;
      throw new FitError(message, [{ ...goToLine(lines[row]), file: 'target' }]);
    }
    if (id !== undefined) rowOfId.set(id, row);
  }
  const targetRows = dataIds.map((id) => rowOfId.get(id) ?? -1);
  const unmatched = targetRows.filter((row) => row < 0).length;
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

/**
 * An empty row may be a row whose values are missing, or mere spacing. The two files tell which: they must come out
 * equally long.
 */
async function pairByOrder(data: Loaded, targets: Loaded): Promise<Pairing> {
  const inTurn = { targetRows: range(data.rows), notices: [] };
  const sides = [await placesOf(data), await placesOf(targets)].map(({ lines, positions, length }) => {
    const afterGap = positions.findIndex((position, row) => position > row);
    const gapLine = afterGap < 0 ? undefined : lines[afterGap] - 1;
    return { positions, gapLine, shortest: positions.at(-1)! + 1, longest: length };
  });
  if (data.rows === targets.rows && sides.every((side) => side.gapLine === undefined)) return inTurn;

  const [ours, theirs] = sides;
  const fitsAsGaps = ours.shortest <= theirs.longest && theirs.shortest <= ours.longest;
  const fitsAsSpacing = data.rows === targets.rows && sides.some((side) => side.gapLine === undefined);
  if (ours.shortest === theirs.shortest || (fitsAsGaps && data.rows !== targets.rows)) {
    const rowAt = new Map(theirs.positions.map((position, row) => [position, row]));
    return { targetRows: ours.positions.map((position) => rowAt.get(position) ?? -1), notices: [] };
  }
  if (fitsAsSpacing && !fitsAsGaps) return inTurn;

  const lengths = `${data.name} has ${plural(data.rows, 'row')}, but ${targets.name} has ${formatCount(targets.rows)}.`;
  const gapLine = theirs.gapLine ?? ours.gapLine;
  if (gapLine === undefined) throw new FitError(`${lengths} Each row needs one target.`);
  const question = {
    message:
      `${data.rows === targets.rows ? '' : `${lengths} `}Line ${gapLine} of ${theirs.gapLine ? targets.name : data.name} is empty, ` +
      'so it is unclear which rows belong together. Write NA for a missing value, and remove the other empty lines.',
    cures: [goToLine(gapLine)],
  };
  const { message, cures } = theirs.gapLine ? aboutFile(question, targets.name, 'target') : question;
  throw new FitError(message, cures);
}

export function pairRows(data: DescribedFile, targets: DescribedFile, keys: Key[]): Promise<Pairing> {
  return keys.length ? pairByIds(data, targets, keys) : pairByOrder(data, targets);
}
