// Runs the layers of tests that are named, or by default: unit, editor and ui. A layer that cannot run fails.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runInHost } from './editor/host';
import { findBrowser, findCodeServer } from './editor/programs';

const OWN_LAYERS = ['editor', 'ui', 'system', 'peers', 'fuzz'];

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
    '--forbid-pending',
    '--exit',
    '--timeout',
    '120000',
    '--slow',
    '5000',
    ...grep,
    ...files.map((name) => join('out', name)),
  );
}

async function test(layers: string[]): Promise<void> {
  node('--import', 'tsx', 'scripts/build.ts', '--tests');
  for (const layer of layers) {
    console.log(`\n== ${layer} tests`);
    // Installing may take longer than a test may.
    if (layer === 'ui') Object.assign(process.env, { CODE_SERVER: findCodeServer(), CHROMIUM: findBrowser() });
    if (layer === 'editor' || layer === 'system') await runInHost('editor-suite', { TEST_LAYER: layer });
    else mocha(layer);
  }
}

test(process.argv.length > 2 ? process.argv.slice(2) : ['unit', 'editor', 'ui']).catch((error: Error) => {
  console.error(error.message.split('\n')[0].slice(0, 200));
  process.exitCode = 1;
});
