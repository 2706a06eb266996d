// The panel of an analysis file. The file is the newer word whenever it changes, and undo brings back what it replaced.
import * as vscode from 'vscode';
import type { Analysis, Event } from '../report/analysis';
import { readAnalysisFile } from '../report/analysis-file';
import type { Chosen } from '../report/choices';
import type { Action } from '../report/protocol';
import type { FitResult } from '../report/result';
import { choicesIn, saveAnalysis, textOfChoices } from './analysis-files';
import { nameOf } from './files';
import { FitPanel } from './fit-panel';
import { bytesOf } from './inputs';
import type { Services } from './panel';
import { watchFiles } from './watch';

export class AnalysisPanel extends FitPanel {
  private hasRead = false;

  constructor(webviewPanel: vscode.WebviewPanel, services: Services, analysis: Analysis) {
    super(webviewPanel, services, analysis);
    this.disposables.push(watchFiles([this.source], () => void this.sourceChanged()));
  }

  get source(): vscode.Uri {
    return vscode.Uri.parse(this.analysis.source!.file);
  }

  override get inputs(): vscode.Uri[] {
    return [...super.inputs, this.source];
  }

  override reload(): Promise<FitResult | undefined> {
    this.hasRead = false;
    return super.reload();
  }

  /** It must give the same on every machine, so only the settings that change no result count. */
  protected override settings(): Chosen {
    const { threads, logIterations } = super.settings();
    return { threads, logIterations };
  }

  protected override async prepare(): Promise<void> {
    if (!this.hasRead) await this.read();
  }

  protected override show(): void {
    super.show();
    const { choices, source } = this.analysis;
    const models = choices.models.map(({ name }, i) => name ?? `Model ${i + 1}`);
    const isSaved = source?.text === undefined || source.text === textOfChoices(choices, this.source);
    this.update({ source: { models, shown: choices.shown, isSaved } });
  }

  protected override async act(action: Action): Promise<unknown> {
    switch (action.name) {
      case 'saveSource':
        return saveAnalysis(this, this.source);
      case 'revertSource':
        return this.edit(await this.readSource());
      case 'editSource':
        return vscode.commands.executeCommand('vscode.openWith', this.source, 'default');
      default:
        return super.act(action);
    }
  }

  private async readSource(): Promise<Event & { type: 'sourceRead' }> {
    const file = readAnalysisFile(new TextDecoder().decode(await bytesOf(this.source)), nameOf(this.source));
    const choices = choicesIn(file, this.source, this.analysis.choices.shown);
    return { type: 'sourceRead', text: textOfChoices(choices, this.source), choices };
  }

  /** Returns whether the file says something new. */
  private async read(): Promise<boolean> {
    this.hasRead = false;
    const event = await this.readSource();
    const isNew = event.text !== this.analysis.source!.text;
    if (isNew) this.record(event);
    this.hasRead = true;
    return isNew;
  }

  private async sourceChanged(): Promise<void> {
    const hadFailed = !this.hasRead;
    // If it cannot be read, the fit tries again and shows why.
    if ((await this.read().catch(() => true)) || hadFailed) await this.refit();
  }
}
