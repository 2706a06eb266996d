// Finds the editor and the browser that tests need, and installs what is missing.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { chromium } from 'playwright-core';

/** Pinned, because the in-host tests rely on hooks inside the workbench. 4.99.4 is the oldest that the manifest claims. */
export const CODE_SERVER_VERSION = process.env.CODE_SERVER_VERSION ?? '4.114.0';

export const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'fit-regression');

export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => resolve(folder, name))).find((path) => existsSync(path));
}

function run(program: string, args: string[], cwd?: string): void {
  console.log(`> ${[program, ...args].join(' ')}`);
  // Inside an npm script, these would point a nested npm back at this project.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/.test(name)),
  );
  execFileSync(program, args, {
    cwd,
    env: { ...env, DEBIAN_FRONTEND: 'noninteractive' },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
}

/** The packages' own install scripts download binaries from outside npm, so the native parts are compiled instead. */
function installWithNpm(folder: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  run('npm', ['install', '--ignore-scripts', `code-server@${CODE_SERVER_VERSION}`, 'node@22'], folder);
  run('npm', ['rebuild', 'node'], folder);
  const vscode = join(folder, 'node_modules/code-server/lib/vscode');
  for (const part of [vscode, join(vscode, 'extensions')])
    run('npm', ['install', '--omit=dev', '--ignore-scripts'], part);
  // Finding files needs ripgrep, which from this version on brings its binary with it.
  run('npm', ['install', '--omit=dev', '--ignore-scripts', '@vscode/ripgrep@1.18.0'], vscode);
  run('npm', ['rebuild', '@vscode/spdlog', '@vscode/native-watchdog'], vscode);
}

export function findCodeServer(): string {
  if (process.env.CODE_SERVER) return resolve(process.env.CODE_SERVER);
  if (process.platform === 'win32')
    throw new Error(
      'code-server does not run on Windows. Use WSL, or set VSCODE_PATH and run: npm test -- unit editor',
    );
  const folder = join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  const finished = join(folder, 'installed');
  if (!existsSync(finished)) {
    console.log(`Installing code-server ${CODE_SERVER_VERSION} into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    const conda = onPath('micromamba', 'mamba', 'conda');
    if (conda)
      run(conda, [
        'create',
        '-y',
        '-q',
        '-p',
        folder,
        '--override-channels',
        '-c',
        'conda-forge',
        `code-server=${CODE_SERVER_VERSION}`,
      ]);
    else installWithNpm(folder);
    writeFileSync(finished, '');
  }
  return ['bin', 'node_modules/.bin'].map((bin) => join(folder, bin, 'code-server')).find((path) => existsSync(path))!;
}

export function findBrowser(): string {
  const find = (): string | undefined =>
    onPath('chromium', 'chromium-browser', 'google-chrome') ??
    [chromium.executablePath(), '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'].find((path) =>
      existsSync(path),
    );
  const found = process.env.CHROMIUM ?? find();
  if (found) return found;
  console.log('Installing Chromium');
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version') && !existsSync('/etc/lsb-release')) {
    run('apt-get', ['update', '-q']);
    run('apt-get', ['install', '-y', '-q', 'chromium']);
  } else {
    run(process.execPath, ['node_modules/playwright-core/cli.js', 'install', 'chromium']);
  }
  const installed = find();
  if (!installed) throw new Error('Chromium could not be installed. Install it, or set CHROMIUM to its path.');
  return installed;
}
