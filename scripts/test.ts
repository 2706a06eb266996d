// Runs the layers of tests that are named, or by default: unit, editor and ui. A layer that cannot run fails.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { findBrowser, findCodeServer } from './editor/programs';

const OWN_LAYERS = ['editor', 'ui', 'peers', 'fuzz'];

function node(...args: string[]): void {
  execFileSync(process.execPath, args, { stdio: 'inherit' });
}

function mocha(layer: string): void {
  const layerOf = (name: string): string => OWN_LAYERS.find((own) => name.startsWith(`${own}.`)) ?? 'unit';
  const files = readdirSync('out').filter((name) => name.endsWith('.test.js') && layerOf(name) === layer);
  if (files.length === 0) throw new Error(`There is no layer "${layer}". There are: unit, ${OWN_LAYERS.join(', ')}.`);
  const grep = process.env.GREP ? ['--grep', process.env.GREP] : [];
  node(
    '--enable-source-maps',
    'node_modules/mocha/bin/mocha.js',
    '--fail-zero',
    '--forbid-pending', '--exit',
    '--timeout',
    '120000',
    '--slow',
    '5000',
    ...grep,
    ...files.map((name) => join('out', name)),
  );
}

async function inEditor(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'editor-tests-'));
  const [workspace, done] = [join(folder, 'workspace'), join(folder, 'done')];
  cpSync('examples', workspace, { recursive: true });
  const programs = process.env.VSCODE_PATH ? {} : { CODE_SERVER: findCodeServer(), CHROMIUM: findBrowser() };
  try {
    await runTests({
      vscodeExecutablePath: process.env.VSCODE_PATH ?? resolve('out/launcher.js'),
      extensionDevelopmentPath: resolve('.'),
      extensionTestsPath: resolve('out/editor-suite.js'),
      launchArgs: [workspace],
      extensionTestsEnv: { ...programs, TESTS_DONE: done },
    });
    // code-server reports success when the extension host dies in mid-run, so the suite must also leave this file.
    if (!existsSync(done)) throw new Error('The extension host ended before the tests did');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function test(layers: string[]): Promise<void> {
  node('--import', 'tsx', 'scripts/build.ts', '--tests');
  for (const layer of layers) {
    console.log(`\n== ${layer} tests`);
    // Installing may take longer than a test may.
    if (layer === 'ui') Object.assign(process.env, { CODE_SERVER: findCodeServer(), CHROMIUM: findBrowser() });
    if (layer === 'editor') await inEditor();
    else mocha(layer);
  }
}

test(process.argv.length > 2 ? process.argv.slice(2) : ['unit', 'editor', 'ui']).catch((error: Error) => {
  console.error(error.message.split('\n')[0].slice(0, 200));
  process.exitCode = 1;
});
