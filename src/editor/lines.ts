// Sends the user to a line of a file, but only where saving the file will keep its other characters.
import * as buffer from 'node:buffer';
import { createReadStream } from 'node:fs';
import * as vscode from 'vscode';
import { FitError } from '../report/problem';
import {
  configuredEncodingOf,
  encodingApi,
  encodingName,
  encodingOf,
  isUtf16,
  isUtf8,
  losesBytes,
  reopenAs,
  sameEncoding,
  START_OVER,
} from './encodings';
import { isOnFileSystem, isTooLargeToSee, nameOf, tabsOf } from './files';
import { bytesOf, documentOf, storageOf } from './inputs';

export interface Place {
  uri: vscode.Uri;
  line: number;
  /** The label of the encoding that the user has named for reading the file. */
  chosenEncoding?: string;
}

async function isAscii(uri: vscode.Uri): Promise<boolean> {
  const chunks = uri.scheme === 'file' ? createReadStream(uri.fsPath) : [await bytesOf(uri)];
  for await (const chunk of chunks) if (!buffer.isAscii(chunk as Uint8Array)) return false;
  return true;
}

/** Whether a file that we read in one encoding is the same text in the other. */
async function readsAlike(uri: vscode.Uri, ours: string, editors: string): Promise<boolean> {
  return sameEncoding(ours, editors) || (!isUtf16(ours) && !isUtf16(editors) && isAscii(uri));
}

/** Leaves the file's document in `encoding`, or else as it was. */
async function prepareDocument({ uri }: Place, encoding: string): Promise<void> {
  const [name, document, bytes] = [nameOf(uri), await documentOf(uri), await bytesOf(uri)];
  const refuseLosses = (text: string): void => {
    if (!losesBytes(text, bytes, encoding)) return;
    throw new FitError(
      `${name} was read as ${encodingName(encoding)}, but has bytes that are not, and saving it so would lose them. ` +
        'Choose its true encoding in the Data section, or in the setting files.encoding.',
    );
  };
  if (await readsAlike(uri, encoding, encodingOf(document))) return refuseLosses(document.getText());

  const mismatch =
    `${name} is in ${encodingName(encoding)}, but the editor takes it for ${encodingName(encodingOf(document))}, ` +
    'so saving it would damage it.';
  if (document.isDirty) throw new FitError(`${mismatch} ${START_OVER}`);
  if (!encodingApi) throw new FitError(`${mismatch} ${reopenAs(encoding)} Then try again.`);
  refuseLosses(await encodingApi.decode(bytes, { encoding }));
  // The editor insists on UTF-8 for a file in its own folders.
  const reopened = await encodingApi.openTextDocument(uri, { encoding });
  if (!sameEncoding(encodingOf(reopened), encoding))
    throw new FitError(`${mismatch} Convert it to UTF-8 with another program.`);
}

/** The document of a large file can be neither seen nor changed, so the editor must be right by itself. */
async function checkLargeFile({ uri, line, chosenEncoding }: Place, encoding: string): Promise<void> {
  // Without a choice, a file counts as Unicode only if its mark or all its bytes say so.
  const evident = chosenEncoding === undefined ? encoding : (await storageOf(uri)).encoding;
  const configured = await configuredEncodingOf(uri);
  const guesses = vscode.workspace.getConfiguration('files', uri).get('autoGuessEncoding');
  if (isUtf16(evident) || (isUtf8(evident) && isUtf8(configured) && !guesses)) return;
  if (!isUtf16(configured) && (await isAscii(uri))) return;
  throw new FitError(
    `${nameOf(uri)} is in ${encodingName(encoding)}, and above 50 MB an extension cannot have it opened so. ` +
      `${reopenAs(encoding)} Then go to line ${line}.`,
  );
}

async function prepareFile(place: Place): Promise<void> {
  const { uri, line, chosenEncoding } = place;
  const { isText, encoding } = await storageOf(uri, chosenEncoding);
  if (!isText) {
    throw new FitError(
      `${nameOf(uri)} is not plain text, so the editor cannot show line ${line}. Unpack it or save it as CSV, and fit that.`,
    );
  }
  return (await isTooLargeToSee(uri)) ? checkLargeFile(place, encoding) : prepareDocument(place, encoding);
}

/** The group that has the file, or else any that leaves the panel in sight. Only the first line makes a new one. */
function columnFor(uri: vscode.Uri, panelColumn = vscode.ViewColumn.One): vscode.ViewColumn {
  const groups = [...tabsOf(uri).map((tab) => tab.group), ...vscode.window.tabGroups.all];
  return groups.find((group) => group.viewColumn !== panelColumn)?.viewColumn ?? panelColumn + 1;
}

export async function openLine(place: Place, panelColumn: vscode.ViewColumn | undefined): Promise<void> {
  const { uri, line } = place;
  const progress = { location: vscode.ProgressLocation.Window, title: `Opening line ${line}` };
  if (await isOnFileSystem(uri)) await vscode.window.withProgress(progress, () => prepareFile(place));
  else await documentOf(uri);
  const start = new vscode.Position(line - 1, 0);
  // The text editor by name: one for tables, which another extension may bring, knows neither line nor encoding.
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', {
    selection: new vscode.Range(start, start),
    viewColumn: columnFor(uri, panelColumn),
  });
}
