// Real disks that are full or read-only, and real limits on memory, in the extension host. It takes root on Linux.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { closeAll, filesIn, logged, read, run, uriOf, withSettings, write } from '../editor/helpers';
import { assertClose, column, fitted, madeUp } from '../support/helpers';

const DATA = madeUp(20_000, 5);
const system = (program: string, ...args: string[]) => execFileSync(program, args, { encoding: 'utf8' });

async function withDisk(name: string, options: string, work: () => Promise<void>) {
  const folder = uriOf(name).fsPath;
  mkdirSync(folder);
  system('mount', '-t', 'tmpfs', '-o', options, 'tmpfs', folder);
  await work().finally(() => system('umount', '--lazy', folder));
}

describe('when the system says no', () => {
  afterEach(async () => {
    assertClose(column(await run('fit', write('after.csv', DATA))), column(await fitted(DATA)));
    await closeAll();
  });

  it('a full disk gives a message and no file, and saving works once there is room', () =>
    withDisk('small', 'size=256k', async () => {
      const data = write('data.csv', DATA);
      await run('fit', data);
      assert.equal(await run('predict', data, uriOf('small/out.csv')), undefined);
      await logged(/fitRegression\.predict: The disk is full\. Free some space/);
      write('small/ballast', new Uint8Array(256 * 1024));
      assert.equal(await run('saveModel', uriOf('small/model.json')), undefined);
      await logged(/fitRegression\.saveModel: The disk is full/);
      assert.deepEqual(filesIn('small'), ['ballast']);

      rmSync(uriOf('small/ballast').fsPath);
      await run('saveModel', uriOf('small/model.json'));
      assert.equal(JSON.parse(read('small/model.json')).report.rows.used, 20_000);
    }));

  it('a read-only folder gives a message that names the file', () =>
    withDisk('sealed', 'ro', async () => {
      const data = write('data.csv', DATA);
      await run('fit', data);
      assert.equal(await run('saveModel', uriOf('sealed/model.json')), undefined);
      await logged(/The folder is read-only: .*sealed\/model\.json\. Save elsewhere/);
      assert.equal(await run('predict', data, uriOf('sealed/out.csv')), undefined);
      await logged(/The folder is read-only: .*sealed\/out\.csv/);
    }));

  it('a table too large for the machine is refused unread', async () => {
    const uri = write('vast.csv', DATA);
    // The rest of the file is a hole, which takes no room.
    truncateSync(uri.fsPath, 2 ** 42);
    assert.equal(await run('fit', uri), undefined);
    await logged(/vast\.csv: This table needs about \d+ GB of memory/);
    rmSync(uri.fsPath);
  });

  it('memory that runs out gives a message, and the same panel fits once there is enough', () =>
    withSettings({ threads: 2 }, async () => {
      // Short cells take four times their text in memory: 640 MB in all.
      const rows = Array.from({ length: 1000 }, (_, i) =>
        Array.from({ length: 20 }, (_, j) => ((i * i * (j + 1) + j * j * i) % 97) % 10).join(),
      );
      const uri = write('hungry.csv', `${rows.join('\n')}\n`.repeat(4000));
      const limit = (value: string) => system('prlimit', `--pid=${process.pid}`, `--data=${value}:`);
      // Another extension's memory, so that the limit is high enough for the table and yet all but used up.
      const ballast = new WebAssembly.Memory({ initial: 30_000 });
      const used = 1024 * Number(/VmData:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]);
      limit(String(used + 300e6));
      assert.equal(await run('fit', uri).finally(() => limit('unlimited')), undefined);
      assert.ok(used > ballast.buffer.byteLength);
      await logged(/hungry\.csv: There is not enough memory/);
      assert.equal((await run('fit', uri)).rows.used, 4e6);
    }));
});
