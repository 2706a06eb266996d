// Opens an editor on examples/, with the extension loaded.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { CACHE, onPath } from './editor/programs';
import { startServer } from './editor/server';

async function findDesktop(): Promise<string | undefined> {
  if (process.env.VSCODE_PATH) return process.env.VSCODE_PATH;
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  try {
    // On Windows `code` is a script that only a shell can run.
    return (
      (process.platform !== 'win32' && onPath('code')) ||
      (await downloadAndUnzipVSCode({ cachePath: join(CACHE, 'vscode') }))
    );
  } catch (error) {
    console.log(`VS Code could not be downloaded (${(error as Error).message}), so this uses code-server.`);
    return undefined;
  }
}

async function start(): Promise<void> {
  const examples = resolve('examples');
  const desktop = await findDesktop();
  if (desktop) {
    spawn(desktop, [`--extensionDevelopmentPath=${resolve('.')}`, examples], { stdio: 'inherit' });
    return;
  }
  const password = randomBytes(12).toString('hex');
  const { host } = await startServer({ vsix: 'fit-regression.vsix', password });
  console.log(`\nOpen      http://${host}/?folder=${encodeURI(examples)}\nPassword  ${password}\n`);
  console.log(`Right-click a CSV there, and choose Fit Regression. Ctrl+C stops the server.`);
  console.log(`From another machine, first run: ssh -L ${host.split(':')[1]}:${host} <this machine>`);
}

void start();
