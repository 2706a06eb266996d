// The commands, and the panels that they open. A command returns what it made, for tests and for other extensions.
import * as vscode from 'vscode';
import type { CodeKind, MinimizeRequest } from '../report/details';
import { errorOf, FitError, problemOf } from '../report/problem';
import type { CommandName } from './commands';
import { Examples } from './examples';
import { activeTable, browse, nameOf, pickTable, sameUri, statOf } from './files';
import { FitPanel, type FitFiles, type FitMemento } from './fit-panel';
import { Log, reported } from './log';
import { MinimizePanel } from './minimize-panel';
import { ModelPanel } from './model-panel';
import type { Panel, Services } from './panel';
import { optionsFor } from './settings';
import { evaluate, exportCode, openModel, predict, saveModel } from './sharing';
import { fitForAgent } from './tool';
import { asClosed } from './untitled';

const asUri = (value: unknown): vscode.Uri | undefined => (value instanceof vscode.Uri ? value : undefined);

/** Of two selected files, the target is the one that is named like one, or else the smaller. */
async function pairUp(first: vscode.Uri, second: vscode.Uri): Promise<FitFiles> {
  const named = (uri: vscode.Uri): boolean => /(?:^|[^a-z])(?:y|targets?|labels?)(?:[^a-z]|$)/i.test(nameOf(uri));
  const [a, b] = await Promise.all([first, second].map(statOf));
  const firstIsTarget = named(first) === named(second) ? (a?.size ?? 0) < (b?.size ?? 0) : named(first);
  return firstIsTarget ? { data: second, target: first } : { data: first, target: second };
}

export class App implements Services {
  readonly log = new Log();
  private readonly examples: Examples;
  /** The most recently active comes first. */
  private panels: Panel[] = [];

  constructor(readonly context: vscode.ExtensionContext) {
    this.examples = new Examples(context);
    context.subscriptions.push(this.log);
  }

  run(command: CommandName, args: unknown[]): Promise<unknown> {
    return reported(this.log, `fitRegression.${command}`, () => this.commands(args)[command]());
  }

  /** Brings a panel back after the window has reloaded. */
  async restore(webviewPanel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const memento = (state as { memento?: FitMemento | { request?: MinimizeRequest } } | undefined)?.memento ?? {};
    const panel =
      'data' in memento
        ? new FitPanel(webviewPanel, this, await this.filesOf(memento), memento.remembered)
        : new MinimizePanel(webviewPanel, this, memento.request);
    void this.track(panel).reload();
  }

  showModel(webviewPanel: vscode.WebviewPanel, uri: vscode.Uri): void {
    void this.track(new ModelPanel(webviewPanel, this, uri)).reload();
  }

  async invokeTool(input: unknown, token: vscode.CancellationToken): Promise<vscode.LanguageModelToolResult> {
    try {
      const text = await fitForAgent(input, token);
      this.log.result(`Chat tool: ${JSON.stringify(input)}`, text, []);
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);
    } catch (error) {
      const problem = problemOf(error);
      this.log.problem('Chat tool', problem);
      throw errorOf(problem);
    }
  }

  private commands([first, second]: unknown[]): Record<CommandName, () => unknown> {
    const withModel = async (use: (panel: Panel) => unknown): Promise<unknown> => {
      const panel = await this.panelWithModel();
      return panel && use(panel);
    };
    return {
      fit: () => this.fit(asUri(first), Array.isArray(second) ? second.filter(asUri) : []),
      minimize: () => {
        const request = first && { isGradient: false, learningRate: optionsFor(undefined).learningRate, ...first };
        return this.track(
          new MinimizePanel(this.createPanel('Minimize Function'), this, request as MinimizeRequest | undefined),
        ).reload();
      },
      saveModel: () => withModel((panel) => saveModel(panel, asUri(first))),
      openModel: () => this.openModel(asUri(first)),
      predict: () => withModel((panel) => predict(panel, asUri(first), asUri(second))),
      evaluate: () => withModel((panel) => evaluate(panel, asUri(first))),
      exportCode: () =>
        withModel((panel) => exportCode(panel, typeof first === 'string' ? (first as CodeKind) : undefined)),
      openExample: () => this.openExample(first),
      showLog: () => this.log.show(),
    };
  }

  private async fit(clicked: vscode.Uri | undefined, selected: vscode.Uri[] = []): Promise<unknown> {
    if (selected.length > 2) throw new FitError('Select one file, or two: the features and the target.');
    const data = clicked ?? activeTable() ?? (await pickTable('Fit Regression'));
    if (!data) return undefined;
    const files =
      selected.length === 2
        ? await pairUp(selected[0], selected[1])
        : { data, example: await this.examples.nameOf(data) };
    const open = this.panels.find(
      (panel) =>
        panel instanceof FitPanel &&
        sameUri(panel.files.data, files.data) &&
        String(panel.files.target) === String(files.target),
    );
    open?.webviewPanel.reveal();
    return this.promote(open ?? this.track(new FitPanel(this.createPanel(nameOf(files.data)), this, files))).reload();
  }

  /** The copy of an example may have been closed while its panel was not yet back. */
  private async filesOf({ data, target, example }: FitMemento): Promise<FitFiles> {
    const uri = vscode.Uri.parse(data);
    const isGone = example !== (await this.examples.nameOf(uri));
    return { data: isGone ? asClosed(uri) : uri, target: target ? vscode.Uri.parse(target) : undefined, example };
  }

  private async openExample(given: unknown): Promise<unknown> {
    const uri = await this.examples.open(given);
    return uri && this.fit(uri);
  }

  private async openModel(given?: vscode.Uri): Promise<Panel['state']['result'] | undefined> {
    const uri = given ?? (await browse('Open a saved model'));
    if (!uri) return undefined;
    await openModel(uri);
    const panel = this.panels.find((each) => each instanceof ModelPanel && sameUri(each.uri, uri));
    if (panel) await this.promote(panel).reload();
    return panel?.state.result;
  }

  /** The last active panel that has a model, or else a saved one that the user picks. */
  private async panelWithModel(): Promise<Panel | undefined> {
    const find = (): Panel | undefined => this.panels.find((panel) => panel.state.result?.coefficients.length);
    return find() ?? ((await this.openModel()) ? find() : undefined);
  }

  private createPanel(title: string): vscode.WebviewPanel {
    return vscode.window.createWebviewPanel('fitRegression.panel', title, vscode.ViewColumn.Active);
  }

  private promote<Kind extends Panel>(panel: Kind): Kind {
    this.panels = [panel, ...this.panels.filter((each) => each !== panel)];
    return panel;
  }

  private track<Kind extends Panel>(panel: Kind): Kind {
    const { webviewPanel } = panel;
    webviewPanel.iconPath = vscode.Uri.joinPath(this.context.extensionUri, 'media', 'icon.png');
    webviewPanel.onDidChangeViewState(() => webviewPanel.active && this.promote(panel));
    webviewPanel.onDidDispose(() => (this.panels = this.panels.filter((each) => each !== panel)));
    return this.promote(panel);
  }
}
