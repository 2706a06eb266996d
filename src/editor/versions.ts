// Which version of its files a result came from.
import { hash } from 'node:crypto';
import { stat as statOnDisk } from 'node:fs/promises';
import * as vscode from 'vscode';
import type { Files } from '../report/analysis';
import type { Outdated } from '../report/protocol';
import { usualEncodingOf } from './encodings';
import { nameOf, openDocumentOf, statOf } from './files';

export interface Version {
  role: keyof Files;
  name: string;
  form: 'saved' | 'edited' | 'deleted';
  /** Changes with the content. */
  id: string;
  encoding: string;
  bytes: number;
}

/** A larger file is not read again on every save. */
const REFIT_UNASKED_BYTES = 50 * 2 ** 20;

/**
 * The id changes with the content, and stays the same through a rename. Files that were unpacked together may share their
 * time and size, but not their inode. Undefined for a file that is not there.
 */
async function savedStateOf(uri: vscode.Uri): Promise<Pick<Version, 'id' | 'bytes'> | undefined> {
  const onDisk = uri.scheme === 'file' ? statOnDisk(uri.fsPath).catch(() => undefined) : undefined;
  const stat = await statOf(uri);
  return stat && { id: `${stat.mtime} ${stat.size} ${(await onDisk)?.ino}`, bytes: stat.size };
}

export const versionOfSaved = async (uri: vscode.Uri): Promise<string | undefined> => (await savedStateOf(uri))?.id;

async function versionOf(role: keyof Files, uri: vscode.Uri, name = nameOf(uri)): Promise<Version> {
  const [saved, encoding] = await Promise.all([savedStateOf(uri), usualEncodingOf(uri)]);
  const about = { role, name, encoding, bytes: saved?.bytes ?? 0 };
  const document = openDocumentOf(uri);
  if (document?.isDirty || (document && !vscode.workspace.fs.isWritableFileSystem(uri.scheme) && !saved))
    return { ...about, form: 'edited', id: hash('sha1', document.getText()) };
  return saved ? { ...about, form: 'saved', id: saved.id } : { ...about, form: 'deleted', id: '' };
}

export function versionsOf(files: Files, nameOfData: string): Promise<Version[]> {
  const roles = (['data', 'target', 'test'] as const).filter((role) => files[role]);
  return Promise.all(
    roles.map((role) => versionOf(role, vscode.Uri.parse(files[role]!), role === 'data' ? nameOfData : undefined)),
  );
}

export const idOfAll = (versions: Version[]): string => versions.map(({ id, encoding }) => `${id} ${encoding}`).join();

export const versionIdOf = async (uri: vscode.Uri): Promise<string> => idOfAll([await versionOf('data', uri)]);

/**
 * What to do about files that were `read` and are `now`: nothing, read them again, or say so. Unsaved edits may be half
 * typed, and without a deleted file the table in memory is all that is left.
 */
export function compareVersions(read: Version[], now: Version[]): 'same' | 'read-again' | Outdated {
  const changed = now.filter((version, i) => idOfAll([version]) !== idOfAll(read.slice(i, i + 1)));
  const waiting = changed.find(({ form }) => form !== 'saved') ?? (now[0].bytes > REFIT_UNASKED_BYTES && changed[0]);
  if (waiting) return waiting;
  return changed.length ? 'read-again' : 'same';
}
