// What can be done with a panel's model: save it, apply it, and take parts of it elsewhere.
import { writeFile } from 'node:fs/promises';
import * as vscode from 'vscode';
import { isAnInput } from '../engine/platform/files';
import { CODE_KINDS, codeKindsFor, type CodeKind } from '../report/details';
import { formatCount, plural } from '../report/format';
import type { Action } from '../report/protocol';
import type { Evaluation } from '../report/result';
import { evaluationText } from '../report/text';
import { chooseOutput, nameOf, pickTable, saveThrough, statOf, stemOf } from './files';
import { inputOf } from './inputs';
import { forNotification } from './log';
import type { ModelOwner } from './model-owner';
import { askingHowToRead } from './questions';

export function announce(
  panel: ModelOwner,
  message: string,
  uri: vscode.Uri,
  open = (): Thenable<unknown> => vscode.commands.executeCommand('vscode.open', uri),
): void {
  panel.log.info(`${message} (${uri.toString(true)})`);
  void vscode.window.showInformationMessage(forNotification(message), 'Open').then((choice) => choice && open());
}

/** A saved model knows the file that it was fitted on by its name alone. */
async function chooseOutputOf(
  panel: ModelOwner,
  name: string,
  inputs: vscode.Uri[],
  given?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const uri = await chooseOutput(name, [...inputs, ...panel.inputs], given);
  const fitted = panel.state.result?.file.toLowerCase();
  if (uri && nameOf(uri).toLowerCase() === fitted && (await statOf(uri))) throw isAnInput(nameOf(uri));
  return uri;
}

async function save(
  panel: ModelOwner,
  suffix: string,
  bytes: Uint8Array,
  given?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const stem = panel.inputs.length ? stemOf(panel.state.title) : 'minimum';
  const uri = await chooseOutputOf(panel, `${stem}${suffix}`, [], given);
  if (!uri) return undefined;
  await saveThrough(uri, (draft) => writeFile(draft, bytes));
  announce(panel, `Saved ${nameOf(uri)}.`, uri, suffix.endsWith('.json') ? () => openModel(uri) : undefined);
  return uri;
}

export function openModel(uri: vscode.Uri): Thenable<unknown> {
  return vscode.commands.executeCommand('vscode.openWith', uri, 'fitRegression.model');
}

export async function saveModel(panel: ModelOwner, given?: vscode.Uri): Promise<vscode.Uri | undefined> {
  return save(panel, '.fitmodel.json', Buffer.from(await panel.withModel((session) => session.modelText())), given);
}

export async function predict(
  panel: ModelOwner,
  givenData?: vscode.Uri,
  givenOutput?: vscode.Uri,
): Promise<vscode.Uri | undefined> {
  const data = givenData ?? (await pickTable('Predict the rows of', panel.inputs[0]));
  if (!data) return undefined;
  const name = `${stemOf(nameOf(data))}-predictions.${/\.tsv/i.test(data.path) ? 'tsv' : 'csv'}`;
  const output = await chooseOutputOf(panel, name, [data], givenOutput);
  if (!output) return undefined;
  return askingHowToRead(panel, data, async (chosen) => {
    const input = await inputOf(data, chosen.encoding);
    const writing = saveThrough(output, (draft) =>
      panel.withModel((session) => session.predictFile(input, draft, chosen)),
    );
    const { rows, flagged, notices } = await panel.withProgress(`Predicting ${input.name}`, writing);
    const done = `Predicted ${formatCount(rows - flagged)} of ${plural(rows, 'row')} into ${nameOf(output)}.`;
    announce(panel, [done, ...notices.map((notice) => notice.message)].join(' '), output);
    return output;
  });
}

export async function evaluate(
  panel: ModelOwner,
  given?: vscode.Uri,
  givenTarget?: vscode.Uri,
): Promise<Evaluation | undefined> {
  const data = given ?? (await pickTable('Evaluate the model on', panel.inputs[0]));
  if (!data) return undefined;
  return askingHowToRead(panel, data, async (chosen, target = givenTarget) => {
    const input = await inputOf(data, chosen.encoding);
    const targets = target && (await inputOf(target, chosen.encoding));
    const evaluation = await panel.withProgress(
      `Evaluating on ${input.name}`,
      panel.withModel((session) => session.evaluate(input, chosen, targets)),
    );
    panel.log.result(`${panel.state.title}: evaluated`, evaluationText(evaluation), evaluation.notices);
    panel.update({ evaluation });
    panel.showTab('Predict');
    panel.webviewPanel.reveal();
    return evaluation;
  });
}

export async function exportCode(panel: ModelOwner, given?: CodeKind): Promise<void> {
  const items = codeKindsFor(panel.state.hasScripts).map((code) => ({ label: CODE_KINDS[code].title, code }));
  const kind = given ?? (await vscode.window.showQuickPick(items, { title: 'Export as Code' }))?.code;
  if (!kind) return;
  const content = await panel.withModel((session) => session.code(kind));
  await vscode.window.showTextDocument(
    await vscode.workspace.openTextDocument({ content, language: CODE_KINDS[kind].language }),
  );
}

export async function share(panel: ModelOwner, action: Action): Promise<unknown> {
  switch (action.name) {
    case 'saveModel':
      return saveModel(panel);
    case 'predict':
      return predict(panel);
    case 'evaluate':
      return evaluate(panel);
    case 'exportCode':
      return exportCode(panel, action.kind);
    case 'saveChart':
      return save(
        panel,
        `-${action.title
          .toLowerCase()
          .replace(/[^\p{L}\d]+/gu, '-')
          .slice(0, 40)}.png`,
        Buffer.from(action.base64, 'base64'),
      );
    case 'saveReport':
      return save(panel, '-report.html', Buffer.from(action.html));
    case 'copyTable':
      await vscode.env.clipboard.writeText(await panel.withModel((session) => session.tableText(action.format)));
      return vscode.window.setStatusBarMessage('$(check) Copied the table', 3000);
    default:
      return undefined;
  }
}
