// The panel of an analysis: it applies each edit, and fits again whenever that changes the files or the options.
import * as vscode from 'vscode';
import { cancelled } from '../engine/platform/cancel';
import {
  apply,
  baseOf,
  chosenIn,
  optionsOf,
  validationOf,
  type Analysis,
  type Edit,
  type Event,
  type Files,
} from '../report/analysis';
import { checkOptions } from '../report/check-options';
import { differences, type Chosen } from '../report/choices';
import { formatSeconds, listOf } from '../report/format';
import { SETTING_NAMES, splitNumbers, type Options } from '../report/options';
import type { Action } from '../report/protocol';
import type { FitResult } from '../report/result';
import type { Origin } from '../report/runs';
import { fitText } from '../report/text';
import type { View } from '../report/view';
import { saveAnalysis } from './analysis-files';
import { browse, nameOf, pickTable } from './files';
import { openLine } from './lines';
import { Loader } from './loader';
import type { Memory } from './memory';
import { Panel, type Services } from './panel';
import { checkWithSettings, saveAsDefaults, settingsFor } from './settings';
import { asClosed, followUntitled } from './untitled';
import { compareVersions, idOfAll, versionIdOf, versionsOf, type Version } from './versions';
import { watchFiles } from './watch';

function originOf(options: Options, files: Files, versions: Version[]): Origin {
  const ofTest = versions.filter(({ role }) => role === 'test');
  return {
    options,
    dataVersion: idOfAll(versions.filter(({ role }) => role !== 'test')),
    test: files.test ? { file: files.test, version: idOfAll(ofTest) } : undefined,
  };
}

export class FitPanel extends Panel {
  private readonly memory: Memory;
  private readonly loader = new Loader(this.session, this.log, (patch) => this.update(patch));
  private watching?: { files: string; watcher: vscode.Disposable };

  constructor(
    webviewPanel: vscode.WebviewPanel,
    services: Services,
    public analysis: Analysis,
  ) {
    super(webviewPanel, services, 'fit', '');
    this.memory = services.memory;
    this.update({ memento: { kind: 'fit', id: analysis.id } });
    this.record({ type: 'settingsRead', settings: this.settings() });
    this.disposables.push(
      { dispose: () => void this.watching?.watcher.dispose() },
      { dispose: () => this.memory.close(this.analysis) },
      vscode.workspace.onDidChangeConfiguration(() => this.edit({ type: 'settingsRead', settings: this.settings() })),
    );
    if (this.data.scheme === 'untitled')
      this.disposables.push(followUntitled(this.data, (file) => this.untitledEnded(file)));
  }

  get files(): Files {
    return this.analysis.choices.files;
  }

  get inputs(): vscode.Uri[] {
    const { data, target, test } = this.files;
    return [data, target, test].flatMap((uri) => (uri ? [vscode.Uri.parse(uri)] : []));
  }

  /** Whether that is its own analysis. If its data has been renamed by another program, the panel follows. */
  adopts({ id, choices: { files } }: Analysis): boolean {
    if (id === this.analysis.id) this.record({ type: 'renamed', from: this.files.data, to: files.data });
    return !this.analysis.source && files.data === this.files.data && files.target === this.files.target;
  }

  reload(): Promise<FitResult | undefined> {
    this.loader.discard();
    return this.refit();
  }

  protected get data(): vscode.Uri {
    return vscode.Uri.parse(this.files.data);
  }

  protected settings(): Chosen {
    return settingsFor(this.data);
  }

  /** Runs before each fit. */
  protected prepare(): Promise<void> | void {
    // The analysis is at hand.
  }

  override edit(edit: Edit | Event): void {
    if (edit.type === 'change') checkOptions(edit.changes, () => 'This');
    const before = this.analysis;
    this.record(edit);
    const hasOtherOptions = differences(optionsOf(before), optionsOf(this.analysis)).length > 0;
    if (JSON.stringify(before.choices.files) !== JSON.stringify(this.files)) void this.reload();
    else if (hasOtherOptions || (edit.type === 'change' && this.state.problem)) void this.refit();
  }

  protected override viewed(view: View): void {
    this.record({ type: 'viewed', view });
  }

  /** Changes the analysis, keeps it, and shows it. */
  protected record(edit: Edit | Event): void {
    this.analysis = apply(this.analysis, edit);
    if (this.closed) return;
    const ofData = this.loader.versions.at(0);
    this.memory.keep(this.analysis, ofData?.form === 'saved' ? ofData.id : undefined);
    this.show();
    this.watch();
  }

