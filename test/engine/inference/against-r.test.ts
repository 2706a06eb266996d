import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fit } from '../../../src/engine/app/fit';
import { diagnose } from '../../../src/engine/explore/diagnostics';
import { pValue, criticalValue95 } from '../../../src/engine/inference/distributions';
import { checkOptions } from '../../../src/report/check-options';
import { assertClose, column, FEATURES, fitted, fixture, R, TRIAL, withFit, withTable } from '../../support/helpers';

const on = (target: string, more = {}) => ({ target, features: FEATURES, ...more });
const columnsOf = (result, expected) =>
  Object.fromEntries(Object.keys(expected).map((key) => [key, column(result, key)]));
const inFileOrder = (points, key: string) => points.toSorted((a, b) => a.line - b.line).map((point) => point[key]);

describe('statistics, against R', () => {
  it('match summary(lm), car::vif, cooks.distance and qqnorm', () =>
    withFit(TRIAL, on('yield', { threads: 2 }), async (made) => {
      assertClose(columnsOf(made.result, R.linear.coefficients), R.linear.coefficients);
      assertClose(made.result.metrics, R.linear.metrics);
      assertClose(column(made.result, 'vif').slice(1), R.linear.vif);
      const { points } = await diagnose(made);
      for (const key of ['cook', 'standardized', 'expected']) assertClose(inFileOrder(points, key), R.linear[key], 8);
    }));

  it('match summary(glm), pROC::auc and cooks.distance', () =>
    withFit(TRIAL, on('cured', { threads: 2 }), async (made) => {
      assertClose(columnsOf(made.result, R.logistic.coefficients), R.logistic.coefficients, 8);
      assertClose(made.result.metrics, R.logistic.metrics);
      const { points, curves } = await diagnose(made);
      assertClose(inFileOrder(points, 'cook'), R.logistic.cook, 7);
      assert.deepEqual(curves!.thresholds[30], R.logistic.confusionAt30);
      assertClose(
        curves!.calibration.map((bin) => bin.observed),
        R.logistic.calibration,
      );
    }));

  it('match nnet::multinom', async () => {
    const result = await fitted(TRIAL, on('grade'));
    assertClose(column(result, 'standardized'), R.multinomial.standardized, 5, 1e-6);
    assertClose(
      column(result, 'statistic').filter((_, i) => i % 6),
      R.multinomial.slopeZ,
      5,
      1e-5,
    );
    assertClose(result.metrics.aic, R.multinomial.aic);
  });

  it('match glmnet, with exact zeros, by either solver', async () => {
    const cases = [
      ['yield', 60, 1, R.lasso],
      ['cured', 20, 0.5, R.netLogistic],
      ['grade', 8, 0.5, R.netMultinomial],
    ] as const;
    for (const [target, lambda, l1Ratio, expected] of cases) {
      assert.ok(expected.includes(0));
      for (const solver of ['newton', 'gradient-descent']) {
        const result = await fitted(
          TRIAL,
          on(target, { lambda, l1Ratio, solver, tolerance: 1e-12, learningRate: 0.5 }),
        );
        assertClose(column(result, 'standardized'), expected, 6);
        assert.deepEqual([result.coefficients[1].stdError, result.metrics.aic], [null, null]);
      }
    }
  });

  it('match lm on derived terms', async () => {
    const result = await fitted(TRIAL, { target: 'yield', features: ['log(dose)', 'dose^3', 'sqrt(age)', 'age:site'] });
    assert.deepEqual(column(result, 'term').slice(-3), ['age:site[east]', 'age:site[north]', 'age:site[west]']);
    assertClose(column(result), R.derived);
    await assert.rejects(fitted('x,y\n1,2\n\n0,3\n2,5\n', { features: ['log(x)'] }), /log\(x\) has no value on line 4/);
  });

  it('match predict.lm on a test file', () =>
    withTable(TRIAL, {}, (table) =>
      withTable(readFileSync(fixture('trial-new.csv')), {}, async (test) => {
        const { result } = await fit(table, checkOptions(on('yield')), {}, test);
        assertClose(result.testMetrics, R.linear.test);
        assertClose(result.convergence.history.at(-1)!.testCost, R.linear.test.rmse ** 2 / 2);
      }),
    ));

  it('match pt and qt far into the tail', () => {
    for (const { t, df, p, reach } of R.tails) assertClose([pValue(t, df), criticalValue95(df)], [p, reach], 8);
  });
});
