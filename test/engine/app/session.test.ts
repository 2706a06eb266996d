import assert from 'node:assert/strict';
import { appendFileSync, rmSync, truncateSync } from 'node:fs';
import { fit } from '../../../src/engine/app/fit';
import { SessionClient } from '../../../src/engine/app/session-client';
import { findDialect } from '../../../src/engine/formats/csv/dialect';
import { scanJob } from '../../../src/engine/formats/csv/load';
import { scanRange } from '../../../src/engine/formats/csv/scan';
import { shardsToHold, sweep } from '../../../src/engine/formats/csv/sweep';
import { NOTHING_EXPECTED } from '../../../src/engine/formats/expected';
import { Store } from '../../../src/engine/kernels/store';
import { closeSource, openSource, sourceOfBytes } from '../../../src/engine/platform/source';
import { Pool } from '../../../src/engine/table/pool';
import { checkOptions } from '../../../src/report/check-options';
import { assertClose, column, fitted, madeUp, scratchFolder, withTable } from '../../support/helpers';

const { write } = scratchFolder();
const DATA = madeUp(3000, 4, 2);
const ENDLESS = { solver: 'gradient-descent', learningRate: 1e-7, tolerance: 1e-300, maxIterations: 1e12 };
const ignore = () => undefined;

describe('a session', () => {
  let client: SessionClient;
  let heard: () => void;
  const fitWith = (given: object) =>
    client.run(async (session) => {
      const options = checkOptions({ threads: 2, ...given });
      await session.read(options);
      return session.fit(options);
    });
  /** Resolves once the fit is well under way. */
  const start = async (given: object) => {
    const running = fitWith(given);
    running.catch(ignore);
    await new Promise<void>((resolve) => (heard = resolve));
    return { running };
  };

  beforeEach(async () => {
    heard = ignore;
    client = new SessionClient({
      stage: (text) => text.includes('fold 2') && heard(),
      curve: () => heard(),
      step: ignore,
    });
    await client.run((session) => session.open({ data: { name: 'data.csv', path: write('data.csv', DATA) } }));
  });
  afterEach(() => client.close());

  it('stops descent, epochs and cross-validation on cancel, and keeps its table', async () => {
    await fitWith({});
    rmSync(write('data.csv', ''));
    for (const given of [ENDLESS, { model: 'perceptron', epochs: 1e9 }, { lambda: 'cv', folds: 200 }]) {
      const { running } = await start(given);
      client.cancel();
      await assert.rejects(running, { kind: 'cancelled' });
    }
    assertClose(column(await fitWith({})), column(await fitted(DATA)));
  });

  it('stops a read on cancel', async () => {
    await client.run((session) =>
      session.open({ data: { name: 'big.csv', text: DATA + DATA.slice(DATA.indexOf('\n')).repeat(100) } }),
    );
    const reading = client.run((session) => {
      const read = session.read(checkOptions({ threads: 2 }));
      client.cancel();
      return read;
    });
    await assert.rejects(reading, { kind: 'cancelled' });
    assert.equal((await fitWith({})).rows.used, 303_000);
  });

  it('lets a prediction outlast changed files, and a read changed options', async () => {
    await fitWith({});
    const outcomesAfter = async (ended: Parameters<SessionClient['cancel']>[0]) => {
      const jobs = (['panel', 'files', 'options'] as const).map((lifetime) =>
        client.run((session) => session.predictFile({ name: 'new.csv', text: DATA }, write('out.csv', '')), lifetime),
      );
      client.cancel(ended);
      return (await Promise.allSettled(jobs)).map(({ status }) => status === 'fulfilled');
    };
    assert.deepEqual(await outcomesAfter('options'), [true, true, false]);
    assert.deepEqual(await outcomesAfter('files'), [true, false, false]);
    assert.deepEqual(await outcomesAfter('panel'), [false, false, false]);
  });

  it('fails the call of a worker that dies, and starts another', async () => {
    const { running } = await start(ENDLESS);
    await client['thread']!.worker.terminate();
    await assert.rejects(running, /worker thread ended unexpectedly/);
    assert.equal(await client.run((session) => session.hasFiles()), false);
    await client.run((session) => session.open({ data: { name: 'data.csv', text: DATA } }));
    assert.equal((await fitWith({})).rows.used, 3000);
  });
});

describe('a table', () => {
  it('fails clearly when a shard dies', () =>
    withTable(DATA, { threads: 3 }, async (table) => {
      await assert.rejects(
        fit(table, checkOptions(ENDLESS), { curve: () => void table.pool['threads'][1].worker.terminate() }),
        /ended unexpectedly/,
      );
      assert.equal(table.pool.alive, false);
    }));

  it('is refused when its file is cut short or grows while it is read', async () => {
    for (const spoil of [(path: string) => truncateSync(path, 999), (path: string) => appendFileSync(path, '1')]) {
      const path = write('moving.csv', DATA);
      const source = openSource({ name: 'moving.csv', path });
      const dialect = findDialect(source, {}, NOTHING_EXPECTED);
      spoil(path);
      await assert.rejects(
        sweep(new Pool(), source, { dialect, conversions: Array(5).fill('.') }, scanJob, () => ({})),
        /changed while it was being read/,
      );
      closeSource(source);
    }
  });

  it('is refused when memory would run out, beforehand or on the way', async () => {
    const source = sourceOfBytes(Buffer.from(DATA.repeat(4)));
    assert.throws(
      () => shardsToHold({ ...source, size: 1e14 }, findDialect(source, {}, NOTHING_EXPECTED)),
      /needs about .* GB of memory/,
    );
    const job = {
      source,
      delimiter: ',',
      conversions: Array(5).fill('.'),
      start: 0,
      end: source.size,
      memory: 300_000,
    };
    await assert.rejects(scanRange(new Store(5), job), /not enough memory/);
    const { heap } = new Store(1);
    assert.throws(() => [1, 2, 3].map(() => heap.allocate(2 ** 30)), /not enough memory/);
  });
});
