import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { findBrowser, findCodeServer } from './programs';

/** Runs a bundle from out/ inside the extension host, on a copy of the examples. Returns what it wrote to TESTS_DONE. */
export async function runInHost(bundle: string, env: Record<string, string> = {}): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'editor-tests-'));
  const [workspace, done] = [join(folder, 'workspace'), join(folder, 'done')];
  cpSync('examples', workspace, { recursive: true });
  const programs = process.env.VSCODE_PATH ? {} : { CODE_SERVER: findCodeServer(), CHROMIUM: findBrowser() };
  try {
    await runTests({
      vscodeExecutablePath: process.env.VSCODE_PATH ?? resolve('out/launcher.js'),
      extensionDevelopmentPath: resolve('.'),
      extensionTestsPath: resolve(`out/${bundle}.js`),
      launchArgs: [workspace],
      extensionTestsEnv: { ...programs, ...env, TESTS_DONE: done },
    });
    // code-server reports success when the extension host dies in mid-run, so the bundle must also leave this file.
    if (!existsSync(done)) throw new Error('The extension host ended before the tests did');
    return readFileSync(done, 'utf8');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
