import assert from 'node:assert/strict';
import { commonReading, compare } from '../../../src/engine/app/compare';
import { checkOptions } from '../../../src/report/check-options';
import type { Changes } from '../../../src/report/options';
import { ANOVA, assertClose, codes, csv, noticeOf, TRIAL, withTable } from '../../support/helpers';

const candidates = (models: Changes[]) =>
  models.map((each) => ({ options: checkOptions({ target: 'yield', ...each }) }));
const compared = (data: string, ...models: Changes[]) =>
  withTable(data, models[0], (table) => compare(table, candidates(models)));
const testsOf = async (...models: Changes[]) => (await compared(TRIAL, ...models)).tests.slice(1);
const on = (features: string, more: Changes = {}): Changes => ({ features: features.split(','), ...more });

describe('comparing models', () => {
  it("gives the F tests of R's anova, with the variance of the largest model", async () => {
    assertClose(await testsOf(on('dose'), on('dose,mass'), on('dose,mass,site,age')), ANOVA.linear);
    assertClose(await testsOf(on('dose,site'), on('dose')), ANOVA.downwards);
  });

  it("gives the likelihood-ratio tests of R's anova", async () => {
    for (const [target, expected, digits] of [
      ['cured', ANOVA.logistic, 9],
      ['grade', ANOVA.multinomial, 6],
    ])
      assertClose(await testsOf(on('dose', { target }), on('dose,site', { target })), expected, digits);
  });

  it('finds models nested whose terms have other names', async () => {
    assertClose(await testsOf(on('age'), on('age', { categorical: ['age'] })), ANOVA.lackOfFit);
    assertClose(await testsOf(on('age', { categorical: ['age'] }), on('age')), ANOVA.lackOfFit);
    assertClose(await testsOf(on('site'), on('site:grade')), ANOVA.aliased);
  });

  it('fits all on the rows that all can use, on any number of threads', async () => {
    const [header, ...lines] = TRIAL.trim().split('\n');
    const rows = lines.map((line, i) =>
      line.split(',').map((cell, j) => ((j === 1 && i % 7 === 0) || (j === 3 && i % 10 === 0) ? '' : cell)),
    );
    for (const threads of [1, 3]) {
      const { models, tests } = await compared(csv(header, rows), on('age', { threads }), on('age,mass'));
      assert.deepEqual(
        models.map((model) => model.rows.used),
        [185, 185],
      );
      assertClose(tests.slice(1), ANOVA.gaps);
      assert.match(noticeOf(models[0], 'common-rows').message, /31 rows .* "mass"/);
      assert.ok(!codes(models[1]).includes('common-rows'));
    }
  });

  it("leaves a target's stray class out of all models", async () => {
    const data = csv(
      'x,yield',
      Array.from({ length: 60 }, (_, i) => [i % 7, i === 5 ? 99 : i % 2]),
    );
    const { models } = await compared(data, {}, { model: 'linear' });
    assert.deepEqual(
      models.map(({ model, rows }) => [model, rows.used]),
      [
        ['logistic', 59],
        ['linear', 59],
      ],
    );
    noticeOf(models[0], 'stray-class');
  });

  it('has no test where none holds', async () => {
    const unlike = [
      on('mass,site'),
      on('dose'),
      on('dose,site', { lambda: 1 }),
      on('dose,site', { target: 'mass' }),
      on('dose,site', { testFraction: 0.2 }),
      on('dose,site', { solver: 'gradient-descent', maxIterations: 2 }),
      on('dose,site', { solver: 'gradient-descent', learningRate: 50 }),
    ];
    for (const other of unlike) assert.deepEqual(await testsOf(on('dose'), other), [null], JSON.stringify(other));
    const held = (features: string, seed: number) => on(features, { testFraction: 0.2, seed });
    const [sameRows, otherRows] = await testsOf(held('dose', 1), held('dose,site', 1), held('dose,site,age', 2));
    assert.deepEqual([sameRows?.df, otherRows], [2, null]);
    const cured = (features: string, model: Changes['model']) => on(features, { target: 'cured', model });
    assert.deepEqual(await testsOf(cured('dose', 'logistic'), cured('dose,site', 'perceptron')), [null]);
  });

  it('takes no variance from a model that is not nested', async () => {
    const tests = await testsOf(on('dose,site'), on('dose'), on('mass,age,site,grade'));
    assertClose(tests[0], ANOVA.downwards[0]);
    assert.equal(tests[1], null);
  });

  it('says which model fails, and refuses models that read the file differently', async () => {
    await assert.rejects(testsOf(on('dose'), on('dosage')), /Model 2: .*no column "dosage"/);
    assert.throws(
      () => commonReading(candidates([{}, { missing: ['-9'] }])),
      /Model 1 and Model 2 differ in "missing"/,
    );
    commonReading(candidates([{}, { missing: [], keepTotals: false, threads: 2 }]));
  });
});
