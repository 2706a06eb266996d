// From a file, or a pair of files, to a table.
import type { ReadOptions } from '../../report/options';
import { FitError, inSideFile } from '../../report/problem';
import type { Input } from '../platform/source';
import { describeColumn, isRemark, type Column, type ReadColumn } from '../table/columns';
import { Pool } from '../table/pool';
import { dropSpellings } from '../table/spellings';
import type { Table } from '../table/table';
import { loadCsv, type DescribedFile, type Loaded } from './csv/load';
import { commonMark } from './csv/marks';
import { expectedLike, NOTHING_EXPECTED, type Expected } from './expected';
import { appendTarget } from './target-file';

export interface Companions {
  /** The target, where it is in a file of its own. It becomes the last column. */
  targetFile?: Input;
  expected?: Expected;
}

async function describe(loaded: Loaded): Promise<DescribedFile> {
  const columns: Column[] = [];
  for (const read of loaded.columns) {
    const column = await describeColumn(loaded.pool, read, loaded.rows);
    // A separator at the end of each row is no column.
    if (column.kind !== 'empty' || isNamed(read, loaded)) columns.push(column);
  }
  if (columns.length === 0) throw new FitError(`${loaded.name} has no data: all its cells are missing.`);
  await dropSpellings(loaded.pool, columns);
  return { ...loaded, columns };
}

const isNamed = ({ unnamed }: ReadColumn, { headerLine }: Loaded): boolean => headerLine > 0 && !unnamed;

async function load(input: Input, options: ReadOptions, expected: Expected, pool: Pool): Promise<DescribedFile> {
  return describe(await loadCsv(input, options, expected, pool));
}

async function withTarget(
  data: DescribedFile,
  input: Input,
  options: ReadOptions,
  expected: Expected,
): Promise<DescribedFile> {
  const pool = new Pool();
  try {
    const reading = load(input, { ...options, headerLine: undefined }, { ...expected, headerLine: undefined }, pool);
    return await appendTarget(data, await inSideFile(input.name, 'target', reading));
  } finally {
    await pool.close();
  }
}

function tableOf(file: DescribedFile, options: ReadOptions): Table {
  const { name, pool, rows, columns, notices, extent, showsMarks, delimiter, encoding } = file;
  const appended = columns.some((column) => column.targetFile);
  const summary = {
    delimiter,
    decimal: commonMark(columns.map((column) => column.mark)),
    encoding,
    // The header of a NumPy array is our own.
    headerLine: extent.form === 'arrays' ? 0 : file.headerLine,
    rows,
    columns: columns.map((each) => ({ name: each.name, kind: each.kind, missing: each.missing, reason: each.reason })),
    defaultTarget: appended ? undefined : columns.findLast((column, j) => j > 0 && !isRemark(column))?.name,
  };
  return { name, pool, rows, columns, summary, notices, extent, options, showsMarks };
}

/** The caller closes the table's pool. */
export async function readTable(input: Input, options: ReadOptions, companions: Companions = {}): Promise<Table> {
  const { targetFile, expected = NOTHING_EXPECTED } = companions;
  const pool = new Pool();
  try {
    const data = await load(input, options, expected, pool);
    return tableOf(targetFile ? await withTarget(data, targetFile, options, expected) : data, options);
  } catch (error) {
    await pool.close();
    throw error;
  }
}

/** A test file is read as its data was, wherever it leaves that open. */
export function readTestTable(input: Input, data: Table): Promise<Table> {
  const options = { ...data.options, headerLine: undefined };
  return inSideFile(input.name, 'test', readTable(input, options, { expected: expectedLike(data) }));
}
