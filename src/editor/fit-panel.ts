// The panel of a data file: it keeps the table loaded, and fits again whenever something changes.
import * as vscode from 'vscode';
import { cancelled } from '../engine/platform/cancel';
import { checkOptions } from '../report/check-options';
import { formatCount, formatSeconds, listOf, plural } from '../report/format';
import { splitNumbers, type Changes, type Options } from '../report/options';
import type { Action } from '../report/protocol';
import type { FitResult } from '../report/result';
import { fitText } from '../report/text';
import { withChanges } from './choices';
import { usualEncodingOf } from './encodings';
import { browse, nameOf, pickTable, statOf } from './files';
import { inputOf } from './inputs';
import { openLine } from './lines';
import { Panel, type Services } from './panel';
import { changedSettings, optionsFor, saveAsDefaults } from './settings';
import { asClosed, followUntitled } from './untitled';
import { watchFiles } from './watch';

export interface FitFiles {
  data: vscode.Uri;
  target?: vscode.Uri;
  /** The example that `data` is an untitled copy of. */
  example?: string;
}

interface Remembered {
  choices: Changes;
  test?: string;
}

/** What the page keeps, to bring the panel back after the window has reloaded. */
export interface FitMemento {
  data: string;
  target?: string;
  example?: string;
  /** For an untitled document. A file's are in the workspace's memory. */
  remembered?: Remembered;
}

/** A larger file is not read again on every save. */
const REFIT_UNASKED_BYTES = 50 * 2 ** 20;

export class FitPanel extends Panel {
  private choices: Changes = {};
  private test?: vscode.Uri;
  private watcher?: vscode.Disposable;
  /** The files as they were when the session got them. */
  private stamp?: string;
  private mustOpen = true;
  /** The encoding that was chosen when the session got the files. It decides who decodes them. */
  private openedAs?: string;
  private readonly memory: vscode.Memento;

  constructor(
    webviewPanel: vscode.WebviewPanel,
    services: Services,
    public files: FitFiles,
    remembered?: Remembered,
  ) {
    super(webviewPanel, services, 'fit', nameOf(files.data));
    this.memory = services.context.workspaceState;
    const { choices = {}, test } = remembered ?? this.memory.get<Remembered>(this.key) ?? {};
    this.choices = choices;
    this.test = test ? vscode.Uri.parse(test) : undefined;
    this.disposables.push(
      { dispose: () => void this.watcher?.dispose() },
      vscode.workspace.onDidChangeConfiguration((event) => {
        // The newer word counts, so a changed setting replaces what was chosen in the panel.
        const names = changedSettings(event, this.files.data);
        if (names.length === 0) return;
        this.choose(Object.fromEntries(names.map((name) => [name, null])));
        void this.refit();
      }),
    );
    if (files.data.scheme === 'untitled')
      this.disposables.push(followUntitled(files.data, (file) => this.untitledEnded(file)));
  }

  get inputs(): vscode.Uri[] {
    return [this.files.data, this.files.target, this.test].filter((uri) => uri !== undefined);
  }

  reload(): Promise<FitResult | undefined> {
    const { target } = this.files;
    this.mustOpen = true;
    this.session.cancel();
    this.watcher?.dispose();
    this.watcher = watchFiles(this.inputs, () => void this.filesChanged());
    this.webviewPanel.title = `Fit: ${this.name}`;
    this.remember();
    this.update({
      title: this.name,
      targetFile: target ? nameOf(target) : null,
      testFile: this.test ? nameOf(this.test) : null,
      outdated: false,
    });
    return this.refit();
  }

  protected override change(changes: Changes): void {
    checkOptions(changes, () => 'This');
    // A class, and a weight for each term, mean nothing for another target or other terms.
    const retargeted = 'target' in changes ? { positive: null, initialWeights: null, initialBias: null } : {};
    this.choose({ ...retargeted, ...changes });
    if (changes.testFraction && this.test) void this.useTestFile(undefined);
    else void this.refit();
  }

  protected override async act(action: Action): Promise<unknown> {
    const { data, target } = this.files;
    switch (action.name) {
      case 'reset':
        this.choices = {};
        return this.useTestFile(undefined);
      case 'saveDefaults': {
        const names = await saveAsDefaults(data, this.choices);
        return vscode.window.setStatusBarMessage(
          names.length ? `$(check) Saved ${listOf(names)} as default` : 'These already are the defaults',
          4000,
        );
      }
      case 'openLine': {
        const uri = { data, target, test: this.test }[action.file ?? 'data'];
        return uri && openLine({ uri, line: action.line, chosenEncoding: this.state.options.encoding }, this.column);
      }
      case 'pickTestFile': {
        const test = await pickTable('Test the model on', data);
        return test && this.useTestFile(test);
      }
      case 'clearTestFile':
        return this.useTestFile(undefined);
      case 'swapFiles':
        if (target) this.files = { data: target, target: data };
        return this.reload();
      case 'pickWeights': {
        const uri = await browse('Initial weights', data);
        const initialWeights = uri && splitNumbers((await vscode.workspace.openTextDocument(uri)).getText());
        return (
          uri && this.change({ initialWeights: checkOptions({ initialWeights }, () => nameOf(uri)).initialWeights })
        );
      }
      default:
        return super.act(action);
    }
  }

