import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as vscode from 'vscode';

export const folder = () => vscode.workspace.workspaceFolders![0].uri;
export const uriOf = (name: string) => vscode.Uri.joinPath(folder(), name);
export const run = (command: string, ...args: unknown[]) =>
  Promise.resolve(vscode.commands.executeCommand<any>(`fitRegression.${command}`, ...args));
export const closeAll = () => vscode.commands.executeCommand('workbench.action.closeAllEditors');
export const discard = async (document: vscode.TextDocument) => {
  await vscode.window.showTextDocument(document);
  await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
};

export function write(name: string, data: string | Uint8Array) {
  writeFileSync(uriOf(name).fsPath, data);
  return uriOf(name);
}

/** A file system of one folder, in memory. */
export function serveFiles(scheme: string, files: Map<string, Uint8Array>) {
  const get = (uri: vscode.Uri) => files.get(uri.path) ?? assert.fail(vscode.FileSystemError.FileNotFound(uri));
  return vscode.workspace.registerFileSystemProvider(scheme, {
    onDidChangeFile: new vscode.EventEmitter<vscode.FileChangeEvent[]>().event,
    watch: () => new vscode.Disposable(() => undefined),
    stat: (uri) => ({
      type: uri.path === '/' ? vscode.FileType.Directory : vscode.FileType.File,
      ctime: 0,
      mtime: 0,
      size: uri.path === '/' ? 0 : get(uri).length,
    }),
    readFile: get,
    writeFile: (uri, bytes) => void files.set(uri.path, bytes),
    rename: (from, to) => void files.set(to.path, get(from)).delete(from.path),
    delete: (uri) => void files.delete(uri.path),
    readDirectory: () => [],
    createDirectory: () => undefined,
  });
}

export async function withSettings<T>(settings: object, work: () => Promise<T>, section = 'fitRegression') {
  const set = async (valueOf: (value: unknown) => unknown) => {
    for (const [name, value] of Object.entries(settings)) {
      await vscode.workspace
        .getConfiguration(section || undefined)
        .update(name, valueOf(value), vscode.ConfigurationTarget.Workspace);
    }
  };
  await set((value) => value);
  try {
    return await work();
  } finally {
    await closeAll();
    await set(() => undefined);
  }
}

export async function until<T>(what: string, probe: () => T) {
  for (const end = Date.now() + 30_000; Date.now() < end; await new Promise((resolve) => setTimeout(resolve, 50))) {
    const value = probe();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for ${what}`);
}

/** The output channel, as the editor shows it. */
export async function logged(pattern: RegExp) {
  await run('showLog');
  const text = () =>
    vscode.workspace.textDocuments
      .find(({ uri }) => uri.scheme === 'output' && uri.path.includes('Fit Regression'))
      ?.getText();
  return until(`${pattern} in the log`, () => pattern.exec(text() ?? '')).catch((error) => {
    throw new Error(`${error.message}. It ends:\n${text()?.slice(-600)}`);
  });
}

export const runningWorkers = () => (process.report.getReport() as { workers: unknown[] }).workers.length;
export const filesIn = (name: string) => readdirSync(join(folder().fsPath, name));
export const read = (name: string) => readFileSync(uriOf(name).fsPath, 'utf8');
