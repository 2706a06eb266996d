// Which row of a target file belongs to which row of the data, by their order.
import { goToLine } from '../../report/cures';
import { formatCount, plural } from '../../report/format';
import { aboutFile, FitError, type Notice } from '../../report/problem';
import { range, sum } from '../algebra/arrays';
import { shardJob } from '../table/shard';
import type { Loaded } from './csv/load';

export interface Pairing {
  /** For each row of the data, that of its target, or -1. */
  targetRows: number[];
  notices: Notice[];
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

/**
 * An empty row may be a row whose values are missing, or mere spacing. The two files tell which: they must come out
 * equally long.
 */
export async function pairByOrder(data: Loaded, targets: Loaded): Promise<Pairing> {
  const inTurn = { targetRows: range(data.rows), notices: [] };
  const sides = [await placesOf(data), await placesOf(targets)].map(({ lines, positions, length }) => {
    const afterGap = positions.findIndex((position, row) => position > row);
    const gapLine = afterGap < 0 ? undefined : lines[afterGap] - 1;
    return { positions, gapLine, shortest: positions.at(-1)! + 1, longest: length };
  });
  // A total in a file of one column looks like any number, but for the totals beside it in the data.
  const areEquallyLong = [data.rows, data.rows + data.totalsRows].includes(targets.rows);
  if (areEquallyLong && sides.every((side) => side.gapLine === undefined)) return inTurn;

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
