// Finding, reading and writing the user's files, on any file system that the editor has.
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, posix } from 'node:path';
import * as vscode from 'vscode';
import { checkOutput, isAnInput, uniqueName, writeWhole } from '../engine/platform/files';
import { FitError } from '../report/problem';

const TABLE_NAME = /\.(?:[ct]sv(?:\.gz)?|npy)$/i;
const TABLE_GLOB = '**/*.{[cCtT][sS][vV],[cCtT][sS][vV].[gG][zZ]}';
/** The editor shows an extension no document that is larger. */
const LARGEST_DOCUMENT_BYTES = 50 * 2 ** 20;

export const nameOf = (uri: vscode.Uri): string => posix.basename(uri.path);
export const stemOf = (name: string): string => name.replace(/(?:\.fit(?:model)?)?\.\w+(?:\.gz)?$/i, '');
export const sameUri = (a: vscode.Uri, b: vscode.Uri): boolean => a.toString() === b.toString();
const localPaths = (uris: vscode.Uri[]): string[] =>
  uris.filter((uri) => uri.scheme === 'file').map((uri) => uri.fsPath);

export async function statOf(uri: vscode.Uri): Promise<vscode.FileStat | undefined> {
  return vscode.workspace.fs.stat(uri).then(undefined, () => undefined);
}

/** Not so an untitled document, or one that an extension makes up. Asking also starts a file system that is not yet there. */
export async function isOnFileSystem(uri: vscode.Uri): Promise<boolean> {
  return uri.scheme === 'file' || (await statOf(uri)) !== undefined;
}

export async function isTooLargeToSee(uri: vscode.Uri): Promise<boolean> {
  return ((await statOf(uri))?.size ?? 0) > LARGEST_DOCUMENT_BYTES;
}

export function openDocumentOf(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

export function tabsOf(uri: vscode.Uri): vscode.Tab[] {
  return vscode.window.tabGroups.all
    .flatMap((group) => group.tabs)
    .filter(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, uri));
}

/** By its tab, because an extension sees no editor for a file over 50 MB. */
export function activeTable(): vscode.Uri | undefined {
  const { input } = vscode.window.tabGroups.activeTabGroup.activeTab ?? {};
  if (!(input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom)) return undefined;
  const language = vscode.window.activeTextEditor?.document.languageId ?? '';
  const isBlank = input.uri.scheme === 'untitled' && ['plaintext', 'fit-regression-example'].includes(language);
  return TABLE_NAME.test(input.uri.path) || isBlank || /[ct]sv/.test(language) ? input.uri : undefined;
}

export async function browse(title: string, near?: vscode.Uri): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog({ title, defaultUri: beside(near, '') }))?.[0];
}

/** Offers the tables of the workspace. */
export async function pickTable(title: string, near?: vscode.Uri): Promise<vscode.Uri | undefined> {
  const list = async (): Promise<(vscode.QuickPickItem & { uri?: vscode.Uri })[]> => {
    const uris = await vscode.workspace.findFiles(TABLE_GLOB, '**/{node_modules,.git,.venv}/**', 2000);
    // A zero-width space keeps a name like $(x).csv from being drawn as an icon.
    const items = uris.map((uri) => ({
      uri,
      label: vscode.workspace.asRelativePath(uri).replaceAll('$(', '$\u200b('),
    }));
    return [
      ...items.sort((a, b) => a.label.localeCompare(b.label)),
      { label: '$(folder-opened) Browse…', alwaysShow: true },
    ];
  };
  const picked = await vscode.window.showQuickPick(list(), { title, placeHolder: 'Choose a CSV file' });
  return picked && (picked.uri ?? browse(title, near));
}

function beside(uri: vscode.Uri | undefined, name: string): vscode.Uri | undefined {
  if (uri && vscode.workspace.fs.isWritableFileSystem(uri.scheme)) return vscode.Uri.joinPath(uri, '..', name);
  const folder = vscode.workspace.workspaceFolders?.[0].uri;
  return folder && vscode.Uri.joinPath(folder, name);
}

async function writing<T>(uri: vscode.Uri, work: Thenable<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new FitError(`${nameOf(uri)} cannot be written: ${(error as Error).message}`);
  }
}

/**
 * Where to save. The dialog asks before it replaces a file, and so does this for a place that a caller gave.
 * One of the `inputs` is never replaced.
 */
export async function chooseOutput(
  name: string,
  inputs: vscode.Uri[],
  given?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const uri = given ?? (await vscode.window.showSaveDialog({ defaultUri: beside(inputs[0], name) }));
  if (!uri) return undefined;
  if (uri.scheme === 'file') checkOutput(uri.fsPath, localPaths(inputs));
  if (inputs.some((input) => sameUri(input, uri))) throw isAnInput(nameOf(uri));
  if (!given) {
    // The dialog offers to make a new folder, and leaves that to us.
    const folder = vscode.Uri.joinPath(uri, '..');
    if (!(await statOf(folder))) await writing(uri, vscode.workspace.fs.createDirectory(folder));
    return uri;
  }
  if (!(await statOf(uri))) return uri;
  return (await vscode.window.showWarningMessage(`${nameOf(uri)} already exists.`, { modal: true }, 'Replace'))
    ? uri
    : undefined;
}

/** `fill` gets an empty local file. Once that is whole, it is moved to `uri`, on whatever file system. */
export async function saveThrough<T>(uri: vscode.Uri, fill: (draft: string) => Promise<T>): Promise<T> {
  if (uri.scheme === 'file') return writeWhole(uri.fsPath, fill);
  const name = `.${uniqueName()}`;
  const [local, draft] = [vscode.Uri.file(join(tmpdir(), name)), vscode.Uri.joinPath(uri, '..', name)];
  const { fs } = vscode.workspace;
  try {
    await writeFile(local.fsPath, '', { flag: 'wx', mode: 0o600 });
    const result = await fill(local.fsPath);
    await writing(uri, fs.writeFile(draft, await fs.readFile(local)));
    await writing(uri, fs.rename(draft, uri, { overwrite: true }));
    return result;
  } finally {
    await Promise.allSettled([fs.delete(local), fs.delete(draft)]);
  }
}
