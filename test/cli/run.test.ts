import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { relative } from 'node:path';
import { ANOVA, assertClose, cli, column, fixture, R, scratchFolder, TRIAL } from '../support/helpers';

const { path, write } = scratchFolder();
const data = write('trial.csv', TRIAL);
mkdirSync(path('analyses'));

function analysis(keys: object) {
  const file = { format: 'fit-regression-analysis', formatVersion: 1, data: '../trial.csv', ...keys };
  return write('analyses/a.fit.json', JSON.stringify(file));
}

const timeless = (json: string) => JSON.parse(json, (key, value) => (key === 'seconds' ? 0 : value));

describe('running an analysis file', () => {
  it('repeats a file of format 1 from another folder, as R fits and tests it', () => {
    const run = (name: string) =>
      JSON.parse(cli('run', relative('.', fixture(`analyses/${name}.v1.fit.json`)), '--json').stdout);
    const { models, tests } = run('nested');
    assert.deepEqual(
      models.map((model) => model.name),
      ['dose', 'with mass', 'all'],
    );
    assertClose(column(models[2]), R.linear.coefficients.estimate);
    assertClose(models[2].testMetrics, R.linear.test);
    assertClose(tests.slice(1), ANOVA.linear);
    const [first, second, penalized] = run('by-hand').tests;
    assertClose([second], ANOVA.logistic);
    assert.deepEqual([first, penalized], [null, null]);
  });

  it('gives for one model exactly what fit gives', () => {
    const file = analysis({ options: { target: 'cured', lambda: 'cv', testFraction: 0.25, seed: 7 } });
    const flags = ['--target', 'cured', '--lambda', 'cv', '--test-fraction', '0.25', '--seed', '7'];
    assert.deepEqual(timeless(cli('run', file, '--json').stdout), {
      models: [timeless(cli('fit', data, ...flags, '--json').stdout)],
      tests: [null],
    });
    assert.equal(cli('run', file).stdout, cli('fit', data, ...flags).stdout);
  });

  it('takes an absolute path, and a target in a file of its own', () => {
    write('analyses/y.csv', 'y\n1\n3.5\n5\n7\n');
    const file = analysis({ data: write('x.csv', 'x\n0\n1\n2\n3\n'), targetFile: 'y.csv' });
    assertClose(column(JSON.parse(cli('run', file, '--json').stdout).models[0]), [1.2, 1.95]);
  });

  it('prints each summary and then the tests', () => {
    const { stdout } = cli('run', fixture('analyses/nested.v1.fit.json'));
    assert.match(stdout, /^== with mass ==\nLinear/m);
    assert.match(stdout, new RegExp(`^all +[\\d.]+ +F +3 +${ANOVA.linear[1].statistic.toPrecision(4)} `, 'm'));
  });

  it('fails with a way out in the terms of the file', () => {
    const failures: [object, RegExp][] = [
      [{ data: 'gone.csv' }, /no such file.*gone\.csv/],
      [{ models: [{}, { name: 'semi', delimiter: ';' }] }, /Model 1 and semi differ in "delimiter"/],
      [{ models: [{ target: 'site', model: 'linear' }] }, /Try "model": "auto"/],
      [
        { models: [{}, { target: 'yield', solver: 'gradient-descent', learningRate: 50 }] },
        /Error: Model 2: [^]*Try "learningRate": /,
      ],
    ];
    for (const [keys, message] of failures) {
      const { status, stderr } = cli('run', analysis(keys));
      assert.match(stderr, message);
      assert.equal(status, 1);
    }
  });
});
