import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fit } from '../../src/engine/app/fit';
import type { Fit } from '../../src/engine/explore/fitted';
import { readTable } from '../../src/engine/formats/read';
import { readModel, writeModel } from '../../src/engine/predict/model-file';
import { predict } from '../../src/engine/predict/predict';
import type { Predictor } from '../../src/engine/predict/predictor-schema';
import type { Table } from '../../src/engine/table/table';
import { checkOptions } from '../../src/report/check-options';
import type { Changes, ReadOptions } from '../../src/report/options';
import { random } from './random';

export { random };

/** Tests run as bundles in out/. */
export const ROOT = resolve(__dirname, '..');
export const fixture = (name: string) => join(ROOT, 'test/fixtures', name);
export const TRIAL = readFileSync(fixture('trial.csv'), 'utf8');
/** R's answers for TRIAL. fixtures/oracle.R made them. */
export const R = JSON.parse(readFileSync(fixture('oracle.json'), 'utf8'));
/** R's tests of nested models on TRIAL. fixtures/anova.R made them. */
export const ANOVA = JSON.parse(readFileSync(fixture('anova.json'), 'utf8'));
export const FEATURES = ['dose', 'mass', 'site', 'age'];

export const inputOf = (data: string | Uint8Array) => ({ name: 'data.csv', bytes: Buffer.from(data) });

export async function withTable<T>(data: string | Uint8Array, given: Changes, use: (table: Table) => T | Promise<T>) {
  const table = await readTable(inputOf(data), checkOptions(given));
  try {
    return await use(table);
  } finally {
    await table.pool.close();
  }
}

export function withFit<T>(data: string | Uint8Array, given: Changes, use: (fitted: Fit) => T | Promise<T>) {
  return withTable(data, given, async (table) => use(await fit(table, checkOptions(given))));
}

export const fitted = (data: string | Uint8Array, given: Changes = {}) => withFit(data, given, ({ result }) => result);
export const column = (result, key = 'estimate'): number[] => result.coefficients.map((row) => row[key]);
export const codes = (result): string[] => result.notices.map((notice) => notice.code);
export const csv = (header: string, rows: unknown[][]) =>
  `${[header, ...rows.map((row) => row.join(','))].join('\n')}\n`;

/** Every number in `expected`, however nested, to this many significant digits. */
export function assertClose(actual, expected, digits = 9, absolute = 0, path = 'value') {
  if (typeof expected === 'number') {
    const near =
      typeof actual === 'number' && Math.abs(actual - expected) <= Math.abs(expected) * 10 ** -digits + absolute;
    assert.ok(near, `${path} is ${actual}, expected ${expected}`);
    return;
  }
  assert.ok(Object.keys(expected).length > 0, `${path} has nothing to compare`);
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `the length of ${path}`);
  for (const key of Object.keys(expected)) assertClose(actual[key], expected[key], digits, absolute, `${path}.${key}`);
}

/** Correlated features, and a target that is a number or one of some classes. */
export function madeUp(rows: number, features: number, classes = 0, seed = 1) {
  const { normal, uniform } = random(seed);
  const weights = Array.from({ length: Math.max(classes, 1) }, () =>
    Array.from({ length: features }, () => normal() / Math.sqrt(features)),
  );
  const lines = Array.from({ length: rows }, () => {
    const shared = normal();
    const x = weights[0].map(() => 0.8 * normal() + 0.6 * shared);
    const scores = weights.map(
      (w) =>
        w.reduce((sum, weight, j) => sum + weight * x[j], 0) + (classes ? -Math.log(-Math.log(uniform())) : normal()),
    );
    return [
      ...x.map((value, j) => (value * (j + 1) + j).toFixed(4)),
      classes ? `c${scores.indexOf(Math.max(...scores))}` : scores[0].toFixed(4),
    ];
  });
  return csv([...weights[0].map((_, j) => `x${j}`), 'y'].join(','), lines);
}

const scratchFolders: string[] = [];
const removeScratchFolders = () => scratchFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true }));

/** A folder that lasts as long as the process. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'fit-test-'));
  if (scratchFolders.push(folder) === 1) process.on('exit', removeScratchFolders);
  const path = (name: string) => join(folder, name);
  const write = (name: string, data: string | Uint8Array) => {
    writeFileSync(path(name), data);
    return path(name);
  };
  return { folder, path, write };
}

export function cli(...args: string[]) {
  return spawnSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...args], { encoding: 'utf8', maxBuffer: 2 ** 28 });
}

/** Fits, saves the model and opens it again. */
export const savedPredictor = (data: string | Uint8Array, given: Changes = {}) =>
  withFit(data, given, ({ predictor, options, result }) => {
    const text = writeModel({ predictor: predictor!, options, report: result });
    return readModel({ name: 'model', text }).predictor;
  });

/** The number or the index of the class for each row, or null. */
export async function predictionsOf(predictor: Predictor, data: string | Uint8Array, chosen: ReadOptions = {}) {
  const { values, stride, rows } = await predict(predictor, inputOf(data), chosen, { collect: true });
  return Array.from({ length: rows }, (_, row) => (Number.isNaN(values[row * stride]) ? null : values[row * stride]));
}

export const noticeOf = (result, code: string) =>
  result.notices.find((notice) => notice.code === code) ??
  assert.fail(`No notice ${code} among ${codes(result).join()}`);
