// Writing files so that a failure loses nothing.
import { closeSync, openSync, realpathSync, renameSync, rmSync, statSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { FitError } from '../report/problem';

const uniqueName = (): string => `fit-regression-${crypto.randomUUID()}.tmp`;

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

/** Refuses a path that is one of the inputs under any name. Returns whether a file is there. */
export function checkOutput(path: string, inputs: string[]): boolean {
  const output = statSync(path, { throwIfNoEntry: false, bigint: true });
  if (!output) return false;
  if (!output.isFile()) throw new FitError(`${path} is not a file. Choose another name.`);
  for (const input of inputs) {
    const stats = statSync(input, { throwIfNoEntry: false, bigint: true });
    if (stats?.ino === output.ino && stats.dev === output.dev) {
      throw new FitError(`${basename(path)} is an input, and Fit Regression never changes one. Choose another name.`);
    }
  }
  return true;
}

/** Fills a file beside `path`, and gives it that name only when it is whole. */
export async function writeWhole<T>(path: string, fill: (descriptor: number) => T | Promise<T>): Promise<T> {
  const old = statSync(path, { throwIfNoEntry: false });
  const final = old ? realpathSync(path) : path;
  const draft = join(dirname(final), `.${uniqueName()}`);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(draft, 'wx+', old?.mode);
    const result = await fill(descriptor);
    closeSync(descriptor);
    descriptor = undefined;
    renameSync(draft, final);
    return result;
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    rmSync(draft, { force: true });
    // The user knows the file by its own name.
    if ((error as { path?: string }).path === draft) Object.assign(error as object, { path });
    throw error;
  }
}

export function writeWholeBytes(path: string, bytes: Uint8Array): Promise<number> {
  return writeWhole(path, (descriptor) => writeAt(descriptor, bytes, 0));
}
