// Builds everything into dist/. With --tests it also bundles the tests into out/, and with --watch it keeps going.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as esbuild from 'esbuild';
import * as z from 'zod/mini';
import { anyModelFileSchema } from '../src/engine/predict/model-file';
import { analysisFileSchema } from '../src/report/analysis-file';

const watch = process.argv.includes('--watch');

/** Modules that are large or seldom needed. Each is a bundle of its own, which `await import()` loads on first use. */
const LAZY = {
  app: 'src/editor/app.ts',
  unpack: 'src/engine/formats/unpack.ts',
  code: 'src/engine/export/code.ts',
  formula: 'src/engine/minimize/formula.ts',
};

const lazyBundles: esbuild.Plugin = {
  name: 'lazy-bundles',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path }) =>
      kind === 'dynamic-import' && basename(path) in LAZY
        ? { path: `../dist/${basename(path)}.js`, external: true }
        : undefined,
    );
  },
};

/** Commander needs child_process only for subcommands that are programs. We have none, and loading it delays each start. */
const withoutSubprograms: esbuild.Plugin = {
  name: 'without-subprograms',
  setup(build) {
    build.onResolve({ filter: /^node:child_process$/ }, ({ importer, path }) =>
      /node_modules.commander/.test(importer) ? { path, namespace: 'unused' } : undefined,
    );
    build.onLoad({ filter: /^/, namespace: 'unused' }, () => ({ contents: '' }));
  },
};

const node: esbuild.BuildOptions = {
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  mainFields: ['module', 'main'],
  external: ['vscode', 'mocha', 'playwright-core', 'esbuild'],
  supported: { 'dynamic-import': false },
  plugins: [lazyBundles, withoutSubprograms],
};

function compileKernels(name: string, features: string): void {
  const flags = '-O3 --runtime stub --noAssert --use abort= --bindings raw --disableWarning 112';
  // Below 2 GB every address is a positive 32-bit integer in JavaScript too.
  const memory = ['--maximumMemory', '32767'];
  const compiler = 'node_modules/assemblyscript/bin/asc.js';
  execFileSync(
    process.execPath,
    [
      compiler,
      'src/engine/kernels/assembly/index.ts',
      '-o',
      `build/${name}`,
      '--enable',
      features,
      ...flags.split(' '),
      ...memory,
    ],
    { stdio: 'inherit' },
  );
  copyFileSync(`build/${name}`, `dist/${name}`);
}

/** Returns the files that went into the bundles. */
async function bundle(options: esbuild.BuildOptions): Promise<string[]> {
  const all = {
    bundle: true,
    outdir: 'dist',
    sourcemap: watch,
    minify: !watch,
    logLevel: watch ? 'info' : 'warning',
    legalComments: 'none',
    ...options,
  } as const;
  if (watch) await (await esbuild.context(all)).watch();
  return watch ? [] : Object.keys((await esbuild.build({ ...all, metafile: true })).metafile.inputs);
}

/** The bundled libraries' licences must travel with them. */
function writeLicences(inputs: string[]): void {
  const folders = inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []);
  const holders = new Map<string, string[]>();
  for (const folder of [...new Set([...folders, 'node_modules/assemblyscript'])].sort()) {
    const files = readdirSync(folder).filter((name) => /^(licen[cs]e|notice)/i.test(name));
    const text = files.map((name) => readFileSync(join(folder, name), 'utf8').trim()).join('\n\n');
    holders.set(text, [...(holders.get(text) ?? []), folder.replace(/^.*node_modules\//, '')]);
  }
  writeFileSync(
    'dist/THIRD-PARTY-LICENSES.txt',
    [...holders].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`).join(`\n${'='.repeat(80)}\n\n`),
  );
}

async function buildTests(): Promise<void> {
  rmSync('out', { recursive: true, force: true });
  const tests = readdirSync('test', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.test.ts'));
  // Flat, and beside dist/, which the engine finds its workers by.
  const entryPoints = Object.fromEntries(
    tests.map((path) => [path.replace(/[\\/]/g, '.').slice(0, -3), join('test', path)]),
  );
  await bundle({
    ...node,
    outdir: 'out',
    minify: false,
    sourcemap: true,
    entryPoints: {
      ...entryPoints,
      'editor-suite': 'test/editor/suite.ts',
      'bench-host': 'bench/host.ts',
      launcher: 'scripts/editor/launcher.ts',
    },
  });
}

async function build(): Promise<void> {
  rmSync('dist', { recursive: true, force: true });
  mkdirSync('dist');
  compileKernels('kernels.wasm', 'simd');
  compileKernels('kernels-fused.wasm', 'simd,relaxed-simd');
  for (const [name, schema] of Object.entries({ model: anyModelFileSchema, analysis: analysisFileSchema }))
    writeFileSync(
      `dist/${name}.schema.json`,
      JSON.stringify(z.toJSONSchema(schema, { target: 'draft-7', io: 'input' })),
    );
  const entryPoints = {
    ...LAZY,
    cli: 'src/cli/main.ts',
    extension: 'src/extension.ts',
    'shard-worker': 'src/engine/app/shard-worker.ts',
    'session-worker': 'src/engine/app/session-worker.ts',
  };
  const inputs = await Promise.all([
    bundle({ ...node, entryPoints }),
    bundle({
      platform: 'browser',
      target: 'es2022',
      entryPoints: { webview: 'src/webview/main.tsx' },
      loader: { '.css': 'text' },
    }),
  ]);
  if (watch) console.log('Watching for changes. Restart after changing a kernel.');
  else writeLicences(inputs.flat());
}

void (process.argv.includes('--tests') ? buildTests() : build());
