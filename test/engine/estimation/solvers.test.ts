import assert from 'node:assert/strict';
import { fit } from '../../../src/engine/app/fit';
import { costLandscape } from '../../../src/engine/explore/descent';
import { compareRates } from '../../../src/engine/explore/rates';
import { minimize } from '../../../src/engine/minimize/minimize';
import { checkOptions } from '../../../src/report/check-options';
import {
  assertClose,
  codes,
  column,
  csv,
  fitted,
  madeUp,
  random,
  TRIAL,
  withFit,
  withTable,
} from '../../support/helpers';

function zScored(values: number[]) {
  const mean = values.reduce((a, b) => a + b) / values.length;
  const spread = Math.sqrt(values.reduce((sum, x) => sum + (x - mean) ** 2, 0) / values.length);
  return values.map((x) => (x - mean) / spread);
}

function parse(data: string, standardize: boolean) {
  const rows = data
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
  const columns = rows[0].slice(1).map((_, j) => rows.map((row) => Number(row[j])));
  const scaled = standardize ? columns.map(zScored) : columns;
  return rows.map((row, i) => ({
    x: [1, ...scaled.map((values) => values[i])],
    y: Number(row.at(-1)!.replace('c', '')),
  }));
}

const dot = (a: number[], b: number[]) => a.reduce((sum, value, j) => sum + value * b[j], 0);

describe('gradient descent', () => {
  // The oracle is the textbook's loop over the rows.
  for (const classes of [0, 2]) {
    for (const standardize of [true, false]) {
      it(`takes the textbook's steps: ${classes ? 'logistic' : 'linear'}, standardize ${standardize}`, async () => {
        const data = madeUp(531, 3, classes);
        const rows = parse(data, standardize);
        let theta = [0, 0, 0, 0];
        for (let step = 0; step < 40; step++) {
          const errors = rows.map(({ x, y }) => (classes ? 1 / (1 + Math.exp(-dot(x, theta))) : dot(x, theta)) - y);
          theta = theta.map(
            (value, j) =>
              value -
              (0.03 *
                (dot(
                  errors,
                  rows.map(({ x }) => x[j]),
                ) +
                  (j ? 5 * value : 0))) /
                rows.length,
          );
        }
        const result = await fitted(data, {
          solver: 'gradient-descent',
          learningRate: 0.03,
          lambda: 5,
          maxIterations: 40,
          standardize,
          threads: 2,
        });
        assertClose(column(result, 'standardized'), theta, 11);
        assert.deepEqual([result.convergence.status, result.convergence.iterations], ['stopped-short', 40]);
      });
    }
  }

  it('names a rate that works when it diverges, and for a linear fit the largest', async () => {
    for (const classes of [0, 2, 3]) {
      const descend = (learningRate: number) =>
        fitted(madeUp(200, 4, classes), { solver: 'gradient-descent', learningRate });
      const wild = await descend(80);
      assert.deepEqual([wild.convergence.status, wild.coefficients], ['diverged', []]);
      const largest = Number(/up to ([\d.]+) work/.exec(wild.notices[0].message)![1]);
      assert.equal((await descend(largest)).convergence.status, 'converged');
      if (!classes) assert.equal((await descend(1.02 * largest)).convergence.status, 'diverged');
    }
  });

  it('reaches the optimum under auto at any rate and from any start', async () => {
    for (const [classes, rows] of [
      [0, 200],
      [2, 200],
      [3, 200],
      [2, 120_000],
    ]) {
      const data = madeUp(rows, 4, classes);
      const best = column(await fitted(data, { solver: 'newton' }));
      for (const given of [
        { learningRate: 1e-9 },
        { learningRate: 30 },
        { learningRate: 1e300 },
        { initialBias: 900 },
        { standardize: false },
      ]) {
        assertClose(column(await fitted(data, given)), best, 8, 1e-12);
      }
    }
    assert.ok(codes(await fitted(madeUp(200, 4), { learningRate: 1e-6 })).includes('rate-crawled'));
  });

  it('logs iterations 1…9, 10, 20…90, 100, 200', () =>
    withTable(madeUp(50, 2), {}, async (table) => {
      const steps: number[] = [];
      await fit(table, checkOptions({ solver: 'gradient-descent', learningRate: 0.001, maxIterations: 250 }), {
        step: (step) => steps.push(step.iteration),
      });
      assert.deepEqual(steps, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 200]);
    }));

  // One z-scored feature makes the Hessian the identity: rate 1 lands in a step, and 2 is the limit.
  it('compares rates, and maps the cost around its path', () =>
    withFit(madeUp(80, 1), {}, async (made) => {
      const { best, largestStable, trials } = await compareRates(made);
      assert.deepEqual(
        [best, largestStable, trials.map((trial) => trial.diverged)],
        [1, 1.99, [false, false, false, false, false, true]],
      );
      const { axes, costs, lines } = await costLandscape(made, 0, 1);
      const [b, w] = column(made.result, 'standardized');
      assertClose(
        costs[1],
        made.result.convergence.finalCost! + ((axes[0].values[1] - b) ** 2 + (axes[1].values[0] - w) ** 2) / 2,
      );
      assertClose(lines!.at(-1), column(made.result));
    }));
});

