// Runs the exported code in Python, R and SQLite. docs/development.md says what to install.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { exportCode } from '../../src/engine/export/code';
import { assertSamePredictions } from '../support/exported';
import { assertClose, column, FEATURES, scratchFolder, TRIAL, withFit } from '../support/helpers';
import { ODD_MODELS, ODD_RECORDS, ODD_TRIAL } from '../support/odd-names';

const { write } = scratchFolder();
const run = (program: string, name: string, code: string) =>
  JSON.parse(
    execFileSync(program, [write(name, code)], {
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, LC_ALL: 'C.UTF-8' },
    })
      .trim()
      .split('\n')
      .at(-1)!,
  );

const [header, ...rows] = TRIAL.trim()
  .split('\n')
  .map((line) => line.split(','));
const untidy = [
  'A title;;',
  [...header, 'day', 'batch'].join(';'),
  ...rows.map(
    ([dose, mass, site, ...rest], i) =>
      [i % 40 ? dose : 'n/a', `${mass.replace(/^\d/, '$& ')} €`, site.replace('e', 'é'), ...rest]
        .join(';')
        .replaceAll('.', ',') + `;${1 + (i % 28)}.${1 + (i % 3)}.2026;${i % 3},0`,
  ),
  '1;2;Total;3',
].join('\r\n');

const on = (target: string, more = {}) => ({ target, features: FEATURES, ...more });
const FITS: Record<string, [string | Buffer, object]> = {
  ...Object.fromEntries(Object.entries(ODD_MODELS).map(([kind, options]) => [kind, [ODD_TRIAL, options]])),
  'ridge, unscaled': [TRIAL, on('yield', { lambda: 30, standardize: false })],
  'elastic net, with test rows': [TRIAL, on('yield', { lambda: 90, l1Ratio: 0.6, testFraction: 0.25 })],
  'lasso logistic, one against the rest': [TRIAL, on('grade', { lambda: 6, l1Ratio: 1, positive: 'b' })],
  'ridge multinomial, gzipped': [gzipSync(TRIAL), on('grade', { lambda: 2 })],
  'multinomial of two classes': [TRIAL, on('cured', { lambda: 4, model: 'multinomial' })],
  'an untidy file': [
    Buffer.from(untidy.replaceAll('€', '\x80'), 'latin1'),
    { target: 'yield', features: [...FEATURES, 'day', 'batch'], categorical: ['batch'] },
  ],
};

describe('exported scripts', () => {
  for (const [name, [data, options]] of Object.entries(FITS)) {
    it(`repeat the fit in Python and in R: ${name}`, () =>
      withFit(data, options, async (fit) => {
        const script = (kind) =>
          exportCode(kind, fit.assessment!.predictor, { fit, path: write(`it's "data".csv`, data) });
        assertClose(
          run('python', 'fit.py', `${await script('python-script')}print(estimates.to_numpy().T.ravel().tolist())`),
          column(fit.result),
          6,
          1e-9,
          'Python',
        );
        const print = 'cat("[", paste(sprintf("%.17g", estimates), collapse = ","), "]\\n")';
        assertClose(run('Rscript', 'fit.R', (await script('r-script')) + print), column(fit.result), 5, 1e-7, 'R');
      }));
  }
});

describe('exported functions', () => {
  const records = `import json\nrecords = json.load(open(${JSON.stringify(write('records.json', JSON.stringify(ODD_RECORDS)))}))\n`;
  for (const [kind, options] of Object.entries(ODD_MODELS)) {
    it(`predict as we do in Python and in SQLite: ${kind}`, () =>
      withFit(ODD_TRIAL, options, async ({ assessment }) => {
        const { predictor } = assessment!;
        await assertSamePredictions(
          predictor,
          run(
            'python',
            'predict.py',
            `${await exportCode('python', predictor)}${records}print(json.dumps([predict(r) for r in records]))`,
          ),
        );

        const answers: unknown[][] = run(
          'python',
          'query.py',
          `${records}import sqlite3, pandas
base = sqlite3.connect(":memory:")
pandas.DataFrame(records + [{}]).to_sql("data", base, index=False)
print(json.dumps(base.execute(open(${JSON.stringify(write('query.sql', await exportCode('sql', predictor)))}).read()).fetchall()))`,
        );
        assert.ok(answers.pop()!.every((cell) => cell === null));
        const classes = predictor.target.levels?.length ?? 0;
        await assertSamePredictions(
          predictor,
          answers.map((row) => (classes ? { label: row[7 + classes], probabilities: row.slice(8 + classes) } : row[7])),
        );
      }));
  }
});
