// The oracle is calculus: each function's stationary points are known in closed form.
import assert from 'node:assert/strict';
import { eigenvectors } from '../../../src/engine/minimize/eigenvectors';
import { minimize } from '../../../src/engine/minimize/minimize';
import { assertClose } from '../../support/helpers';

const run = async (formula: string, start: string, more = {}) =>
  (await minimize({ formula, start, isGradient: formula.includes(';'), learningRate: 0.1, ...more })).result;

const NO_MINIMA: [formula: string, start: string, what: string][] = [
  ['x^2 - y^2', 'x=3, y=0', 'saddle'],
  ['2*x; -2*y', 'x=3, y=0', 'saddle'],
  ['x*y', 'x=0, y=0', 'saddle'],
  ['x^3', 'x=0', 'saddle'],
  ['x^3', 'x=1', 'saddle'],
  ['x^2 + y^3', 'x=2, y=0', 'saddle'],
  ['x^3 - 3*x*y^2', 'x=0, y=0', 'saddle'],
  ['x*y*z + w^2', 'x=0, y=0, z=0, w=1', 'saddle'],
  ['(x + 2*y)^2 - (2*x - y)^4', 'x=1, y=2', 'saddle'],
  ['(x + y + z)^2 + (x - y)^2 - 0.001*(x + y - 2*z)^2', 'x=1, y=1, z=1', 'saddle'],
  ['(x - 1000000)^2 - y^2', 'x=0, y=0', 'saddle'],
  ['-exp(-x^2)', 'x=4', 'flat stretch'],
  ['-x^4', 'x=0', 'maximum'],
  ['-4*x^3;', 'x=0', 'maximum'],
  ['cos(x) + cos(y)', 'x=0, y=0', 'maximum'],
  ['-x^2', 'x=0.000001', 'maximum'],
];

const MINIMA: [formula: string, start: string, more?: object][] = [
  ['x^4', 'x=0'],
  ['x^4', 'x=1'],
  ['4*x^3;', 'x=1'],
  ['x^2 + y^6', 'x=1, y=1'],
  ['abs(x)^1.5', 'x=1', { tolerance: 0.2 }],
  ['sqrt(x^2 + 1e-12)', 'x=0'],
  ['(x - y)^2', 'x=3, y=1'],
  ['(x^2 + y^2 - 1)^2', 'x=0.5, y=1'],
  ['(x*y - 1)^2', 'x=2, y=1'],
  ['x^2 - x^3', 'x=0.3'],
  ['x^4 - 3*x^2 + x', 'x=2', { learningRate: 0.02 }],
  ['x*log(x)', 'x=1'],
  ['sin(x)', 'x=10000000'],
  ['sin(x)^2 + cos(x)^2', 'x=1'],
  ['(1 - x)^2 + 100*(y - x^2)^2', 'x=-1.2, y=1', { learningRate: 0.001 }],
];

describe('where minimizing comes to rest', () => {
  for (const [formula, start, what] of NO_MINIMA) {
    it(`is a ${what} for ${formula} from ${start}`, async () => {
      const { convergence, notices } = await run(formula, start);
      assert.equal(convergence.status, 'stopped-short');
      assert.match(notices[0].message, new RegExp(`^This is [^:]*${what}`));
    });
  }

  for (const [formula, start, more] of MINIMA) {
    it(`is a minimum for ${formula} from ${start}`, async () =>
      assert.equal((await run(formula, start, more)).convergence.status, 'converged'));
  }

  it('is not reached on a slope that is merely gentle', async () => {
    for (const formula of ['1e-7*(x - 100)^2', 'x/100000']) {
      const { convergence, notices } = await run(formula, 'x=0');
      assert.deepEqual(
        [convergence.status, Object.keys(notices[0].cures![0].change!)],
        ['stopped-short', ['tolerance']],
      );
    }
  });

  it('is never called a saddle at a corner', async () => {
    const { notices } = await run('abs(x) + y^2', 'x=0.25, y=1');
    assert.doesNotMatch(notices.map(({ message }) => message).join(), /saddle|maximum/);
  });

  it('offers a start that leads to a minimum, and none where the function falls without end', async () => {
    const formula = 'x^2 + (y^2 - 1)^2';
    const { change } = (await run(formula, 'x=1, y=0')).notices[0].cures![0];
    const { point, convergence } = await run(formula, '', change);
    assert.equal(convergence.status, 'converged');
    assertClose([point.x, Math.abs(point.y)], [0, 1], 4, 1e-4);
    assert.deepEqual((await run('x^2 - y^2', 'x=3, y=0')).notices[0].cures, []);
  });

  it('is searched along the eigenvectors of the Hessian', () => {
    // The second difference matrix has the eigenvectors sin(jkπ/(n + 1)).
    const rows = [0, 1, 2, 3].map((i) => Float64Array.from([0, 1, 2, 3], (j) => [2, -1, 0, 0][Math.abs(i - j)]));
    for (const [k, vector] of eigenvectors(rows).entries()) {
      const sines = [1, 2, 3, 4].map(
        (j) => Math.sign(vector[0]) * Math.sqrt(2 / 5) * Math.sin((j * (k + 1) * Math.PI) / 5),
      );
      assertClose([...vector], sines, 12);
    }
  });
});