describe('a lasso with more weights than rows', () => {
  // The oracle is the condition for an optimum: each slope of the summed loss is within ±λ, and −λ·sign(w) where w ≠ 0.
  it('converges where its optimum is a whole valley', async () => {
    const [header, ...lines] = TRIAL.trim().split('\n');
    const names = header.split(',');
    const valueOf = (row: string[], term: string) => {
      const [name, level] = term.split(/[[\]]/);
      return term === '(Intercept)' ? 1 : Number(level ? row[names.indexOf(name)] === level : row[names.indexOf(name)]);
    };
    for (const [from, to, lambda] of [
      [10, 21, 1e-6],
      [24, 40, 1e-6],
      [25, 42, 1e-4],
    ]) {
      const rows = lines.slice(from, to).map((line) => line.split(','));
      const result = await fitted(csv(header, rows), { lambda, l1Ratio: 1, solver: 'newton' });
      assert.deepEqual([result.convergence.status, result.rows.used], ['converged', rows.length]);
      const score = (row: string[], label: string) =>
        result.coefficients.reduce((sum, c) => sum + (c.class === label ? c.estimate! * valueOf(row, c.term) : 0), 0);
      const error = (row: string[], label: string) =>
        1 / result.classes!.reduce((sum, k) => sum + Math.exp(score(row, k) - score(row, label)), 0) -
        Number(row.at(-1) === label);
      for (const c of result.coefficients.filter(({ term }) => term !== '(Intercept)')) {
        const z = zScored(rows.map((row) => valueOf(row, c.term)));
        const slope = rows.reduce((sum, row, i) => sum + error(row, c.class!) * z[i], 0) / lambda;
        const excess = c.estimate ? Math.abs(slope + Math.sign(c.estimate)) : Math.abs(slope) - 1;
        assert.ok(excess < 1e-4, `${c.class}: ${c.term} has a slope of ${slope} λ`);
      }
    }
  });
});

describe('the objectives', () => {
  // The oracle is the central difference.
  for (const [classes, lambda] of [
    [0, 3],
    [2, 0],
    [4, 0],
    [4, 3],
  ]) {
    it(`have the derivatives of their costs: ${classes} classes, λ ${lambda}`, () =>
      withFit(madeUp(301, 3, classes), { lambda }, async ({ regression }) => {
        const { size } = regression!.spec.layout;
        const { normal } = random(9);
        const [at, way] = [0, 1].map(() =>
          Float64Array.from({ length: size }, (_, j) => (j % 4 || classes < 3 ? normal() : 0)),
        );
        const [less, here, more] = await Promise.all(
          [-1e-5, 0, 1e-5].map(async (h) =>
            regression!.objective.evaluate(
              at.map((x, j) => x + h * way[j]),
              'hessian',
            ),
          ),
        );
        assertClose(dot([...here.gradient], [...way]), (more.cost - less.cost) / 2e-5, 7);
        const bend = [...at].map((_, i) => dot([...here.hessian!.high.subarray(i * size, (i + 1) * size)], [...way]));
        assertClose(
          bend,
          [...more.gradient].map((slope, i) => (slope - less.gradient[i]) / 2e-5),
          6,
          1e-9,
        );
      }));
  }
});

describe('a large logistic fit', () => {
  const shapes = {
    normal: (x: number) => x,
    skewed: (x: number) => Math.exp(1.5 * x),
    'rarely 1': (x: number) => Number(x > 1.5),
  };
  const table = (shape: (x: number) => number, bias: number, strength: number) => {
    const { normal, uniform } = random(5);
    const rows = Array.from({ length: 12_000 }, () => {
      const x = Array.from({ length: 14 }, () => shape(normal()));
      const score = bias + strength * (x[0] - x[1] + x[2] / 2);
      return [...x, Number(uniform() < 1 / (1 + Math.exp(-score)))];
    });
    return csv('a,b,c,d,e,f,g,h,i,j,k,l,m,n,y', rows);
  };

  // The oracle is the definition: at the optimum the residuals are orthogonal to every term.
  for (const [name, shape] of Object.entries(shapes)) {
    it(`goes downhill to the optimum from its forecast, with ${name} terms`, async () => {
      for (const [bias, strength] of [
        [0, 1],
        [-4, 1],
        [1, 8],
      ]) {
        const data = table(shape, bias, strength);
        const result = await fitted(data);
        const weights = column(result);
        const slopes = weights.map(() => 0);
        for (const { x, y } of parse(data, false)) {
          const residual = 1 / (1 + Math.exp(-dot(weights, x))) - y;
          x.forEach((value, j) => (slopes[j] += (residual * value) / 12_000));
        }
        assertClose(
          slopes,
          slopes.map(() => 0),
          0,
          1e-12,
        );
        const costs = result.convergence.history.map((point) => point.cost);
        assert.ok(costs.every((cost, i) => !i || cost <= costs[i - 1] + 1e-9));
        if (name === 'normal') assert.ok(result.convergence.newtonIterations <= 8, `${bias}, ${strength}`);
      }
    });
  }

  it('is still found to be separated', async () => {
    assert.ok(codes(await fitted(table(shapes.normal, 0, 1e9))).includes('separated'));
  });
});

