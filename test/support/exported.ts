// Cases for the exported functions: a predictor, a file of new rows, and the answer to each.
import assert from 'node:assert/strict';
import Papa from 'papaparse';
import { predictValues, type Predictions } from '../../src/engine/predict/predict';
import type { Predictor } from '../../src/engine/predict/predictor';
import { assertClose, withFit } from './helpers';
import { ODD_HEADER, ODD_MODELS, ODD_ROWS, ODD_TRIAL } from './odd-names';

export type Answer = number | { label: string; probabilities?: number[] } | null;

export interface Column {
  name: string;
  /** Its type in a typed table. */
  type: string;
}

export interface Case {
  name: string;
  predictor: Predictor;
  columns: Column[];
  rows: string[][];
  mark: '.' | ',';
  /** Whether each cell fits its column's type. */
  tidy: boolean;
  /** The one way to load the rows that `expected` is for. */
  only?: 'text' | 'typed';
  expected: Answer[];
  /** Whether a tool may give no answer to a row that has one. */
  mayDecline?: (tool: string, row: number) => boolean;
}

/** With the rows' numbers first, so that none is empty. */
export const fileOf = ({ columns, rows }: Case) =>
  Papa.unparse([['n', ...columns.map(({ name }) => name)], ...rows.map((row, i) => [i, ...row])], { newline: '\n' });

export function answersOf({ model, target }: Predictor, { values, stride, rows }: Predictions): Answer[] {
  return Array.from({ length: rows }, (_, row) => {
    const [first, ...figures] = values.subarray(row * stride, (row + 1) * stride);
    if (Number.isNaN(first)) return null;
    if (!target.levels) return first;
    const probabilities = model === 'logistic' ? [1 - figures[0], figures[0]] : figures;
    return { label: target.levels[first], probabilities: figures.length ? probabilities : undefined };
  });
}

/** `tool` ends in "text" or "typed", by how it loaded the rows. */
export function assertAnswers({ name, rows, only, expected, mayDecline }: Case, tool: string, answers: Answer[]) {
  if (only && !tool.endsWith(only)) return;
  assert.equal(answers.length, expected.length);
  assert.ok(
    expected.some((answer) => answer !== null),
    `${name} has no answer to compare`,
  );
  for (const [i, answer] of answers.entries()) {
    const [wanted, where] = [expected[i], `${tool}, ${name}, ${JSON.stringify(rows[i])}`];
    if (answer === null && mayDecline?.(tool, i)) continue;
    if (wanted === null || answer === null)
      assert.equal(answer, wanted, `${where}: ${JSON.stringify([answer, wanted])}`);
    else if (typeof wanted === 'number' || typeof answer === 'number') assertClose(answer, wanted, 10, 1e-11, where);
    else {
      assert.equal(answer.label, wanted.label, where);
      if (wanted.probabilities) assertClose(answer.probabilities, wanted.probabilities, 9, 1e-12, where);
      else assert.equal(answer.probabilities, undefined);
    }
  }
}

/** Each model on names and levels that would take over code that did not quote them. The oracle is Predict. */
export async function oddCases(): Promise<Case[]> {
  const cases: Case[] = [];
  for (const [name, options] of Object.entries(ODD_MODELS)) {
    const predictor = await withFit(ODD_TRIAL, options, ({ predictor }) => predictor!);
    const rows = ODD_ROWS.slice(0, 25).map((row) =>
      predictor.variables.map((each) => row[ODD_HEADER.indexOf(each.name)]),
    );
    const columns = predictor.variables.map((each) => ({ name: each.name, type: each.levels ? 'text' : 'numeric' }));
    const expected = answersOf(predictor, await predictValues(predictor, rows));
    cases.push({ name, predictor, columns, rows, mark: '.', tidy: true, expected });
  }
  return cases;
}
