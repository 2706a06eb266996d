// Runs the exported functions in Python, SQLite and PostgreSQL. docs/development.md says what to install.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import Papa from 'papaparse';
import { exportCode } from '../../src/engine/export/code';
import { assertAnswers, fileOf, oddCases, type Answer, type Case } from '../support/exported';
import { ROOT, scratchFolder } from '../support/helpers';
import { randomCases } from '../support/random-cases';
import { RULE_CASES } from '../support/rule-cases';
import { usePostgreSql } from './postgresql';

const { write } = scratchFolder();

/** The rows as texts, and if they fit, in typed columns. */
function tablesOf({ columns, rows, mark, tidy }: Case, database: 'SQLite' | 'PostgreSQL') {
  const typed = (cell: string, j: number) => {
    const { type } = columns[j];
    if (cell.trim() === '') return null;
    // SQLite has no booleans, and programs store 1 and 0.
    if (type === 'boolean' && database === 'SQLite' && /^(true|false)$/i.test(cell)) return Number(/^t/i.test(cell));
    return type === 'text' ? cell : cell.replace(mark, '.');
  };
  return (tidy ? ['text', 'typed'] : ['text']).map((how) => {
    const fields = columns.map(({ name, type }) => `"${name.replaceAll('"', '""')}" ${how === 'text' ? 'text' : type}`);
    return {
      tool: `${database}, ${how}`,
      create: `CREATE TABLE data (${fields.join(', ')})`,
      rows: how === 'text' ? rows : rows.map((row) => row.map(typed)),
    };
  });
}

/** From a query's header and rows. */
function answersIn({ predictor }: Case, [header, ...rows]: (string | number | null)[][]): Answer[] {
  const first = header.findIndex((name) => String(name).startsWith('predicted_'));
  return rows.map((row) => {
    const [value, ...rest] = row.slice(first).map((cell) => (cell === '' ? null : cell));
    if ([value, ...rest].every((cell) => cell === null)) return null;
    if (!predictor.target.levels) return Number(value);
    return { label: String(value), probabilities: rest.length ? rest.map(Number) : undefined };
  });
}

async function checkInPython(cases: Case[]) {
  const jobs = cases.map(async (each) => ({
    ...each,
    file: fileOf(each),
    tables: tablesOf(each, 'SQLite'),
    python: await exportCode('python', each.predictor),
    sql: await exportCode('sql', each.predictor),
  }));
  const args = [
    join(ROOT, 'test/peers/load-and-predict.py'),
    write('cases.json', JSON.stringify(await Promise.all(jobs))),
  ];
  const results = JSON.parse(execFileSync('python', args, { encoding: 'utf8', stdio: 'pipe', maxBuffer: 2 ** 28 }));
  for (const [i, each] of cases.entries()) {
    const { functions, queries } = results[i];
    for (const tool of Object.keys(functions)) assertAnswers(each, tool, functions[tool]);
    for (const tool of Object.keys(queries)) assertAnswers(each, tool, answersIn(each, queries[tool]));
  }
}

async function checkInPostgreSql(cases: Case[], psql: (script: string) => string) {
  const literal = (cell: string | number | null) =>
    cell === null ? 'NULL' : `'${String(cell).replaceAll("'", "''")}'`;
  const runs = cases.flatMap((each) => tablesOf(each, 'PostgreSQL').map((table) => ({ each, ...table })));
  const scripts = runs.map(async ({ each, create, rows }) => {
    const values = rows.map((row) => `(${row.map(literal).join(', ')})`);
    const query = await exportCode('sql', each.predictor);
    return `${create};\nINSERT INTO data VALUES ${values.join(', ')};\n${query}DROP TABLE data;\n\\echo END OF CASE\n`;
  });
  const outputs = psql((await Promise.all(scripts)).join('')).split('\nEND OF CASE\n');
  for (const [i, { each, tool }] of runs.entries())
    assertAnswers(each, tool, answersIn(each, Papa.parse<string[]>(outputs[i], { delimiter: ',' }).data));
}

const CASES: Record<string, () => Promise<Case[]>> = {
  'keep names and levels text': oddCases,
  'read each kind of cell by its rule': () => Promise.resolve(RULE_CASES),
  "give Predict's answers on random tables": () => randomCases(40),
};

describe('exported functions in Python and SQLite', () => {
  for (const [name, cases] of Object.entries(CASES)) it(name, async () => checkInPython(await cases()));
});

describe('exported functions in PostgreSQL', () => {
  const psql = usePostgreSql();
  for (const [name, cases] of Object.entries(CASES)) it(name, async () => checkInPostgreSql(await cases(), psql));
});