  private get name(): string {
    return this.files.example ?? nameOf(this.files.data);
  }

  private get key(): string {
    return `choices:${this.files.data.toString()}`;
  }

  private choose(changes: Changes): void {
    this.choices = withChanges(this.choices, changes);
    this.remember();
  }

  private remember(): void {
    const { data, target, example } = this.files;
    const remembered: Remembered | undefined =
      Object.keys(this.choices).length || this.test
        ? { choices: this.choices, test: this.test?.toString() }
        : undefined;
    const memento: FitMemento = { data: data.toString(), target: target?.toString(), example };
    // The next untitled document will have this one's name, and other columns.
    if (data.scheme === 'untitled') memento.remembered = remembered;
    else void this.memory.update(this.key, remembered);
    this.update({ memento });
  }

  /** The panel moves to the saved file with its choices. Without one, it goes on with the table in memory. */
  private untitledEnded(file: vscode.Uri | undefined): void {
    if (this.files.data.scheme !== 'untitled') return;
    this.files = file ? { data: file } : { ...this.files, data: asClosed(this.files.data) };
    if (file) void this.reload();
    else this.remember();
  }

  private useTestFile(test: vscode.Uri | undefined): Promise<unknown> {
    const changed = test !== this.test;
    this.test = test;
    this.choose(test ? { testFraction: null } : {});
    return changed ? this.reload() : this.refit();
  }

  private async stampFiles(): Promise<{ stamp: string; bytes: number }> {
    const stats = await Promise.all(this.inputs.map(statOf));
    const encodings = await Promise.all(this.inputs.map(usualEncodingOf));
    const stamp = stats.map((each, i) => `${each?.mtime} ${each?.size} ${encodings[i]}`).join();
    return { stamp, bytes: stats[0]?.size ?? 0 };
  }

  private async filesChanged(): Promise<void> {
    const { stamp, bytes } = await this.stampFiles();
    if (stamp === this.stamp) return;
    if (bytes > REFIT_UNASKED_BYTES) this.update({ outdated: true });
    else await this.reload();
  }

  /** Durable, so that moving a slider does not start a long read over. */
  private load(options: Options): Promise<void> {
    return this.session.run(async (session) => {
      const started = performance.now();
      // A session that replaces a dead one has no files either.
      if (this.mustOpen || options.encoding !== this.openedAs || !(await session.hasFiles())) {
        this.mustOpen = false;
        this.openedAs = options.encoding;
        const { data, target } = this.files;
        const stamping = this.stampFiles();
        // Should one of them be unreadable now, the old ones must not be fitted in its place.
        await session.open(undefined);
        const [test, appended] = await Promise.all(
          [this.test, target].map(async (uri) => uri && inputOf(uri, options.encoding)),
        );
        const input = { ...(await inputOf(data, options.encoding)), name: this.name };
        await session.open({ data: input, target: appended, test });
        this.stamp = (await stamping).stamp;
      }
      const data = await session.read(options).catch((error: unknown) => {
        this.update({ data: null });
        throw error;
      });
      if (!data) return;
      const readSeconds = (performance.now() - started) / 1000;
      this.log.info(
        `Read ${this.files.data.toString(true)}: ${plural(data.rows, 'row')}, ${formatCount(data.columns.length)} columns, in ${formatSeconds(readSeconds)}`,
      );
      this.choose(await session.staleChoices(this.choices));
      this.update({ data, dataId: crypto.randomUUID(), readSeconds });
    }, true);
  }

  private async refit(): Promise<FitResult | undefined> {
    const { data } = this.files;
    await this.run(this.mustOpen ? 'Reading' : 'Fitting', async (isLatest) => {
      this.update({ options: optionsFor(data, this.choices) });
      await this.load(this.state.options);
      if (!isLatest()) throw cancelled();
      const options = optionsFor(data, this.choices);
      this.update({ options });
      this.log.info(`Fitting ${this.name} with ${JSON.stringify(options)}`);
      const started = performance.now();
      const result = await this.session.run((session) => session.fit(options));
      this.log.result(
        `Fitted ${this.name} in ${formatSeconds((performance.now() - started) / 1000)}`,
        fitText(result),
        result.notices,
      );
      return { result, resultId: crypto.randomUUID(), resultOptions: options };
    });
    return this.state.result ?? undefined;
  }
}
