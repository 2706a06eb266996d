// Writing files so that a failure loses nothing.
// Node loads `promises` on first use, and a fit that saves nothing starts sooner without it.
import { constants, openSync, promises, statSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { FitError } from '../../report/problem';

export const uniqueName = (): string => `fit-regression-${crypto.randomUUID()}.tmp`;

/** A file without a name: nobody else can open it, and it is gone when we are. */
export function openScratchFile(): number {
  const path = join(tmpdir(), uniqueName());
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}

export function writeAt(descriptor: number, bytes: Uint8Array, position: number): number {
  for (let done = 0; done < bytes.length;)
    done += writeSync(descriptor, bytes, done, bytes.length - done, position + done);
  return bytes.length;
}

export function isAnInput(name: string): FitError {
  return new FitError(`${name} is an input, and Fit Regression never changes one. Choose another name.`);
}

/** Refuses a path that is one of the inputs under any name. Returns whether a file is there. */
export function checkOutput(path: string, inputs: string[]): boolean {
  const output = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!output) return false;
  if (!output.isFile()) throw new FitError(`${path} is not a file. Choose another name.`);
  for (const input of inputs) {
    const stats = statSync(input, { throwIfNoEntry: false, bigint: true });
    if (stats?.ino === output.ino && stats.dev === output.dev) throw isAnInput(basename(path));
  }
  return true;
}

/**
 * `fill` gets an empty file beside `path`, which takes that name only when it is whole.
 * It may hand the file to another thread: should that one die, this one still clears up.
 */
export async function writeWhole<T>(path: string, fill: (draft: string) => Promise<T>): Promise<T> {
  const old = statSync(path, { throwIfNoEntry: false });
  // Renaming would replace a read-only file too.
  if (old) await promises.access(path, constants.W_OK);
  const final = old ? await promises.realpath(path) : path;
  const draft = join(dirname(final), `.${uniqueName()}`);
  try {
    await promises.writeFile(draft, '', { flag: 'wx', mode: old?.mode });
    const result = await fill(draft);
    await promises.rename(draft, final);
    return result;
  } catch (error) {
    await promises.rm(draft).catch(() => undefined);
    // The user knows the file by its own name.
    if ((error as { path?: string }).path === draft) Object.assign(error as object, { path });
    throw error;
  }
}

export async function withDescriptor<T>(path: string, use: (descriptor: number) => Promise<T>): Promise<T> {
  const file = await promises.open(path, 'r+');
  return use(file.fd).finally(() => file.close());
}
