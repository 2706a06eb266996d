// From a file of the editor to an input of the engine.
import * as vscode from 'vscode';
import type { Input } from '../engine/platform/source';
import { FitError } from '../report/problem';
import {
  encodingApi,
  encodingName,
  encodingOf,
  idOf,
  labelOf,
  losesBytes,
  reopenAs,
  REPLACEMENT,
  START_OVER,
  usualEncodingOf,
} from './encodings';
import { isOnFileSystem, isTooLargeToSee, nameOf, openDocumentOf, statOf, tabsOf } from './files';
import { inOwnSession } from './session';

/** How a file is kept, as we read it. */
export interface Storage {
  /** Not so gzip and NumPy files. */
  isText: boolean;
  /** By the editor's id. */
  encoding: string;
}

async function reading<T>(uri: vscode.Uri, work: Thenable<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw new FitError(`${nameOf(uri)} cannot be read: ${(error as Error).message}`);
  }
}

export async function documentOf(uri: vscode.Uri): Promise<vscode.TextDocument> {
  // Opening an untitled document that is gone would make a new one, which saves to the root without asking.
  if (uri.scheme === 'untitled' && !openDocumentOf(uri) && tabsOf(uri).length === 0)
    throw new FitError('The data was closed without being saved. Open it again, and fit that.');
  return reading(uri, vscode.workspace.openTextDocument(uri));
}

export function bytesOf(uri: vscode.Uri): Promise<Uint8Array> {
  return reading(uri, vscode.workspace.fs.readFile(uri));
}

async function savedInputOf(uri: vscode.Uri, usual: string): Promise<Input> {
  const content = uri.scheme === 'file' ? { path: uri.fsPath } : { bytes: await bytesOf(uri) };
  return { name: nameOf(uri), usualEncoding: labelOf(usual), ...content };
}

/** Reads the whole file. `chosen` is the label of an encoding that the user has named. */
export async function storageOf(uri: vscode.Uri, chosen?: string): Promise<Storage> {
  const usual = await usualEncodingOf(uri);
  const input = await savedInputOf(uri, usual);
  const { form, encoding } = await inOwnSession((session) => session.storageOf(input, { encoding: chosen }));
  const isUsual = chosen === undefined && !/^utf-/i.test(encoding);
  const id = isUsual ? usual : idOf(encoding);
  if (!id) throw new FitError(`${nameOf(uri)} was read as ${encoding}, which the editor lacks. Convert it to UTF-8.`);
  return { isText: form === 'text', encoding: id };
}

/** For an encoding that the editor knows and the engine does not, such as CP 850. */
async function decodeInEditor(uri: vscode.Uri, { isText, encoding }: Storage): Promise<string> {
  const refuse = (why: string): FitError =>
    new FitError(`The editor takes ${nameOf(uri)} for ${encodingName(encoding)}, ${why}`, [
      { label: 'Read as Windows-1252', change: { encoding: 'windows-1252' } },
    ]);
  if (!isText || (await isTooLargeToSee(uri)))
    throw refuse(
      'which can be read only from a plain file of up to 50 MB. Convert it to UTF-8, or name another encoding.',
    );
  if (encodingApi) return reading(uri, encodingApi.decode(await bytesOf(uri), { encoding }));
  const document = await documentOf(uri);
  if (encodingOf(document) !== encoding) throw refuse(`but has it open in another encoding. ${reopenAs(encoding)}`);
  return document.getText();
}

/** With its letters lost, categories that differ in them would merge. */
async function checkShownWhole(document: vscode.TextDocument): Promise<void> {
  const { uri } = document;
  const [text, encoding] = [document.getText(), encodingOf(document)];
  if (!text.includes(REPLACEMENT) || !(await statOf(uri)) || !losesBytes(text, await bytesOf(uri), encoding)) return;
  throw new FitError(
    `The editor shows ${nameOf(uri)} as ${encodingName(encoding)}, which it is not, so some letters are lost, and ` +
      `saving it would damage it. ${START_OVER}`,
  );
}

/** A document with unsaved changes is read as it is shown. */
export async function inputOf(uri: vscode.Uri, chosenEncoding?: string): Promise<Input> {
  const name = nameOf(uri);
  if (openDocumentOf(uri)?.isDirty || !(await isOnFileSystem(uri))) {
    const document = await documentOf(uri);
    await checkShownWhole(document);
    return { name, text: document.getText() };
  }
  const usual = await usualEncodingOf(uri);
  if (chosenEncoding === undefined && !labelOf(usual)) {
    const storage = await storageOf(uri);
    if (storage.encoding === usual) return { name, text: await decodeInEditor(uri, storage) };
  }
  return savedInputOf(uri, usual);
}
