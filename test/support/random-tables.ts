// Ordinary tables in random spellings, and random options that suit them.
import Papa from 'papaparse';
import { range } from '../../src/engine/algebra/arrays';
import type { Changes } from '../../src/report/options';
import { random } from './random';

export interface RandomTable {
  bytes: Buffer;
  /** What it takes to read it. */
  reading: Changes;
  /** A set of options for a fit. Each call gives another. */
  options: () => Changes;
}

export function randomTable(seed: number): RandomTable {
  const { uniform, normal } = random(seed);
  const pick = <T>(items: readonly T[]): T => items[Math.floor(uniform() * items.length)];
  const sometimes = (chance: number) => uniform() < chance;
  const delimiter = pick([',', ';', '\t', '|', ':']);
  const mark = pick(['.', ',']);
  const decimal = (value: number, digits: number) => value.toFixed(digits).replace('.', mark);
  const money = pick([(text: string) => text, (text: string) => `${text} kr`, (text: string) => `£${text}`]);
  const date = pick([
    (d: number, m: number) => `${d}/0${m}/2026`,
    (d: number, m: number) => `0${m}/${d}/2026`,
    (d: number, m: number) => `2026-0${m}-${d}`,
  ]);
  const gap = pick(['', 'NA', '-999', '?']);

  const rows = range(pick([90, 301, 700])).map((i) => {
    const [dose, price, group] = [1 + 9 * uniform(), 100 * uniform(), i % 3];
    const score = (dose - 5) / 3 + group / 2 + normal();
    const features = [
      decimal(dose, 3),
      money(decimal(price, 2)),
      date(11 + (i % 4) * 5, 1 + (i % 2)),
      ['Åby', 'Côte', 'NA-west'][group],
      pick(['3.1', '3.10', 'rc', 'beta']),
      pick(['1', '02', '2', '30']),
      `22345678901234567${pick(['11', '12', '13'])}`,
    ];
    const targets = [
      decimal(score, 2),
      score > 0.5 ? 'yes' : 'no',
      'abc'[Math.min(2, Math.floor(Math.abs(score + normal())))],
    ];
    return [...features, ...targets].map((cell) => (i > 8 && sometimes(0.01) ? gap : cell));
  });
  const header = ['dose', 'price', 'day', 'town', 'version', 'zone', 'depot', 'score', 'passed', 'grade'];
  const title = sometimes(0.3) ? 'A survey\n\n' : '';
  const text =
    title + Papa.unparse([header, ...rows], { delimiter, newline: pick(['\n', '\r\n']), quotes: sometimes(0.3) });
  const encoding = pick(['utf8', 'latin1', 'utf16le'] as const);

  const options = (): Changes => {
    const target = pick(['score', 'passed', 'grade']);
    const features = [
      'dose',
      ...['price', 'day', 'town', 'version', 'zone', 'depot', 'log(dose)', 'price:town'].filter(() => sometimes(0.45)),
    ];
    const testFraction = pick([0, 0, 0.25]);
    return {
      target,
      features,
      categorical: ['depot', ...['zone', 'day'].filter(() => sometimes(0.5))],
      positive: target === 'grade' && sometimes(0.4) ? 'b' : null,
      model: target === 'passed' && sometimes(0.2) ? 'perceptron' : 'auto',
      lambda: pick([0, 0, 3, 30, ...(target === 'score' ? (['cv'] as const) : [])]),
      l1Ratio: pick([0, 1]),
      standardize: sometimes(0.8),
      solver: 'newton',
      folds: 3,
      epochs: 3,
      testFraction,
    };
  };
  return {
    bytes: Buffer.from(text, encoding),
    reading: {
      missing: ['-999'],
      delimiter: delimiter === ':' ? delimiter : null,
      encoding: encoding === 'utf16le' ? 'utf-16le' : null,
      threads: pick([1, 1, 1, 3]),
    },
    options,
  };
}
