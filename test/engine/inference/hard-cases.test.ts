import assert from 'node:assert/strict';
import fc from 'fast-check';
import { assignGroups } from '../../../src/engine/design/split';
import { TEST_GROUP } from '../../../src/engine/design/subsets';
import { diagnose } from '../../../src/engine/explore/diagnostics';
import { assertClose, codes, column, csv, fitted, madeUp, random, withFit } from '../../support/helpers';

const range = (count: number) => Array.from({ length: count }, (_, i) => i);
const rowsOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
const headerOf = (text: string) => text.split('\n', 1)[0];

describe('a fit', () => {
  for (const [kind, classes] of Object.entries({ linear: 0, logistic: 2, multinomial: 3 })) {
    it(`is the same under shuffled rows, rescaled columns and 1, 2 or 5 threads: ${kind}`, async () => {
      const property = fc.asyncProperty(
        fc.nat(),
        fc.constantFrom(301, 1500, 30_000),
        fc.constantFrom(2, 5),
        fc.constantFrom(-19, 12),
        async (seed, rows, threads, power) => {
          const data = madeUp(rows, 9, classes, seed);
          const { uniform } = random(seed);
          const shuffled = rowsOf(data)
            .map((row) => ({ row, key: uniform() }))
            .sort((a, b) => a.key - b.key);
          const changed = csv(
            headerOf(data),
            shuffled.map(({ row: [first, ...rest] }) => [`${first}e${power}`, ...rest]),
          );
          const [before, after] = [await fitted(data, { threads: 1 }), await fitted(changed, { threads })];
          assertClose(column(after, 'standardized'), column(before, 'standardized'), 9, 1e-11);
          assertClose(column(after, 'statistic'), column(before, 'statistic'), 7, 1e-9);
          assertClose(after.metrics, before.metrics, 9);
        },
      );
      await fc.assert(property, { seed: 4, numRuns: 4 });
    });
  }

  // The oracle is the polynomial itself: every value is a whole number below 2^53.
  it('recovers a polynomial of degree 9 that is too ill-conditioned for doubles, on few rows and on many', async () => {
    for (const rows of [41, 20_000]) {
      const data = csv(
        'x,y',
        range(rows).map((i) => [10 + (i % 41), range(10).reduce((sum, k) => sum + (10 + (i % 41)) ** k, 0)]),
      );
      assertClose(column(await fitted(data, { features: range(9).map((k) => `x^${k + 1}`) })), Array(10).fill(1), 5);
    }
  });

  it('gives a logistic fit the same figures on nearly collinear terms as on their differences', async () => {
    const rows = rowsOf(madeUp(6000, 2, 2)).map(
      ([a, b, y]) => [Math.round(1e4 * +a), Math.round(1e4 * +b), y] as const,
    );
    const plain = await fitted(csv('a,b,y', rows as never));
    const tangled = await fitted(
      csv(
        'a,b,y',
        rows.map(([a, b, y]) => [a, 1e7 * a + b, y]),
      ),
    );
    assertClose(
      tangled.coefficients[2],
      { estimate: plain.coefficients[2].estimate, stdError: plain.coefficients[2].stdError },
      7,
    );
  });

  it('names what an aliased term duplicates, and fits without it', async () => {
    const data = madeUp(40_000, 3);
    const result = await fitted(
      csv(
        'x0,x1,total,x2,y',
        rowsOf(data).map(([a, b, c, y]) => [a, b, (+a + 2 * +b).toFixed(4), c, y]),
      ),
    );
    assert.match(result.notices[0].message, /"total" is aliased: .* "x0" and "x1"/);
    assert.deepEqual(column(result).splice(3, 1), [null]);
    assertClose(column(result).toSpliced(3, 1), column(await fitted(data)));
  });

  it('says when there are more terms than rows, or the target leaks', async () => {
    const few = await fitted(madeUp(6, 10));
    assert.ok(codes(few).includes('more-terms-than-rows'));
    assert.match(few.withheld!, /as many parameters as rows/);
    const leaking = await fitted(
      csv(
        'x,cents,y',
        rowsOf(madeUp(50, 1)).map(([x, y]) => [x, (100 * +y).toFixed(2), y]),
      ),
    );
    assert.deepEqual(leaking.notices.find(({ code }) => code === 'target-leak')!.cures![0].change, {
      exclude: ['cents'],
    });
  });

  it('finds complete and partial separation, at any size and from any start', async () => {
    for (const rows of [60, 60_000]) {
      const base = rowsOf(madeUp(rows, 8, 2));
      const header = `${range(8)
        .map((j) => `x${j}`)
        .join()},flag,y`;
      const complete = csv(
        header,
        base.map((row, i) => [...row.slice(0, 8), i % 2, +row[0] + +row[1] > 1]),
      );
      const partial = csv(
        header,
        base.map((row, i) => [...row.slice(0, 8), Number(i < 3), i < 3 ? 'c1' : row[8]]),
      );
      for (const solver of ['auto', 'newton'] as const) {
        for (const [data, names] of [
          [complete, /"x1", "x0"|"x1" and "x0"/],
          [partial, /by "flag":/],
        ] as const) {
          const result = await fitted(data, { solver });
          assert.deepEqual([result.lambda, result.convergence.status], [1, 'converged']);
          assert.match(result.notices.find(({ code }) => code === 'separated')!.message, names);
        }
      }
    }
  });

  it('finds separation after a step, or from a start, that saturates the probabilities', async () => {
    const complete = 'x,y\n-900,0\n-500,0\n400,1\n1000,1\n';
    const partial = 'x,flag,y\n1,0,0\n2,0,1\n3,0,0\n4,0,1\n2,1,1\n3,1,1\n';
    const starts = [
      [complete, { learningRate: 1e6 }],
      [complete, { standardize: false }],
      ...[30, 45, 80, 1e6].map((w) => [partial, { initialWeights: [0, w] }]),
    ];
    for (const [data, given] of starts as [string, object][]) {
      assertClose(column(await fitted(data, given)), column(await fitted(data, { ...given, lambda: 1 })), 9, 1e-12);
    }
  });

  // By symmetry the intercept is 0, and the slope solves Σ x·(y − p) = 0.
  it('leaves alone a fit that is only near separation', async () => {
    for (const gap of [1e-2, 1e-6]) {
      const rows = [
        [-gap, 1],
        [gap, 0],
        ...range(50).flatMap((i) => [
          [-1 - i, 0],
          [1 + i, 1],
        ]),
      ];
      const result = await fitted(csv('x,y', rows));
      const slope = column(result)[1];
      assert.deepEqual([result.lambda, codes(result).includes('separated')], [0, false]);
      assertClose(
        rows.reduce((sum, [x, y]) => sum + x * (y - 1 / (1 + Math.exp(-slope * x))), 0),
        0,
        0,
        1e-7 * gap,
      );
    }
  });

  it('keeps the extremes in the sample of a large file', () =>
    withFit(madeUp(30_000, 2).replace(/\n(?=(?:.*\n){9}$)/, '\n0,0,500\n'), { threads: 2 }, async (made) => {
      const { points, influential } = await diagnose(made);
      assert.ok(points.length > 1900 && points.length < 2300);
      assert.deepEqual([influential[0].line, influential[0].actual], [29_993, 500]);
    }));
});

