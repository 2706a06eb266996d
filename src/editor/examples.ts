// An example opens as an untitled copy, to be edited freely and saved anywhere.
import * as vscode from 'vscode';
import { tabsOf } from './files';
import { bytesOf, documentOf } from './inputs';

const EXAMPLES = {
  'study-hours.csv': 'One feature: watch the line settle',
  'houses.csv': 'Linear regression with a text column and gaps',
  'admissions.csv': 'Logistic regression with a decision boundary',
  'seeds.csv': 'Three classes',
  'growth.csv': 'A curve to overfit with powers, and to tame with λ',
};

/** The manifest's. It tells a copy from other untitled documents, and makes the save dialog propose a .csv name. */
const LANGUAGE = 'fit-regression-example';

const keyOf = (uri: vscode.Uri): string => `example:${uri.toString()}`;

/**
 * A copy cannot bear its example's name: an untitled document with a name is saved under that path without a dialog.
 * So the names are kept here.
 */
export class Examples {
  constructor(private readonly context: vscode.ExtensionContext) {}

  /** The example that a document is a copy of. */
  async nameOf(uri: vscode.Uri): Promise<string | undefined> {
    const name = this.context.workspaceState.get<string>(keyOf(uri));
    if (!name || tabsOf(uri).length === 0) return undefined;
    // The editor gives the number of a closed document to the next.
    return (await documentOf(uri)).languageId === LANGUAGE ? name : undefined;
  }

  /** Shows the copy that is open, or else a new one. */
  async open(given: unknown): Promise<vscode.Uri | undefined> {
    const items = Object.entries(EXAMPLES).map(([label, description]) => ({ label, description }));
    const picked =
      items.find((item) => item.label === given) ??
      (await vscode.window.showQuickPick(items, { title: 'Open Example' }));
    if (!picked) return undefined;
    const document = (await this.findCopy(picked.label)) ?? (await this.makeCopy(picked.label));
    await vscode.window.showTextDocument(document, tabsOf(document.uri)[0]?.group.viewColumn);
    return document.uri;
  }

  private async findCopy(name: string): Promise<vscode.TextDocument | undefined> {
    for (const { input } of vscode.window.tabGroups.all.flatMap((group) => group.tabs)) {
      if (input instanceof vscode.TabInputText && (await this.nameOf(input.uri)) === name) return documentOf(input.uri);
    }
    return undefined;
  }

  private async makeCopy(name: string): Promise<vscode.TextDocument> {
    const bytes = await bytesOf(vscode.Uri.joinPath(this.context.extensionUri, 'examples', name));
    const content = new TextDecoder().decode(bytes);
    const document = await vscode.workspace.openTextDocument({ content, language: LANGUAGE });
    await this.context.workspaceState.update(keyOf(document.uri), name);
    return document;
  }
}
