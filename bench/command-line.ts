// From a file to a fitted model through the command line, beside the peers. Turns alternate, and the best counts.
import { spawnSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber, formatShort } from '../src/report/format';
import type { FitResult } from '../src/report/result';
import { tableFile, type Shape } from './data';
import type { Peers } from './peers';

const TURNS = 3;
const TALL = { rows: 1_000_000, numbers: 20 };
const SHAPES: Record<string, Shape> = {
  tall: TALL,
  wide: { rows: 100_000, numbers: 200 },
  'full precision': { rows: 500_000, numbers: 20, form: 'full-precision' },
  categorical: { rows: 1_000_000, numbers: 8, texts: 3 },
};
const LINEAR = ['LinearRegression', 'Ridge cholesky'];
const LOGISTIC = ['lbfgs', 'newton-cholesky'];

interface Run {
  seconds: number;
  megabytes: number;
  stdout: string;
}

function node(code: string, args: string[]): Run {
  const report = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['-e', report + code, '--', ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  if (status !== 0) throw new Error(stderr);
  return {
    seconds: (performance.now() - started) / 1000,
    megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024,
    stdout,
  };
}

/** A whole fresh process, less the start of a bare Node. */
function ours(...args: string[]): Run {
  const bare = Math.min(node('', []).seconds, node('', []).seconds);
  const run = node("require('./dist/cli.js')", args);
  return { ...run, seconds: run.seconds - bare };
}

async function race(title: string, peers: Peers, path: string, names: string[], turn: () => Run): Promise<void> {
  const runs: Run[] = [];
  const times = names.map((): number[] => []);
  for (let i = 0; i < TURNS; i++) {
    runs.push(turn());
    for (const [k, name] of names.entries()) times[k].push(await peers.seconds(name, path));
  }
  const best = Math.min(...runs.map((run) => run.seconds));
  const beside = times.map((each, k) => {
    const seconds = Math.min(...each);
    return Number.isNaN(seconds)
      ? `${names[k]} is not installed`
      : `${names[k]} ${formatNumber(seconds, 3)} s (${formatShort(seconds / best, 2)}x)`;
  });
  console.log(`| ${title} | ${formatNumber(best, 3)} s | ${runs[0].megabytes.toFixed(0)} MB | ${beside.join('; ')} |`);
}

export function commandLineSections(folder: string, peers: Peers): Record<string, () => Promise<void>> {
  const fit = (title: string, shape: Shape, names: string[], ...flags: string[]): Promise<void> => {
    const path = tableFile(folder, shape);
    return race(title, peers, path, names, () => ours('fit', path, '--json', ...flags));
  };
  return {
    async fit() {
      for (const [name, shape] of Object.entries(SHAPES)) {
        await fit(`${name}, linear`, shape, LINEAR);
        await fit(`${name}, logistic`, { ...shape, classes: 2 }, LOGISTIC);
      }
    },
    async descent() {
      for (const [model, classes, iterations] of [
        ['linear', 0, 200_000],
        ['logistic', 2, 100],
      ] as const) {
        const path = tableFile(folder, { ...TALL, classes });
        const flags = [
          '--solver',
          'gradient-descent',
          '--learning-rate',
          '1e-6',
          '--tolerance',
          '1e-300',
          '--json',
          '--max-iterations',
        ];
        // The difference of two runs leaves out the check against the optimum that ends each.
        await race(`one iteration, ${model}`, peers, path, [`NumPy ${model}`], () => {
          const [few, many] = [5, 5 + iterations].map((count) => ours('fit', path, ...flags, String(count)));
          const seconds = (run: Run): number => (JSON.parse(run.stdout) as FitResult).convergence.seconds;
          return { ...many, seconds: (seconds(many) - seconds(few)) / iterations };
        });
      }
    },
    async models() {
      await fit('multinomial, 4 classes', { ...TALL, classes: 4 }, LOGISTIC);
      await fit(
        'perceptron, 20 epochs',
        { ...TALL, classes: 2 },
        ['Perceptron'],
        '--model',
        'perceptron',
        '--epochs',
        '20',
      );
      await fit(
        'lasso path, 100,000 × 50',
        { rows: 100_000, numbers: 50 },
        ['LassoCV', 'cv.glmnet'],
        '--lambda',
        'cv',
        '--l1-ratio',
        '1',
      );
      await fit(
        'logistic ridge path, 20,000 × 20',
        { rows: 20_000, numbers: 20, classes: 2 },
        ['LogisticRegressionCV'],
        '--lambda',
        'cv',
      );
    },
    async predict() {
      const [model, output] = [join(folder, 'model.json'), join(folder, 'out.csv')];
      await fit('fit, to compare', TALL, [], '--save', model);
      for (const rows of [1_000_000, 3_000_000]) {
        const path = tableFile(folder, { ...TALL, rows });
        await race(`predict ${rows / 1e6} million rows`, peers, path, ['polars predict'], () => {
          const run = ours('predict', model, path, '--output', output, '--force');
          rmSync(output);
          return run;
        });
      }
    },
    async forms() {
      for (const form of ['quotes', 'gaps', 'decimal-commas', 'timestamps'] as const)
        await fit(`tall, linear, ${form}`, { ...TALL, form }, LINEAR);
    },
    async size() {
      await fit('1,000 × 20', { rows: 1000, numbers: 20 }, LINEAR);
      for (const [rows, numbers] of [
        [10_000_000, 20],
        [20_000, 2000],
      ]) {
        for (const classes of [0, 2]) {
          await fit(`${rows} × ${numbers}, ${classes ? 'logistic' : 'linear'}`, { rows, numbers, classes }, []);
        }
      }
      console.log(`| the .vsix | | ${formatShort(statSync('fit-regression.vsix').size / 2 ** 20)} MB | |`);
    },
  };
}