describe('held-out rows', () => {
  it('are dealt in proportion to the classes, into even folds', () => {
    const property = fc.property(fc.array(fc.nat(2), { minLength: 40, maxLength: 200 }), fc.nat(), (classes, seed) => {
      const groups = assignGroups(classes, 0.25, 4, seed);
      const count = (group: number, k?: number) =>
        classes.filter((each, i) => groups[i] === group && (k ?? each) === each).length;
      for (const k of range(3))
        assert.ok(Math.abs(count(TEST_GROUP, k) - classes.filter((each) => each === k).length / 4) <= 0.5);
      const sizes = range(4).map((fold) => count(fold));
      assert.ok(Math.max(...sizes) - Math.min(...sizes) <= 1);
    });
    fc.assert(property, { seed: 5 });
  });

  it('are refused as folds where a class would be missing from one', () =>
    assert.rejects(fitted(`${madeUp(40, 1, 2)}1,rare\n`, { lambda: 'cv' }), /"rare" has one/));

  it('have no part in the fit or its scaling, on any number of threads', async () => {
    const data = madeUp(900, 3);
    const groups = assignGroups(Array(900).fill(0), 0.3, 1, 7);
    const alone = await fitted(
      csv(
        headerOf(data),
        rowsOf(data).filter((_, i) => groups[i] !== TEST_GROUP),
      ),
      { lambda: 50 },
    );
    const split = await fitted(data, { testFraction: 0.3, seed: 7, lambda: 50, threads: 5 });
    assert.deepEqual(split.rows, { read: 900, used: 630, test: 270 });
    assertClose(column(split, 'standardized'), column(alone, 'standardized'), 11);
  });
});
