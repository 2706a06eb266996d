// One huge value, and starts or stops far from the optimum.
import assert from 'node:assert/strict';
import { range } from '../../../src/engine/algebra/arrays';
import { assertClose, codes, column, csv, fitted, madeUp, random, withFit } from '../../support/helpers';

describe('one huge value', () => {
  // The oracle is the fit without that row: on its own side of the boundary, it has no loss at all.
  it('is no separation, and changes no estimate or error', async () => {
    for (const [rows, classes] of [
      [200, 2],
      [200, 3],
      [40_000, 2],
    ]) {
      const data = madeUp(rows, 8, classes);
      const clean = await fitted(data);
      const slopes = [0, ...clean.coefficients.filter(({ term }) => term === 'x0').map(({ estimate }) => estimate!)];
      const winner = slopes.indexOf(Math.max(...slopes));
      for (const huge of ['1e6', '3e10', '1e16', '1e40']) {
        for (const solver of ['auto', 'newton'] as const) {
          const result = await fitted(`${data}${huge},1,2,3,4,5,6,7,c${winner}\n`, { solver });
          assert.deepEqual(
            [result.lambda, result.convergence.status],
            [0, 'converged'],
            `${rows}, ${classes}, ${huge}`,
          );
          for (const key of ['estimate', 'stdError'])
            assertClose(column(result, key), column(clean, key), 6, 1e-9, `${key} at ${huge}`);
        }
      }
    }
  });

  it('may stand in two columns of a row, or under a penalty on unscaled terms', async () => {
    const data = madeUp(200, 2, 2);
    const [, first, second] = column(await fitted(data));
    for (const [row, options] of [
      [`1e8,1e8,c${Number(first + second > 0)}`, {}],
      [`1e12,1,c${Number(first > 0)}`, { lambda: 1, standardize: false }],
    ] as const)
      assertClose(column(await fitted(`${data}${row}\n`, options)), column(await fitted(data, options)), 6);
  });

  it('is refused where it ties weights more closely than doubles can', async () => {
    const data = madeUp(200, 1, 3);
    const slopes = [
      0,
      ...(await fitted(data)).coefficients.filter(({ term }) => term === 'x0').map((each) => each.estimate!),
    ];
    await assert.rejects(fitted(`${data}1e20,c${slopes.indexOf(Math.min(...slopes))}\n`), /contradict the rest/);
  });

  // One fold's error dwarfs the others, and the standard error of such a mean is the mean itself.
  it('leaves cross-validation a finite standard error', async () => {
    const rows = range(10).map((i) => [i ? i : 1e45, 1e40 * (i + (i % 3))]);
    const last = (await fitted(csv('x,y', rows), { lambda: 'cv' })).crossValidation!.path.at(-1)!;
    assert.ok(last.error > 1e160);
    assertClose(last.stdError, last.error);
  });

  it('hides no separation by another term', async () => {
    const [header, ...rows] = madeUp(200, 1, 2).trim().split('\n');
    const flagged = rows.map((row, i) => (i < 3 ? `1,${row.replace(/c\d/, 'c1')}` : `0,${row}`));
    for (const label of ['c0', 'c1'])
      assert.ok(
        codes(await fitted([`flag,${header}`, ...flagged, `0,3e10,${label}`].join('\n'))).includes('separated'),
      );
  });

  // The oracle is ridge regression on one z-scored feature in closed form, fitted anew without each row.
  it('costs leave-one-out what it should', async () => {
    const { normal } = random(2);
    const clean = range(20).map((i) => [i, 2 * i + normal()]);
    for (const rows of [clean.with(7, [1e8, 15]), clean.with(7, [7, 1e8]), clean.with(7, [1e8, 2e8])]) {
      const errorAt = (strength: number) => {
        const squares = rows.map(([x, y], held) => {
          const rest = rows.toSpliced(held, 1);
          const mean = (of: (row: number[]) => number) => rest.reduce((sum, row) => sum + of(row), 0) / rest.length;
          const [meanX, meanY] = [mean(([a]) => a), mean(([, b]) => b)];
          const slope = mean(([a, b]) => (a - meanX) * (b - meanY)) / mean(([a]) => (a - meanX) ** 2) / (1 + strength);
          return (meanY + slope * (x - meanX) - y) ** 2;
        });
        return squares.reduce((a, b) => a + b) / rows.length;
      };
      const { path } = (await fitted(csv('x,y', rows), { lambda: 'cv', folds: 20 })).crossValidation!;
      assertClose(
        path.map(({ error }) => error),
        path.map(({ lambda }) => errorAt(lambda / 20)),
        6,
      );
    }
  });
});

describe("descent's status", () => {
  const { normal } = random(4);
  const offset = csv(
    'x,y',
    range(60).map((i) => [i / 6, 1e6 + i / 3 + normal()]),
  );

  // Each step leaves 0.9 of the intercept's error, which starts at a million.
  it('is converged only where the predictions are those of the optimum', async () => {
    const after = (maxIterations: number) => fitted(offset, { solver: 'gradient-descent', maxIterations });
    for (const steps of [50, 150]) {
      const { convergence, coefficients } = await after(steps);
      assert.deepEqual([convergence.status, coefficients[1].pValue], ['stopped-short', null]);
    }
    assert.equal((await after(200)).convergence.status, 'converged');
  });

  it('stands beside that of the answer under auto', async () => {
    const statuses = async (given: object) => {
      const { status, descent } = (await fitted(offset, given)).convergence;
      return [status, descent?.status];
    };
    assert.deepEqual(await statuses({}), ['converged', 'converged']);
    assert.deepEqual(await statuses({ learningRate: 3 }), ['converged', 'diverged']);
    assert.deepEqual(await statuses({ maxIterations: 50 }), ['converged', 'stopped-short']);
    assert.deepEqual(await statuses({ solver: 'newton' }), ['converged', undefined]);
  });
});

describe('initial weights of a multinomial model', () => {
  it('may be given for each class or for each after the first, whatever λ the fit ends with', async () => {
    const separated = csv(
      'x,y',
      range(30).map((i) => [i, `c${Math.floor(i / 10)}`]),
    );
    for (const data of [separated, madeUp(90, 1, 3)]) {
      const starts = [
        [0.1, 0.3],
        [0, 0.1, 0.3],
      ].map((initialWeights) =>
        withFit(data, { initialWeights }, ({ result }) => [result.convergence.initialCost!, ...column(result)]),
      );
      const [afterFirst, forEach] = await Promise.all(starts);
      assertClose(afterFirst, forEach, 9, 1e-12);
      assertClose(forEach.slice(1), column(await fitted(data)), 8, 1e-10);
      await assert.rejects(fitted(data, { initialWeights: [1] }), /for each of 3 classes, or for each after the first/);
    }
  });
});
