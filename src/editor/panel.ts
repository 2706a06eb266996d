// The editor's side of any panel: its state, its session, and one run at a time.
import * as vscode from 'vscode';
import { SessionClient } from '../engine/app/session-client';
import { formatSeconds } from '../report/format';
import { DEFAULTS, type Changes } from '../report/options';
import { problemOf } from '../report/problem';
import { DETAIL_NAMES, type Action, type PanelState, type ViewApi } from '../report/protocol';
import { connect, type Remote } from '../report/rpc';
import { stepText } from '../report/text';
import { forNotification, reported, type Log } from './log';
import type { ModelOwner } from './model-owner';
import { setUpPage } from './page';
import { openSettings } from './settings';
import { share } from './sharing';

export interface Services {
  context: vscode.ExtensionContext;
  log: Log;
}

const NOTHING_YET = {
  busy: null,
  curve: null,
  problem: null,
  result: null,
  resultOptions: null,
  resultId: null,
  data: null,
  dataId: null,
  readSeconds: null,
};
const NO_EXTRAS = {
  targetFile: null,
  testFile: null,
  evaluation: null,
  request: null,
  minimum: null,
  landscape: null,
  memento: null,
};
/** A notification for anything quicker would only flicker. */
const PROGRESS_AFTER_MS = 1200;

export abstract class Panel implements ModelOwner {
  readonly session: SessionClient;
  readonly log: Log;
  state: PanelState;
  closed = false;
  protected readonly disposables: vscode.Disposable[] = [];
  private readonly view: Remote<ViewApi>;
  private listening = false;
  private latest?: { started: number };

  constructor(
    readonly webviewPanel: vscode.WebviewPanel,
    { context, log }: Services,
    kind: PanelState['kind'],
    title: string,
  ) {
    this.log = log;
    this.state = { ...NOTHING_YET, ...NO_EXTRAS, kind, title, options: DEFAULTS, serial: 0, outdated: false };
    this.session = new SessionClient({
      stage: (busy) => this.state.busy && this.update({ busy }),
      curve: (curve) => this.state.busy && this.update({ curve }),
      step: (step) => log.info(stepText(step)),
    });
    const { webview } = webviewPanel;
    this.view = connect(
      {
        post: (message) => webview.postMessage(message),
        listen: (on) => webview.onDidReceiveMessage(on, this, this.disposables),
      },
      this.api(),
    );
    setUpPage(webview, context.extensionUri);
    // A hidden page is destroyed. It shakes hands again when it is shown.
    webviewPanel.onDidChangeViewState(() => (this.listening &&= webviewPanel.visible), this, this.disposables);
    webviewPanel.onDidDispose(() => this.dispose());
  }

  /** The files that it reads, the main one first. */
  abstract get inputs(): vscode.Uri[];

  get column(): vscode.ViewColumn | undefined {
    return this.closed ? undefined : this.webviewPanel.viewColumn;
  }

  /** Starts from the files again. */
  abstract reload(): Promise<unknown>;

  update(patch: Partial<PanelState>): void {
    this.state = { ...this.state, ...patch };
    if (this.listening) void this.view.update.asEvent(patch);
  }

  /** Shows a notification with Cancel once `work` has taken long. */
  withProgress<T>(title: string, work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => {
      const options = {
        location: vscode.ProgressLocation.Notification,
        title: forNotification(title),
        cancellable: true,
      };
      void vscode.window.withProgress(options, (_progress, token) => {
        token.onCancellationRequested(() => this.session.cancel());
        return work.catch(() => undefined);
      });
    }, PROGRESS_AFTER_MS);
    return work.finally(() => clearTimeout(timer));
  }

  protected change(_changes: Changes): void {
    // Only a fit has options to change.
  }

  protected async act(action: Action): Promise<unknown> {
    if (action.name === 'cancel') return this.session.cancel();
    if (action.name === 'refit') return this.reload();
    if (action.name === 'showLog') return this.log.show();
    if (action.name === 'openSettings') return openSettings(action.setting);
    return share(this, action);
  }

  /** Replaces any run in progress. `work` returns the new result; `isLatest` tells it whether it is still wanted. */
  protected async run(busy: string, work: (isLatest: () => boolean) => Promise<Partial<PanelState>>): Promise<void> {
    const run = (this.latest = { started: performance.now() });
    const isLatest = (): boolean => this.latest === run;
    this.session.cancel(false);
    this.update({ busy, curve: null });
    const cleared = {
      busy: null,
      curve: null,
      problem: null,
      result: null,
      evaluation: null,
      minimum: null,
      landscape: null,
    };
    try {
      const patch = await this.withProgress(`Fit Regression: ${this.state.title}`, work(isLatest));
      if (isLatest()) this.update({ ...cleared, ...patch, serial: this.state.serial + 1 });
    } catch (error) {
      const problem = problemOf(error);
      if (!isLatest()) return;
      this.log.problem(this.state.title, problem);
      this.update({ ...cleared, problem, serial: this.state.serial + 1 });
    }
  }

  private api(): object {
    const details = DETAIL_NAMES.map((name) => [
      name,
      (...args: unknown[]) =>
        this.session.run((session) => (session[name] as (...given: unknown[]) => Promise<unknown>)(...args)),
    ]);
    return {
      ...(Object.fromEntries(details) as object),
      ready: (): PanelState => {
        this.listening = true;
        return this.state;
      },
      change: (changes: Changes): void => this.change(changes),
      act: (action: Action): void => void reported(this.log, this.state.title, () => this.act(action)),
      drawn: (serial: number): void => {
        if (serial !== this.state.serial || !this.latest?.started || this.state.busy) return;
        this.log.info(
          `${this.state.title}: drawn after ${formatSeconds((performance.now() - this.latest.started) / 1000)}`,
        );
        this.latest.started = 0;
      },
    };
  }

  private dispose(): void {
    this.closed = true;
    this.listening = false;
    this.view.$close();
    for (const each of this.disposables) each.dispose();
    void this.session.close();
  }
}
