// The editor names encodings by ids of its own, and the engine by WHATWG labels.
import * as buffer from 'node:buffer';
import * as vscode from 'vscode';
import { isTooLargeToSee, openDocumentOf, tabsOf } from './files';

const numbered = (id: string, label: string, numbers: number[]): [string, string][] =>
  numbers.map((number) => [`${id}${number}`, `${label}${number}`]);

/** Of several ids with one label, the first can hold the most. The DOS code pages but one have no label. */
const LABELS = new Map([
  ['utf8', 'utf-8'],
  ['utf8bom', 'utf-8'],
  ['utf16le', 'utf-16le'],
  ['utf16be', 'utf-16be'],
  ...numbered('windows', 'windows-', [874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258]),
  ...numbered('iso8859', 'iso-8859-', [2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15, 16]),
  ['iso88591', 'windows-1252'],
  ['iso88599', 'windows-1254'],
  ['iso885911', 'windows-874'],
  ['macroman', 'macintosh'],
  ['cp866', 'ibm866'],
  ['koi8r', 'koi8-r'],
  ['koi8u', 'koi8-u'],
  ['gbk', 'gbk'],
  ['gb2312', 'gbk'],
  ['gb18030', 'gb18030'],
  ['big5hkscs', 'big5'],
  ['cp950', 'big5'],
  ['shiftjis', 'shift_jis'],
  ['eucjp', 'euc-jp'],
  ['euckr', 'euc-kr'],
]);

export const labelOf = (id: string): string | undefined => LABELS.get(id);
export const idOf = (label: string): string | undefined =>
  [...LABELS].find(([, each]) => each === label.toLowerCase())?.[0];

/** For a message. */
export const encodingName = (id: string): string => (labelOf(id) ?? id).toUpperCase().replace('WINDOWS', 'Windows');
export const sameEncoding = (a: string, b: string): boolean => encodingName(a) === encodingName(b);
export const isUtf8 = (id: string): boolean => id.startsWith('utf8');
export const isUtf16 = (id: string): boolean => id.startsWith('utf16');

export const reopenAs = (id: string): string =>
  `Open it, click the encoding in the status bar, and choose Reopen with Encoding and ${encodingName(id)}.`;

export const START_OVER = 'Copy your unsaved changes, run Revert File, and try again.';

/** What a decoder puts for a byte that it cannot read. Saving writes this in the byte's place. */
export const REPLACEMENT = '\ufffd';

/** Whether `text` lacks something of the bytes that it was decoded from. A Unicode file may hold U+FFFD itself. */
export function losesBytes(text: string, bytes: Uint8Array, id: string): boolean {
  return text.includes(REPLACEMENT) && !isUtf16(id) && !(isUtf8(id) && buffer.isUtf8(bytes));
}

/** What VS Code 1.100 added. 1.99 has these functions too, but they throw. */
interface EncodingApi {
  openTextDocument(uri: vscode.Uri, options: { encoding: string }): Thenable<vscode.TextDocument>;
  decode(bytes: Uint8Array, options: { encoding: string }): Thenable<string>;
}

export const encodingApi = vscode.version.startsWith('1.99.')
  ? undefined
  : (vscode.workspace as unknown as EncodingApi);

function settingFor(uri: vscode.Uri, languageId?: string): string {
  return vscode.workspace.getConfiguration('files', languageId ? { uri, languageId } : uri).get('encoding', 'utf8');
}

/** The types of 1.99 lack the property, though its documents have it. */
export function encodingOf(document: vscode.TextDocument): string {
  return (document as { encoding?: string }).encoding ?? settingFor(document.uri, document.languageId);
}

/** Only a document tells its language. Where there can be none, the ending of the name has to. */
async function languageOf(uri: vscode.Uri): Promise<string> {
  const document = (await isTooLargeToSee(uri))
    ? undefined
    : await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  if (document) return document.languageId;
  const ending = /\.(\w+?)(?:\.gz)?$/.exec(uri.path.toLowerCase())?.[1];
  return (await vscode.languages.getLanguages()).find((language) => language === ending) ?? 'plaintext';
}

/** `files.encoding`, for the file's folder and language. */
export async function configuredEncodingOf(uri: vscode.Uri): Promise<string> {
  const byLanguage = vscode.workspace.getConfiguration('files', uri).inspect('encoding')?.languageIds?.length;
  return settingFor(uri, byLanguage ? await languageOf(uri) : undefined);
}

/** What a file is taken for if it has no byte order mark and is not UTF-8. */
export async function usualEncodingOf(uri: vscode.Uri): Promise<string> {
  // A document outlives its tab by minutes, and what the user no longer sees must not count.
  const document = tabsOf(uri).length ? openDocumentOf(uri) : undefined;
  if (document && !isUtf8(encodingOf(document))) return encodingOf(document);
  const configured = await configuredEncodingOf(uri);
  return isUtf8(configured) ? 'windows1252' : configured;
}
