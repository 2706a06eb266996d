// A PostgreSQL server of the test's own, on a Unix socket in a temporary folder.
import { execFileSync } from 'node:child_process';
import { chownSync } from 'node:fs';
import { scratchFolder } from '../support/helpers';

/** PostgreSQL refuses to run as root, so root runs it as nobody. */
const NOBODY = 65534;

/** For the tests of one `describe`. `initdb`, `pg_ctl` and `psql` must be on the PATH. */
export function usePostgreSql(): (script: string) => string {
  const { folder, path } = scratchFolder();
  const owner = process.getuid!() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  const env = { PATH: process.env.PATH, PGDATA: path('data'), PGHOST: folder, PGCLIENTENCODING: 'UTF8' };
  const run = (program: string, args: string[], input?: string) =>
    execFileSync(program, args, {
      ...owner,
      cwd: folder,
      env,
      input,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    });
  let started = false;
  before(() => {
    if (owner.uid) chownSync(folder, NOBODY, NOBODY);
    run('initdb', ['--no-sync', '--auth=trust', '--username=tester', '--encoding=UTF8', '--locale=C']);
    const settings = `-c listen_addresses='' -c unix_socket_directories='${folder}' -c fsync=off`;
    run('pg_ctl', ['start', '--wait', '--log', path('log'), '--options', settings]);
    started = true;
  });
  after(() => {
    if (started) run('pg_ctl', ['stop', '--mode=immediate']);
  });
  return (script) => run('psql', ['-X', '--quiet', '--csv', '--set=ON_ERROR_STOP=1', 'postgres', 'tester'], script);
}
