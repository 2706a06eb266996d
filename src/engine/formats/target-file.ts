// A target that comes in a file of its own, and becomes the last column of the data.
import { listOf, plural, quote } from '../../report/format';
import { aboutFile, FitError } from '../../report/problem';
import type { Cell } from '../table/cells';
import { cellsOf } from '../table/column-cells';
import { asId, describeColumn, type Column } from '../table/columns';
import { nameColumns } from '../table/names';
import type { Mark } from '../table/numbers';
import { shareOf } from '../table/pool';
import { shardJob } from '../table/shard';
import { joinSurvey, occurrencesIn, surveyColumns } from '../table/survey';
import type { DescribedFile } from './csv/load';
import { pairByOrder, placesOf } from './pairing';
import { pairByIds, sharedKeys } from './pairing-ids';

export const appendColumnJob = shardJob('appendColumn', (shard, args: { cells: Cell[]; mark?: Mark }) => {
  const { store, missing } = shard;
  store.appendColumn(args.cells);
  const [survey] = surveyColumns(store, [args.mark], missing, store.width);
  shard.surveys.push(survey);
  return survey;
});

function targetColumnOf(targets: DescribedFile, keys: Column[]): Column {
  const others = targets.columns.filter((column) => !keys.includes(column));
  const candidates = others.length === 1 ? others : others.filter((column) => !column.exclusion);
  if (candidates.length === 1) return candidates[0];
  const names = listOf(targets.columns.map((column) => quote(column.name)));
  throw new FitError(
    `${targets.name} has ${plural(targets.columns.length, 'column')}, ${names}. ` +
      'A target file has the target alone, or beside an id that the data has too.',
  );
}

export async function appendTarget(data: DescribedFile, targets: DescribedFile): Promise<DescribedFile> {
  const keys = sharedKeys(data, targets);
  const source = targetColumnOf(
    targets,
    keys.map((key) => key.inTargets),
  );
  const pairing = (await pairByIds(data, targets, keys)) ?? (await pairByOrder(data, targets));
  const sourceCells = await cellsOf(targets.pool, source.index);
  const cells = pairing.targetRows.map((row) => sourceCells[row] ?? null);
  const { mark } = source;
  const parts = await data.pool.runEach(appendColumnJob, (i) => ({
    cells: cells.slice(...shareOf(data.rowsByShard, i)),
    mark,
  }));

  // The counts are those of the paired cells, but a message must lead to where a cell stands in its own file.
  const survey = structuredClone(parts.reduce(joinSurvey));
  const inOwnFile = occurrencesIn(source.survey);
  occurrencesIn(survey).forEach((cellsOfKind, k) => (cellsOfKind.first &&= inOwnFile[k].first));

  const written = targets.headerLine > 0 && targets.extent.form !== 'arrays' ? source.name : 'y';
  const name = nameColumns([...data.columns.map((column) => column.name), written], data.columns.length + 1).at(-1)!;
  const { lines } = await placesOf(targets);
  const targetFile = { name: targets.name, lines: pairing.targetRows.map((row) => lines[row]) };
  const read = { index: data.extent.width, name, unnamed: false, survey, mark, targetFile };
  const dataColumns = data.columns.map((column) => (keys.some((key) => key.inData === column) ? asId(column) : column));
  return {
    ...data,
    columns: [...dataColumns, await describeColumn(data.pool, read, data.rows)],
    notices: [
      ...data.notices,
      ...targets.notices.map((notice) => aboutFile(notice, targets.name, 'target')),
      ...pairing.notices,
    ],
    showsMarks: data.showsMarks || targets.showsMarks,
  };
}
