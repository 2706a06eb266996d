// Between an analysis, which names its files by URI, and an analysis file, which names them from where it lies.
import { writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, posix, relative, sep } from 'node:path';
import { stripComments } from 'jsonc-parser';
import * as vscode from 'vscode';
import { optionsOf, withOptions, type Analysis, type Choices } from '../report/analysis';
import { writeAnalysisFile, type AnalysisFile } from '../report/analysis-file';
import { beyond } from '../report/choices';
import { DEFAULTS } from '../report/options';
import { FitError } from '../report/problem';
import { chooseOutput, nameOf, openDocumentOf, sameUri, saveThrough, statOf, stemOf } from './files';
import { bytesOf } from './inputs';
import type { ModelOwner } from './model-owner';
import { announce } from './sharing';

function pathFrom(place: vscode.Uri, file: string): string {
  const uri = vscode.Uri.parse(file);
  if (uri.scheme !== place.scheme || uri.authority !== place.authority)
    throw new FitError(`An analysis names its files by their paths. Save ${nameOf(uri)} beside it first.`);
  if (uri.scheme !== 'file') return posix.relative(posix.dirname(place.path), uri.path);
  return relative(dirname(place.fsPath), uri.fsPath).replaceAll(sep, '/');
}

function uriFrom(place: vscode.Uri, path: string): string {
  return String(
    isAbsolute(path) ? place.with({ path: vscode.Uri.file(path).path }) : vscode.Uri.joinPath(place, '..', path),
  );
}

export function choicesIn(
  { data, targetFile, testFile, models }: AnalysisFile,
  place: vscode.Uri,
  shown: number,
): Choices {
  return {
    files: {
      data: uriFrom(place, data),
      target: targetFile && uriFrom(place, targetFile),
      test: testFile && uriFrom(place, testFile),
    },
    models: models.map(({ name, ...options }) => ({ name, options: beyond(options, DEFAULTS) })),
    shown: shown < models.length ? shown : 0,
  };
}

export function textOfChoices({ files: { data, target, test }, models }: Choices, place: vscode.Uri): string {
  return writeAnalysisFile({
    data: pathFrom(place, data),
    targetFile: target && pathFrom(place, target),
    testFile: test && pathFrom(place, test),
    models: models.map(({ name, options }) => ({ name, ...options })),
  });
}

/** With all that came from this editor's settings spelled out, and without choices that the data has no use for. */
function portable({ analysis, state: { result, resultOptions } }: AnalysisOwner): Choices {
  const { choices } = analysis;
  const options = { ...((result && resultOptions) ?? optionsOf(analysis)) };
  // Elsewhere only these are found without being named.
  if (result && !/^(?:utf-|windows-1252$)/i.test(result.data.encoding)) options.encoding ??= result.data.encoding;
  // The default target is the last column, and a column may be added.
  if (result && !choices.files.target && !analysis.source) options.target ??= result.target;
  return withOptions(choices, options);
}

interface AnalysisOwner extends ModelOwner {
  readonly analysis: Analysis;
}

/** Writing the file anew would drop them. */
async function mayDropComments(uri: vscode.Uri): Promise<boolean> {
  const text = (await statOf(uri)) && new TextDecoder().decode(await bytesOf(uri));
  if (!text || stripComments(text) === text) return true;
  const question = `${nameOf(uri)} has comments, which saving removes.`;
  return (await vscode.window.showWarningMessage(question, { modal: true }, 'Save')) !== undefined;
}

/** Its own file is written without a dialog. */
export async function saveAnalysis(panel: AnalysisOwner, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  await panel.settled();
  const { source, choices } = panel.analysis;
  if (source && source.text === undefined)
    throw new FitError('This analysis could not be opened. Mend its text first.');
  const own = source && vscode.Uri.parse(source.file);
  const inputs = panel.inputs.filter((input) => !own || !sameUri(input, own));
  const unsaved = inputs.find((input) => input.scheme === 'untitled' || openDocumentOf(input)?.isDirty);
  if (unsaved) {
    const name = String(unsaved) === choices.files.data && !source ? panel.state.title : nameOf(unsaved);
    throw new FitError(`An analysis names its files, and holds no data. Save ${name} first.`);
  }
  for (const input of inputs)
    if (!(await statOf(input))) throw new FitError(`${nameOf(input)} is gone. Choose the file in the panel first.`);
  const isOwn = given && own && sameUri(given, own);
  const uri = isOwn ? own : await chooseOutput(`${stemOf(panel.state.title)}.fit.json`, inputs, given);
  if (!uri || (isOwn && !(await mayDropComments(uri)))) return undefined;
  const text = textOfChoices(portable(panel), uri);
  await saveThrough(uri, (draft) => writeFile(draft, text));
  const open = (): Thenable<unknown> =>
    vscode.commands.executeCommand('vscode.openWith', uri, 'fitRegression.analysis');
  if (!isOwn) announce(panel, `Saved ${nameOf(uri)}.`, uri, open);
  return uri;
}
