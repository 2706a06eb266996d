import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { Session } from '../../../src/engine/app/session';
import { checkOptions } from '../../../src/report/check-options';
import { csv, random, scratchFolder } from '../../support/helpers';

const { write } = scratchFolder();
const { normal, uniform } = random(3);
const ROWS = Array.from({ length: 600 }, (_, i) => {
  const [x, price] = [normal(), 100 * uniform()];
  const day = new Date(Date.UTC(2026, 0, 1 + (i % 9))).toISOString().slice(0, 10);
  const score = x + price / 50 - 1 + 2 * normal();
  return [i % 50 ? x : '', `$${Math.round(price / 10) + 1}`, day, 'abc'[i % 3], score, score > 0 ? 'yes' : 'no'];
});
const TEXT = csv('x,price,day,site,score,passed', [...ROWS, ['', '', '', 'Total', '', '']]);
const FEATURES = ['x', 'log(price)', 'day', 'site'];
const ignore = () => undefined;

/** Runs `work` as if Cancel came just before its n-th look at the flag. Returns how often it looked. */
async function cancelledAt(n: number, work: () => Promise<unknown>) {
  const { load } = Atomics;
  let looks = 0;
  Atomics.load = (() => Number(++looks >= n)) as never;
  try {
    await (n === Infinity ? work() : assert.rejects(work(), { kind: 'cancelled' }));
  } finally {
    Atomics.load = load;
  }
  return looks;
}

describe('cancelling at any moment', () => {
  const cases = {
    linear: { target: 'score', testFraction: 0.2, maxIterations: 5 },
    logistic: { maxIterations: 3 },
    perceptron: { model: 'perceptron', epochs: 3 },
    'cross-validation': { target: 'score', lambda: 'cv', folds: 2, l1Ratio: 1, maxIterations: 3 },
  };
  for (const [name, given] of Object.entries(cases)) {
    it(`spoils nothing for the next run: ${name}`, async () => {
      const options = checkOptions({ features: FEATURES, ...given });
      const session = new Session({ stage: ignore, curve: ignore, step: ignore });
      const data = { name: 'data.csv.gz', bytes: gzipSync(TEXT) };
      const work = async () => {
        await session.read(options);
        const result = await session.fit(options);
        const { rows } = await session.predictFile(data, write('out.csv', ''));
        const rest = [rows, await session.diagnostics(), await session.histograms(['day', 'site'])];
        return [{ ...result, convergence: { ...result.convergence, seconds: 0 } }, ...rest];
      };
      await session.open({ data });
      let expected: unknown;
      const looks = await cancelledAt(Infinity, async () => (expected = await work()));
      assert.ok(looks > 100);
      for (let n = 1; n <= looks; n += Math.ceil(looks / 30)) {
        await session.open({ data });
        await cancelledAt(n, work);
        assert.deepEqual(await work(), expected, `after a cancel at ${n} of ${looks}`);
      }
    });
  }
});
