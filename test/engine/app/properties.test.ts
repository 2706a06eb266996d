import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fit } from '../../../src/engine/app/fit';
import { Session } from '../../../src/engine/app/session';
import { SHARD_JOBS } from '../../../src/engine/app/shard-jobs';
import { diagnose } from '../../../src/engine/explore/diagnostics';
import { releaseFit } from '../../../src/engine/explore/fitted';
import { evaluate } from '../../../src/engine/predict/evaluate';
import { readModel, writeModel } from '../../../src/engine/predict/model-file';
import { predict } from '../../../src/engine/predict/predict';
import { checkOptions } from '../../../src/report/check-options';
import { assertClose, inputOf, ROOT, withFit, withTable } from '../../support/helpers';
import { randomTable } from '../../support/random-tables';

const SEEDS = Number(process.env.PROPERTY_SEEDS ?? 40);
const timeless = (result) => ({ ...result, convergence: { ...result.convergence, seconds: 0 } });
const ignore = () => undefined;

describe('over random tables, spellings and options', () => {
  it('a saved model predicts the fitted values of its own file', async () => {
    for (let seed = 1; seed <= SEEDS; seed++) {
      const { bytes, reading, options } = randomTable(seed);
      await withFit(bytes, { ...reading, ...options() }, async (made) => {
        const { result } = made;
        const text = writeModel({ predictor: made.predictor!, options: made.options, report: result });
        const { predictor } = readModel({ name: 'model', text });
        const { values, stride } = await predict(predictor, inputOf(bytes), {}, { collect: true });
        // Fewer rows than the diagnostics sample, so it has them all.
        const { points, confusion } = await diagnose(made);
        assert.equal(points.length, result.rows.used);
        const rowOf = (line: number) => line - result.data.headerLine - 1;
        if (confusion) {
          const counts = confusion.map((row) => row.map(() => 0));
          for (const { line, actual } of points) counts[actual][values[rowOf(line) * stride]]++;
          assert.deepEqual(counts, confusion, `seed ${seed}`);
        }
        if (['linear', 'logistic'].includes(result.model)) {
          const predicted = points.map(({ line }) => values[rowOf(line) * stride + (confusion ? 1 : 0)]);
          assertClose(
            predicted,
            points.map((point) => point.fitted),
            9,
            1e-10,
            `seed ${seed}`,
          );
        }
        const { rows, metrics } = await evaluate(predictor, inputOf(bytes), {});
        const known = Object.fromEntries(Object.entries(metrics).filter(([, value]) => value !== null));
        if (rows.used === result.rows.used) assertClose(result.metrics, known, 8, 1e-10, `seed ${seed}`);
        else assert.ok(rows.used > result.rows.used && (result.rows.test || result.lambda > 0), `seed ${seed}`);
      });
    }
  });

  it('any sequence of changes on one loaded table gives what a fresh load gives', async () => {
    for (let seed = 101; seed <= 100 + SEEDS / 4; seed++) {
      const { bytes, reading, options } = randomTable(seed);
      const [session, fresh] = [0, 1].map(() => new Session({ stage: ignore, curve: ignore, step: ignore }));
      await session.open({ data: inputOf(bytes), test: seed % 2 ? inputOf(bytes) : undefined });
      for (let step = 0; step < 6; step++) {
        const given = checkOptions({ ...reading, ...options(), ...(seed % 2 && { testFraction: 0 }) });
        await fresh.open({ data: inputOf(bytes), test: seed % 2 ? inputOf(bytes) : undefined });
        const outcomes: unknown[] = [];
        for (const each of [session, fresh]) {
          await each.read(given);
          const result = timeless(await each.fit(given));
          outcomes.push([
            result,
            each.formFields(),
            await each.histograms(['price', 'day', 'zone']),
            await each.code('sql'),
          ]);
        }
        assert.deepEqual(outcomes[0], outcomes[1], `seed ${seed}, step ${step}`);
      }
      await Promise.all([session, fresh].map((each) => each.open(undefined)));
    }
  });

  it('several designs live on one table, and those that are released give their memory back', async () => {
    const { bytes, reading, options } = randomTable(7);
    const all = Array.from({ length: 4 }, () => checkOptions({ ...reading, ...options(), threads: 1 }));
    await withTable(bytes, { ...reading, threads: 1 }, async (table) => {
      const used: number[] = [];
      for (let round = 0; round < 3; round++) {
        const fits = await Promise.all(all.map((each) => fit(table, each)));
        for (const [i, made] of fits.entries()) {
          assert.deepEqual(await diagnose(made), await withFit(bytes, all[i], diagnose));
          await releaseFit(made);
        }
        used.push(table.pool.shards[0]['store'].heap.usedBytes);
      }
      assert.deepEqual(used, [used[0], used[0], used[0]]);
    });
  });
});

describe("a shard's thread", () => {
  it('knows every job, each by a name of its own', () => {
    const folder = join(ROOT, 'src/engine');
    const sources = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
    const defined = sources.flatMap((path) =>
      [...readFileSync(join(folder, path), 'utf8').matchAll(/(?:shard|design|pass)Job\(\s*'(\w+)'/g)].map(
        ([, name]) => name,
      ),
    );
    assert.deepEqual(SHARD_JOBS.map((job) => job.name).sort(), [...new Set(defined)].sort());
    assert.equal(defined.length, SHARD_JOBS.length);
  });
});
