import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, closeSync, fstatSync, linkSync, mkdirSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { assertClose, cli, column, fitted, fixture, madeUp, R, ROOT, scratchFolder, TRIAL } from '../support/helpers';

const { path, write, folder } = scratchFolder();
const data = write('trial.csv', TRIAL);
const LINEAR = ['--target', 'YIELD', '--features', 'dose, mass,site,age'];

describe('the command line', () => {
  it('fits, saves, predicts and evaluates as R does', () => {
    assertClose(
      column(JSON.parse(cli('fit', data, ...LINEAR, '--save', path('m.json'), '--json').stdout)),
      R.linear.coefficients.estimate,
    );
    const apply = (command: string) =>
      JSON.parse(cli(command, path('m.json'), fixture('trial-new.csv'), '--json').stdout);
    assertClose(apply('predict').predictions, R.linear.predictions);
    assertClose(apply('evaluate'), { rows: { read: 60, used: 60 }, metrics: R.linear.test });
    assert.equal(cli('predict', path('m.json'), fixture('trial-new.csv')).stdout.split('\n').length, 62);
  });

  // Rows that repeat leave the estimates as they are. A file this large takes threads and the fused kernels.
  it('gives a large file the estimates of the small one that it repeats', async () => {
    for (const classes of [0, 2]) {
      const small = madeUp(500, 12, classes);
      const rows = small.slice(small.indexOf('\n') + 1);
      const large = write('large.csv', small + rows.repeat(3e7 / rows.length));
      assertClose(column(JSON.parse(cli('fit', large, '--json').stdout)), column(await fitted(small)), 10);
    }
  });

  it('prints the same table every time, with notices on stderr', () => {
    const { stdout, stderr } = cli('fit', data, ...LINEAR, '--learning-rate', '5');
    assert.match(stdout, new RegExp(`^dose +${R.linear.coefficients.estimate[1].toPrecision(4)} `, 'm'));
    assert.match(stderr, /^Note: .*diverged[^]*Try --learning-rate 0\.\d+/);
    assert.equal(cli('fit', data, ...LINEAR, '--learning-rate', '5').stdout, stdout);
  });

  it('exits 1 where there is no result, and 2 on wrong usage', () => {
    const cases: [string[], number, RegExp][] = [
      [['fit', path('none.csv')], 1, /no such file/],
      [['fit', folder], 1, /not a file/],
      [['fit', data, ...LINEAR, '--solver', 'gradient-descent', '--learning-rate', '9'], 1, /^Error: .*diverged/],
      [['fit', data, ...LINEAR, '--initial-weights', '-1,2'], 1, /2 initial weights, but the model has 5 terms/],
      [['fit', data, '--save', path('no/such/m.json')], 1, /no such file or folder: .*m\.json/],
      [['fit', data, '--lambda', '-1'], 2, /--lambda must be/],
      [['fit', data, '--learning-rate', 'fast'], 2, /--learning-rate must be a number above 0, not "fast"/],
      [['fit', data, '--encoding', 'klingon'], 2, /no known encoding/],
      [['fit', data, '--nope'], 2, /unknown option/],
      [['minimize', '--start', 'x=1'], 2, /either a function or --gradient/],
      [['minimize', '-cos(x)', '--start', 'x=1'], 0, /^$/],
      [[], 2, /Usage/],
    ];
    for (const [args, status, message] of cases) {
      const done = cli(...args);
      assert.match(done.stderr, message);
      assert.equal(done.status, status, args.join(' '));
    }
  });

  it('never changes an input, and replaces nothing else unasked', () => {
    const model = fixture('models/linear.v1.fitmodel.json');
    linkSync(data, path('same.csv'));
    assert.match(cli('fit', data, '--save', path('same.csv'), '--force').stderr, /is an input/);
    assert.match(cli('predict', model, data, '--output', data, '--force').stderr, /is an input/);
    assert.match(cli('fit', data, '--save', write('notes.txt', 'mine')).stderr, /already exists/);
    assert.match(cli('predict', model, data, '--output', path('notes.txt')).stderr, /already exists/);
    assert.deepEqual([readFileSync(data, 'utf8'), readFileSync(path('notes.txt'), 'utf8')], [TRIAL, 'mine']);
    assert.equal(cli('predict', model, data, '--output', path('notes.txt'), '--force').status, 0);
  });

  it('leaves no half-written file when no more can be written', () => {
    const own = scratchFolder();
    const args = [
      process.execPath,
      join(ROOT, 'dist/cli.js'),
      'predict',
      fixture('models/linear.v1.fitmodel.json'),
      data,
      '--output',
      own.path('out.csv'),
    ];
    const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 4; exec "$@"', 'sh', ...args], { encoding: 'utf8' });
    assert.deepEqual(
      [status, stderr, readdirSync(own.folder)],
      [1, 'Error: The file would be larger than this system allows. Save elsewhere.\n', []],
    );
  });

  it('stops at once when interrupted, and leaves the old file and no draft', async () => {
    const long = write('long.csv', TRIAL + TRIAL.slice(TRIAL.indexOf('\n') + 1).repeat(5e7 / TRIAL.length));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      const own = scratchFolder();
      const flags = ['--output', own.write('out.csv', 'old'), '--force', '--threads', '1'];
      const args = [join(ROOT, 'dist/cli.js'), 'predict', fixture('models/linear.v1.fitmodel.json'), long, ...flags];
      const child = spawn(process.execPath, args);
      const ended = once(child, 'exit');
      const draftName = () => readdirSync(own.folder).find((name) => name !== 'out.csv');
      while (!draftName() && child.exitCode === null) await setTimeout(1);
      const draft = openSync(own.path(draftName()!), 'r');
      while (fstatSync(draft).size === 0 && child.exitCode === null) await setTimeout(1);
      child.kill(signal);
      assert.deepEqual(await ended, [null, signal]);
      assert.ok(fstatSync(draft).size < 5e7, 'It went on to the end of the file.');
      closeSync(draft);
      assert.deepEqual([readdirSync(own.folder), readFileSync(own.path('out.csv'), 'utf8')], [['out.csv'], 'old']);
    }
  });

  it('does not replace a read-only file, nor write into a read-only folder', () => {
    const own = scratchFolder();
    chmodSync(own.write('kept.json', 'old'), 0o444);
    mkdirSync(own.path('locked'), 0o555);
    // Root may write anywhere, unless it gives up that capability.
    const asUser =
      process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
    const save = (name: string) => {
      const [program, ...args] = [...asUser, process.execPath, join(ROOT, 'dist/cli.js')];
      return spawnSync(program, [...args, 'fit', data, '--force', '--save', name], {
        cwd: own.folder,
        encoding: 'utf8',
      });
    };
    assert.equal(save('new.json').status, 0);
    assert.match(save('kept.json').stderr, /Permission is denied: kept\.json\. Change its permissions/);
    assert.equal(readFileSync(own.path('kept.json'), 'utf8'), 'old');
    assert.match(save('locked/new.json').stderr, /Permission is denied: locked\/new\.json/);
  });

  it('prints no terminal code of a file', () => {
    const file = write('codes.csv', 'a\x1b[31m\x9b,y\n1,2\n2,5\nx\x1b]0;t\x07,1\n3,5\n4,9\n');
    for (const { stdout, stderr } of [cli('fit', file), cli('fit', file, '--json')]) {
      assert.match(stdout + stderr, /a\\u001b\[31m\\u009b/);
      assert.doesNotMatch((stdout + stderr).replaceAll('\n', ''), /\p{Cc}/u);
    }
  });
});
