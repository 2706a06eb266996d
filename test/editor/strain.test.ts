// Faults and hard use. Each must end in a clear message and an editor that still works.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Worker } from 'node:worker_threads';
import * as vscode from 'vscode';
import { madeUp } from '../support/helpers';
import { closeAll, filesIn, logged, run, runningWorkers, until, uriOf, withSettings, write } from './helpers';
import { stallAfterWriting } from './stall';

const DATA = madeUp(20_000, 5, 2);
const LARGE = DATA + DATA.slice(DATA.indexOf('\n')).repeat(70);
const ENDLESS = { solver: 'gradient-descent', learningRate: 1e-7, tolerance: 1e-300, maxIterations: 1e12, threads: 2 };

describe('under strain', () => {
  let idle: number;
  before(async () => {
    await closeAll();
    await new Promise((resolve) => setTimeout(resolve, 500));
    idle = runningWorkers();
  });
  afterEach(async () => {
    await closeAll();
    await until('the threads to end', () => runningWorkers() <= idle);
  });

  it('closing a panel ends its fit and its threads', () =>
    withSettings(ENDLESS, async () => {
      const fitting = run('fit', write('endless.csv', DATA));
      await logged(/Fitting endless\.csv/);
      assert.equal(runningWorkers(), idle + 1);
      await closeAll();
      assert.equal(await fitting, undefined);
      await logged(/endless\.csv: cancelled/);
    }));

  it('a worker that dies gives a message, and the next fit works', async () => {
    const started = new Promise<Worker>((resolve) => process.once('worker', resolve));
    const uri = write('doomed.csv', DATA);
    await withSettings(ENDLESS, async () => {
      const fitting = run('fit', uri);
      await logged(/Fitting doomed\.csv/);
      await (await started).terminate();
      assert.equal(await fitting, undefined);
      await logged(/doomed\.csv: A worker thread ended unexpectedly/);
      await vscode.workspace
        .getConfiguration('fitRegression')
        .update('solver', 'newton', vscode.ConfigurationTarget.Workspace);
      await logged(/Fitted doomed\.csv/);
    });
  });

  it('a file that changes while it is read, or is deleted, gives a message', async () => {
    const uri = write('moving.csv', LARGE);
    const writer = setInterval(() => appendFileSync(uri.fsPath, '\n'), 2);
    assert.equal(await run('fit', uri).finally(() => clearInterval(writer)), undefined);
    await logged(/moving\.csv: The file changed while it was being read/);
    assert.equal((await run('fit', uri)).rows.used, 71 * 20_000);
    rmSync(uri.fsPath);
    assert.equal(await run('fit', uri), undefined);
    await logged(/moving\.csv: There is no such file/);
  });

  it('a save that fails leaves no file', async () => {
    await run('fit', write('small.csv', DATA));
    assert.equal(await run('saveModel', uriOf('nowhere/model.json')), undefined);
    await logged(/no such file or folder: .*nowhere.model\.json/);
    assert.equal(existsSync(uriOf('nowhere').fsPath), false);
  });

  /** Leaves a prediction in the middle of its file, until `cutOff` ends it. */
  async function interruptWriting(folder: string, cutOff: (worker: Worker) => PromiseLike<unknown>) {
    const started = new Promise<Worker>((resolve) => process.once('worker', resolve));
    const data = write('small.csv', DATA);
    await run('fit', data);
    await stallAfterWriting(await started, 1000);
    mkdirSync(uriOf(folder).fsPath);
    const predicting = run('predict', data, uriOf(`${folder}/out.csv`));
    const written = () => filesIn(folder).map((name) => statSync(uriOf(`${folder}/${name}`).fsPath).size);
    await until('a part of the draft', () => written()[0] === 1000);
    await cutOff(await started);
    assert.equal(await predicting, undefined);
    assert.deepEqual(filesIn(folder), []);
  }

  it('a panel that is closed while it writes leaves no file', async () => {
    await interruptWriting('closed', closeAll);
    await logged(/fitRegression\.predict: cancelled/);
  });

  it('a worker that dies while it writes leaves no file', async () => {
    await interruptWriting('died', (worker) => worker.terminate());
    await logged(/fitRegression\.predict: A worker thread ended unexpectedly/);
  });

  it('50 panels opened and closed give back their threads and memory', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const uris = Array.from({ length: 5 }, (_, i) =>
      write(`panel-${i}.csv`, DATA + DATA.slice(DATA.indexOf('\n')).repeat(5)),
    );
    const round = async () => {
      for (const uri of uris) assert.equal((await run('fit', uri)).rows.used, 120_000);
      assert.equal(runningWorkers(), idle + 5);
      await closeAll();
      await until('the threads to end', () => runningWorkers() === idle);
      collect();
      return process.memoryUsage().rss;
    };
    const sizes: number[] = [];
    for (let i = 0; i < 10; i++) sizes.push(await round());
    // One panel left behind holds about 25 MB, so a leak would add a gigabyte.
    assert.ok(sizes[9] - sizes[1] < 100e6, `Memory grew: ${sizes.map((size) => Math.round(size / 1e6)).join(', ')} MB`);
  });
});
