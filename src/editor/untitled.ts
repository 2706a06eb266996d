// Following an untitled document to its end.
import * as vscode from 'vscode';
import { openDocumentOf, sameUri } from './files';

/** Saving may trim white space, or add a last line break. */
const essenceOf = (document: vscode.TextDocument): string => document.getText().replace(/\s+/g, '');

/** The editor gives the number of a closed document to the next. This address will never be another's. */
export const asClosed = (uri: vscode.Uri): vscode.Uri => uri.with({ fragment: 'closed' });

/**
 * Calls back once the document is gone, with the file that it became if it was saved.
 * The editor does not say which that is: it saves a file with the same text, and then closes the document.
 */
export function followUntitled(uri: vscode.Uri, ended: (file: vscode.Uri | undefined) => void): vscode.Disposable {
  let file: vscode.Uri | undefined;
  return vscode.Disposable.from(
    vscode.workspace.onDidSaveTextDocument((saved) => {
      const untitled = openDocumentOf(uri);
      if (untitled && essenceOf(saved) === essenceOf(untitled)) file = saved.uri;
    }),
    // A change of language fires this too, and leaves the document open.
    vscode.workspace.onDidCloseTextDocument((document) => {
      if (sameUri(document.uri, uri) && document.isClosed) ended(file);
    }),
  );
}
