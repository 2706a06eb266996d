import * as vscode from 'vscode';
import { sameUri } from './files';

/** A program that writes a file fires many events. */
const QUIET_MS = 250;

/** Calls back once one of the files may read differently: it has been edited, saved or deleted, or has another encoding. */
export function watchFiles(uris: vscode.Uri[], changed: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const touched = (uri: vscode.Uri): void => {
    if (!uris.some((each) => sameUri(each, uri))) return;
    clearTimeout(timer);
    timer = setTimeout(changed, QUIET_MS);
  };
  // The whole folder, because a file's name may hold characters that mean something in a pattern.
  const watchers = uris
    .filter((uri) => vscode.workspace.fs.isWritableFileSystem(uri.scheme))
    .map((uri) =>
      vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*')),
    );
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
    // The folder's own watcher may be gone with it.
    vscode.workspace.onDidDeleteFiles(() => uris.forEach(touched)),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('files.encoding') && uris.forEach(touched),
    ),
    { dispose: () => clearTimeout(timer) },
  );
}
