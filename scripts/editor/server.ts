// A code-server on loopback, with a profile of its own that is gone when it stops.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findCodeServer } from './programs';

/** Offline, and without the tips and side bars of a first start. */
const QUIET_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'workbench.enableExperiments': false,
  'workbench.settings.enableNaturalLanguageSearch': false,
  'json.schemaDownload.enable': false,
  'npm.fetchOnlinePackageInfo': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'remote.autoForwardPorts': false,
  'git.enabled': false,
  'chat.disableAIFeatures': true,
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'files.autoSave': 'off',
};

export interface ServerOptions {
  vsix?: string;
  settings?: object;
  /** Without one, anyone on this machine can connect for as long as it runs. */
  password?: string;
  workspaceTrust?: boolean;
}

export interface Server {
  /** With the port. */
  host: string;
  profile: string;
  stop(): Promise<void>;
}

/** Polls until `probe` gives something. */
export async function until<T>(
  what: string,
  probe: () => T | Promise<T>,
  timeout = 30_000,
): Promise<NonNullable<Exclude<T, false>>> {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(50)) {
    const value = await probe();
    if (value) return value as NonNullable<Exclude<T, false>>;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

export async function startServer({ vsix, settings, password, workspaceTrust }: ServerOptions): Promise<Server> {
  const program = findCodeServer();
  // Short and free of spaces: it holds a Unix socket, and conda's wrapper splits arguments at spaces.
  const profile = mkdtempSync(join(tmpdir(), 'cs-'));
  // Set in an editor's terminal or by CI, these would redirect the server or override its address.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(VSCODE_|CODE_SERVER_|PORT$|LOG_LEVEL$|(HASHED_)?PASSWORD$)/.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    XDG_CONFIG_HOME: join(profile, 'config'),
    XDG_DATA_HOME: join(profile, 'data'),
    XDG_RUNTIME_DIR: profile,
    PASSWORD: password,
  };
  const common = [
    '--user-data-dir',
    join(profile, 'user'),
    '--extensions-dir',
    join(profile, 'extensions'),
    '--disable-telemetry',
    '--disable-update-check',
  ];
  mkdirSync(join(profile, 'user', 'User'), { recursive: true });
  writeFileSync(join(profile, 'user', 'User', 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  if (vsix) {
    copyFileSync(vsix, join(profile, 'extension.vsix'));
    execFileSync(program, [...common, '--install-extension', join(profile, 'extension.vsix')], { env, stdio: 'pipe' });
  }

  const args = [...common, '--bind-addr', '127.0.0.1:0', '--auth', password ? 'password' : 'none', '--disable-proxy'];
  const child = spawn(program, workspaceTrust ? args : [...args, '--disable-workspace-trust'], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  child.on('error', (error) => (output += error.message));
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (output = (output + chunk.toString()).slice(-20_000)));

  const signalGroup = (signal: NodeJS.Signals): boolean => {
    try {
      return process.kill(-child.pid!, signal);
    } catch {
      return false;
    }
  };
  const cleanUp = (): void => {
    signalGroup('SIGKILL');
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
  const interrupted = (): never => process.exit(130);
  process.on('exit', cleanUp).on('SIGINT', interrupted).on('SIGTERM', interrupted).on('SIGHUP', interrupted);

  const host = await until('code-server to listen', () => {
    if (child.exitCode !== null) throw new Error(`code-server exited:\n${output}`);
    return /listening on http:\/\/(127\.0\.0\.1:\d+)\//.exec(output)?.[1];
  });
  return {
    host,
    profile,
    async stop() {
      if (child.exitCode === null && signalGroup('SIGTERM'))
        await Promise.race([once(child, 'close'), sleep(2000, undefined, { ref: false })]);
      cleanUp();
      process.off('exit', cleanUp).off('SIGINT', interrupted).off('SIGTERM', interrupted).off('SIGHUP', interrupted);
    },
  };
}
