// The tool for chat agents. The editor does not check its input, and that input may come from anyone's text.
import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import * as vscode from 'vscode';
import { checkOptions } from '../report/check-options';
import { listOf, printable, quote } from '../report/format';
import { FitError } from '../report/problem';
import { fitText } from '../report/text';
import { statOf } from './files';
import { inputOf } from './inputs';
import { inOwnSession } from './session';

const FIELDS = ['target', 'features', 'categorical', 'positive', 'model', 'lambda', 'l1Ratio', 'testFraction'];
/** More would crowd an agent's context. */
const MOST_COEFFICIENTS = 200;

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '' && way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Links are followed first, so that none leads outside. */
async function findInWorkspace(file: string): Promise<vscode.Uri> {
  for (const { uri: root, name } of vscode.workspace.workspaceFolders ?? []) {
    const paths = file.startsWith(`${name}/`) ? [file, file.slice(name.length + 1)] : [file];
    for (const path of paths) {
      const uri = isAbsolute(path)
        ? root.with({ path: vscode.Uri.file(path).path })
        : vscode.Uri.joinPath(root, path.replaceAll('\\', '/'));
      if (!isWithin(root.fsPath, uri.fsPath) || !(await statOf(uri))) continue;
      if (root.scheme !== 'file' || isWithin(await realpath(root.fsPath), await realpath(uri.fsPath))) return uri;
    }
  }
  throw new FitError(`${quote(file)} is no file inside the workspace. Give a path relative to a workspace folder.`);
}

export async function fitForAgent(input: unknown, token: vscode.CancellationToken): Promise<string> {
  const { file, ...given } = Object(input) as Record<string, unknown>;
  if (typeof file !== 'string' || !/\.[ct]sv(?:\.gz)?$/i.test(file))
    throw new FitError('file must be the path of a .csv or .tsv file.');
  const unknown = Object.keys(given).find((name) => !FIELDS.includes(name));
  if (unknown) throw new FitError(`${quote(unknown)} is no input of this tool. It takes file, ${listOf(FIELDS, 10)}.`);
  const options = checkOptions(given);
  const data = await inputOf(await findInWorkspace(file));

  const result = await inOwnSession(async (session) => {
    await session.open({ data });
    await session.read(options);
    return session.fit(options);
  }, token);
  const { coefficients, notices } = result;
  const more =
    coefficients.length > MOST_COEFFICIENTS
      ? [`Only the first ${MOST_COEFFICIENTS} of ${coefficients.length} coefficients are shown.`]
      : [];
  const notes = [...notices.map((notice) => notice.message), ...more].map((message) => `Note: ${printable(message)}`);
  return [fitText(result, MOST_COEFFICIENTS), ...notes].join('\n\n');
}