  protected show(): void {
    const { analysis, name } = this;
    const { choices, past, future, runs, view, source } = analysis;
    const [targetFile, testFile] = [this.files.target, this.files.test].map(
      (uri) => uri && nameOf(vscode.Uri.parse(uri)),
    );
    const base = baseOf(analysis);
    const overridden = source ? [] : SETTING_NAMES.filter((setting) => setting in chosenIn(choices));
    if (!source) this.webviewPanel.title = `Fit: ${name}`;
    this.update({
      title: source ? nameOf(vscode.Uri.parse(source.file)) : name,
      targetFile: targetFile ?? null,
      testFile: testFile ?? null,
      options: optionsOf(analysis),
      overridden: Object.fromEntries(overridden.map((setting) => [setting, base[setting] ?? null])),
      canUndo: past.length > 0,
      canRedo: future.length > 0,
      validation: validationOf(analysis) ?? null,
      runs,
      view,
    });
  }

  protected override async act(action: Action): Promise<unknown> {
    const { data, files } = this;
    switch (action.name) {
      case 'saveAnalysis':
        return saveAnalysis(this);
      case 'saveDefaults': {
        const names = await saveAsDefaults(data, chosenIn(this.analysis.choices));
        return vscode.window.setStatusBarMessage(
          names.length ? `$(check) Saved ${listOf(names)} as default` : 'These already are the defaults',
          4000,
        );
      }
      case 'openLine': {
        const uri = files[action.file ?? 'data'];
        const place = { line: action.line, chosenEncoding: this.state.options.encoding };
        return uri && openLine({ ...place, uri: vscode.Uri.parse(uri) }, this.column);
      }
      case 'pickFile': {
        const uri = await pickTable(action.role === 'test' ? 'Test the model on' : `The ${action.role} file`, data);
        return uri && this.edit({ type: 'useFiles', files: { [action.role]: String(uri) } });
      }
      case 'swapFiles':
        return files.target && this.edit({ type: 'useFiles', files: { data: files.target, target: files.data } });
      case 'pickWeights': {
        const uri = await browse('Initial weights', data);
        if (!uri) return undefined;
        const typed = splitNumbers((await vscode.workspace.openTextDocument(uri)).getText());
        const { initialWeights } = checkOptions({ initialWeights: typed }, () => nameOf(uri));
        return this.edit({ type: 'change', changes: { initialWeights } });
      }
      default:
        return super.act(action);
    }
  }

  private get name(): string {
    return (this.data.scheme === 'untitled' && this.analysis.example) || nameOf(this.data);
  }

  private get earlierTests(): string[] {
    const tests = new Set(this.analysis.runs.flatMap((run) => run.test?.file ?? []));
    return [...tests].filter((file) => file !== this.files.test).sort();
  }

  /** The panel moves to the saved file with its choices. Without one, it says that the document is gone. */
  private untitledEnded(file: vscode.Uri | undefined): void {
    if (this.data.scheme !== 'untitled') return;
    const from = this.files.data;
    if (file) return this.edit({ type: 'renamed', from, to: String(file) });
    this.record({ type: 'renamed', from, to: String(asClosed(this.data)) });
    this.loader.follow(this.files);
    void this.filesChanged();
  }

  private watch(): void {
    const uris = [...this.inputs, ...this.earlierTests.map((file) => vscode.Uri.parse(file))];
    const files = String(uris);
    if (files === this.watching?.files) return;
    this.watching?.watcher.dispose();
    this.watching = { files, watcher: watchFiles(uris, () => void this.filesChanged()) };
  }

  private async filesChanged(): Promise<void> {
    for (const file of this.earlierTests)
      this.record({ type: 'testSeen', file, version: await versionIdOf(vscode.Uri.parse(file)) });
    const { versions } = this.loader;
    const now = await versionsOf(this.files, this.name);
    if (this.closed || !this.loader.holds(this.files) || versions !== this.loader.versions) return;
    const change = compareVersions(versions, now);
    if (change === 'read-again') await this.reload();
    else this.update({ outdated: change === 'same' ? (now.find(({ form }) => form === 'deleted') ?? null) : change });
  }

  protected async refit(): Promise<FitResult | undefined> {
    await this.run(this.loader.holds(this.files) ? 'Fitting' : 'Reading', async (isLatest) => {
      await this.prepare();
      const { analysis, files, name } = this;
      const asked = checkWithSettings(analysis.settings, chosenIn(analysis.choices));
      const { options, dormant, versions } = await this.loader.load(files, name, asked);
      if (!isLatest()) throw cancelled();
      this.update({ dormant });
      this.log.info(`Fitting ${name} with ${JSON.stringify(options)}`);
      const started = performance.now();
      const result = await this.session.run((session) => session.fit(options));
      const heading = `Fitted ${name} in ${formatSeconds((performance.now() - started) / 1000)}`;
      this.log.result(heading, fitText(result), result.notices);
      const origin = originOf(optionsOf(analysis), files, versions);
      if (isLatest()) this.record({ type: 'fitted', origin, result, gesture: analysis.gesture });
      return { result, resultOptions: options };
    });
    // A change that no watcher told of.
    if (this.state.result && !this.state.busy) void this.filesChanged();
    return this.state.result ?? undefined;
  }
}