describe('the perceptron', () => {
  it("follows the textbook's rule across blocks and shards", async () => {
    const data = madeUp(777, 3, 2);
    const w = [0, 0, 0, 0];
    const mistakes = [0, 0, 0, 0, 0];
    for (let epoch = 0; epoch < 5; epoch++) {
      for (const { x, y } of parse(data, false)) {
        if ((2 * y - 1) * dot(w, x) > 0) continue;
        x.forEach((value, j) => (w[j] += (2 * y - 1) * value));
        mistakes[epoch]++;
      }
    }
    const result = await fitted(data, { model: 'perceptron', epochs: 5, standardize: false, threads: 2 });
    assertClose(column(result), w, 11, 1e-12);
    assert.deepEqual(
      result.convergence.history.map((point) => point.cost),
      mistakes,
    );
    assert.deepEqual(result.notices[0].cures![0].change, { model: 'logistic' });
  });

  it('learns AND, and counts the clean pass', async () => {
    const { convergence, metrics } = await fitted('a,b,y\n0,0,0\n0,1,0\n1,0,0\n1,1,1\n', {
      model: 'perceptron',
      standardize: false,
    });
    assert.deepEqual(
      [convergence.status, convergence.history.at(-1), metrics.accuracy],
      ['converged', { iteration: 9, cost: 0, phase: 'perceptron' }, 1],
    );
  });
});

describe('minimizing a function', () => {
  const run = async (formula: string, start = 'x=5', more = {}) =>
    (await minimize({ formula, start, isGradient: false, learningRate: 0.1, ...more })).result;

  // Each step on x² multiplies x by 0.8, and 2·5·0.8^52 is the first gradient below 1e-4.
  it('stops after the first step with a small gradient', async () => {
    for (const result of [await run('f(x) = x**2'), await run('2x', 'x=5', { isGradient: true })]) {
      assertClose(result.point.x, 5 * 0.8 ** 53);
      assertClose(result.convergence.initialCost! - result.convergence.finalCost!, 25);
      assert.equal(result.convergence.iterations, 53);
    }
  });

  it('differentiates every function that it allows', async () => {
    const names =
      'abs sqrt cbrt exp log ln log2 log10 sin cos tan sec csc cot asin acos atan sinh cosh tanh asinh atanh'.split(
        ' ',
      );
    for (const formula of [
      ...names.map((name) => `${name}(x)`),
      'acosh(x + 1)',
      'pow(x, 3)',
      'log(x, 3)',
      'e^(pi*x)',
      'x^x',
    ]) {
      const cost = async (x: number) =>
        (await run(formula, `x=${x}`, { maxIterations: 1, learningRate: 1e-9 })).convergence.initialCost!;
      const { point } = await run(formula, 'x=0.4', { maxIterations: 1, learningRate: 1e-3 });
      assertClose((0.4 - point.x) / 1e-3, ((await cost(0.40001)) - (await cost(0.39999))) / 2e-5, 6, 0, formula);
    }
  });

  it('points at a typo, and allows nothing but mathematics', async () => {
    await assert.rejects(run('x^2 + sinn(x)'), /"sinn" is none of .* position 7/);
    await assert.rejects(run('x^2 + y'), /"y" has no starting value at position 7/);
    await assert.rejects(run('(x + 1'), /position 7/);
    for (const formula of [
      'x.constructor',
      '[x]',
      '"x"',
      'x > 1 ? 1 : 0',
      'x; x',
      'x!',
      'g(x) = x = 2',
      'import(x)',
      'evaluate("1")',
      '(x)(2)[1]',
    ]) {
      await assert.rejects(run(formula), /position/, formula);
    }
  });

  it('ends at once outside the domain, or on a cost that grows', async () => {
    assert.match((await run('sqrt(x)', 'x=1')).notices[0].message, /outside the function's domain/);
    assert.match((await run('-x^2')).notices[0].message, /falls without end/);
    assert.ok((await run('x^2', 'x=5', { learningRate: 1.01 })).convergence.iterations < 20);
    await assert.rejects(run('log(x)', 'x=-1'), /no finite value at the start/);
  });
});
