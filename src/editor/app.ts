// The commands, and the panels that they open. A command returns what it made, for tests and for other extensions.
import * as vscode from 'vscode';
import { apply, type Analysis, type Event, type Files } from '../report/analysis';
import type { CodeKind, MinimizeRequest } from '../report/details';
import { errorOf, FitError, problemOf } from '../report/problem';
import type { Memento } from '../report/protocol';
import { saveAnalysis } from './analysis-files';
import { AnalysisPanel } from './analysis-panel';
import type { CommandName } from './commands';
import { Examples } from './examples';
import { activeTable, browse, nameOf, pickTable, sameUri, statOf } from './files';
import { FitPanel } from './fit-panel';
import { Log, reported } from './log';
import { Memory } from './memory';
import { MinimizePanel } from './minimize-panel';
import { ModelPanel } from './model-panel';
import type { Panel, Services } from './panel';
import { checkWithSettings, settingsFor } from './settings';
import { evaluate, exportCode, openModel, predict, saveModel } from './sharing';
import { fitForAgent } from './tool';
import { asClosed } from './untitled';

const asUri = (value: unknown): vscode.Uri | undefined => (value instanceof vscode.Uri ? value : undefined);

const renamesIn = ({ files }: vscode.FileRenameEvent): Event[] =>
  files.map(({ oldUri, newUri }) => ({ type: 'renamed', from: String(oldUri), to: String(newUri) }));

/** Of two selected files, the target is the one that is named like one, or else the smaller. */
async function pairUp(first: vscode.Uri, second: vscode.Uri): Promise<Files> {
  const named = (uri: vscode.Uri): boolean => /(?:^|[^a-z])(?:y|targets?|labels?)(?:[^a-z]|$)/i.test(nameOf(uri));
  const [a, b] = await Promise.all([first, second].map(statOf));
  const firstIsTarget = named(first) === named(second) ? (a?.size ?? 0) < (b?.size ?? 0) : named(first);
  const [data, target] = firstIsTarget ? [second, first] : [first, second];
  return { data: String(data), target: String(target) };
}

export class App implements Services {
  readonly log = new Log();
  readonly memory: Memory;
  private readonly examples: Examples;
  /** The most recently active comes first. */
  private panels: Panel[] = [];

  constructor(readonly context: vscode.ExtensionContext) {
    this.memory = new Memory(context.workspaceState);
    this.examples = new Examples(context);
    context.subscriptions.push(
      this.log,
      vscode.workspace.onWillRenameFiles((event) => (this.memory.renaming = renamesIn(event))),
      vscode.workspace.onDidRenameFiles((event) => {
        for (const renamed of renamesIn(event)) {
          this.memory.applyToAll(renamed);
          for (const panel of this.panels) if (panel instanceof FitPanel) panel.edit(renamed);
        }
      }),
    );
  }

  run(command: CommandName, args: unknown[]): Promise<unknown> {
    return reported(this.log, `fitRegression.${command}`, () => this.commands(args)[command]());
  }

  /** Brings a panel back after the window has reloaded. */
  async restore(webviewPanel: vscode.WebviewPanel, state: unknown): Promise<void> {
    const memento = (state as { memento?: Memento } | undefined)?.memento;
    const analysis = memento?.kind === 'fit' ? await this.memory.byId(memento.id) : undefined;
    if (memento?.kind === 'minimize')
      void this.track(new MinimizePanel(webviewPanel, this, memento.request, memento.view)).reload();
    else if (analysis)
      void this.track(new FitPanel(webviewPanel, this, await this.withoutClosedCopy(analysis))).reload();
    else webviewPanel.dispose();
  }

  showFile(kind: 'model' | 'analysis', webviewPanel: vscode.WebviewPanel, uri: vscode.Uri): void {
    const panel =
      kind === 'model'
        ? new ModelPanel(webviewPanel, this, uri)
        : new AnalysisPanel(webviewPanel, this, this.memory.ofSource(String(uri)));
    void this.track(panel).reload();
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
        const request = first && {
          isGradient: false,
          learningRate: checkWithSettings(settingsFor(undefined)).learningRate,
          ...first,
        };
        return this.track(
          new MinimizePanel(this.createPanel('Minimize Function'), this, request as MinimizeRequest | undefined),
        ).reload();
      },
      saveAnalysis: () => {
        if (this.front instanceof FitPanel) return saveAnalysis(this.front, asUri(first));
        throw new FitError('Fit a file first, or bring its panel to the front.');
      },
      saveModel: () => withModel((panel) => saveModel(panel, asUri(first))),
      openModel: () => this.openModel(asUri(first)),
      predict: () => withModel((panel) => predict(panel, asUri(first), asUri(second))),
      evaluate: () => withModel((panel) => evaluate(panel, asUri(first), asUri(second))),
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
    const files = selected.length === 2 ? await pairUp(selected[0], selected[1]) : { data: String(data) };
    const analysis = { ...(await this.memory.ofFiles(files)), example: await this.examples.nameOf(data) };
    const open = this.panels.find((panel) => panel instanceof FitPanel && panel.adopts(analysis));
    open?.webviewPanel.reveal();
    return this.promote(open ?? this.track(new FitPanel(this.createPanel(nameOf(data)), this, analysis))).reload();
  }

  /** The copy of an example may have been closed while its panel was not yet back. */
  private async withoutClosedCopy(analysis: Analysis): Promise<Analysis> {
    const from = analysis.choices.files.data;
    const uri = vscode.Uri.parse(from);
    const isGone = uri.scheme === 'untitled' && analysis.example !== (await this.examples.nameOf(uri));
    return isGone ? apply(analysis, { type: 'renamed', from, to: String(asClosed(uri)) }) : analysis;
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

  /** The last active panel that is about a model, whether or not it has one. */
  private get front(): Panel | undefined {
    return this.panels.find((panel) => !(panel instanceof MinimizePanel));
  }

  /** Without such a panel, the user picks a saved model. One that has failed lends no other file's model. */
  private async panelWithModel(): Promise<Panel | undefined> {
    if (!this.front && !(await this.openModel())) return undefined;
    const panel = this.front!;
    await panel.requireModel();
    return panel;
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
