import * as vscode from 'vscode';
import { isWithin } from '../report/analysis';

/** A program that writes a file fires many events. */
const QUIET_MS = 250;

/** Calls back once one of the files may read differently: it has been edited, saved or deleted, or has another encoding. */
export function watchFiles(uris: vscode.Uri[], changed: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const touched = (uri: vscode.Uri): void => {
    if (!uris.some((each) => isWithin(String(each), String(uri)))) return;
    clearTimeout(timer);
    timer = setTimeout(changed, QUIET_MS);
  };
  // The whole folder, because a file's name may hold characters that mean something in a pattern.
  const watchers = uris
    .filter((uri) => vscode.workspace.fs.isWritableFileSystem(uri.scheme))
    .map((uri) =>
      vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*')),
    );
  // Of a folder that is moved, only its parents tell.
  watchers.push(vscode.workspace.createFileSystemWatcher('**', false, true, false));
  return vscode.Disposable.from(
    ...watchers.flatMap((watcher) => [
      watcher.onDidChange(touched),
      watcher.onDidCreate(touched),
      watcher.onDidDelete(touched),
      watcher,
    ]),
    vscode.workspace.onDidSaveTextDocument((document) => touched(document.uri)),
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    // Unsaved edits go when their document does.
    vscode.workspace.onDidCloseTextDocument((document) => touched(document.uri)),
    // Outside the workspace, a watcher ends with its folder.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && uris.forEach(touched)),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('files.encoding') && uris.forEach(touched),
    ),
    { dispose: () => clearTimeout(timer) },
  );
}
