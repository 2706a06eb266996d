// The editor's side of any panel: its state, its session, and one run at a time.
import * as vscode from 'vscode';
import type { Session } from '../engine/app/session';
import { SessionClient } from '../engine/app/session-client';
import type { Edit } from '../report/analysis';
import { formatSeconds } from '../report/format';
import { DEFAULTS } from '../report/options';
import { FitError, problemOf } from '../report/problem';
import { DETAIL_NAMES, type Action, type PanelState, type ViewApi } from '../report/protocol';
import { connect, type Remote } from '../report/rpc';
import { stepText } from '../report/text';
import { FIRST_VIEW, type View } from '../report/view';
import { forNotification, reported, type Log } from './log';
import type { Memory } from './memory';
import type { ModelOwner } from './model-owner';
import { setUpPage } from './page';
import { openSettings } from './settings';
import { share } from './sharing';

export interface Services {
  context: vscode.ExtensionContext;
  log: Log;
  memory: Memory;
}

/** What each run replaces. */
const NO_OUTCOME = {
  busy: null,
  curve: null,
  problem: null,
  result: null,
  resultOptions: null,
  evaluation: null,
  minimum: null,
  landscape: null,
};
const FIRST_STATE: Omit<PanelState, 'kind' | 'title'> = {
  ...NO_OUTCOME,
  memento: null,
  view: FIRST_VIEW,
  options: DEFAULTS,
  overridden: {},
  dormant: [],
  canUndo: false,
  canRedo: false,
  source: null,
  runs: [],
  validation: null,
  serial: 0,
  data: null,
  dataId: null,
  readSeconds: null,
  hasScripts: false,
  targetFile: null,
  testFile: null,
  outdated: null,
  request: null,
};
/** A notification for anything quicker would only flicker. */
const PROGRESS_AFTER_MS = 1200;

export abstract class Panel implements ModelOwner {
  readonly session: SessionClient;
  readonly log: Log;
  state: PanelState;
  closed = false;
  protected readonly disposables: vscode.Disposable[] = [];
  private readonly page: Remote<ViewApi>;
  private listening = false;
  private latest?: { started: number };
  private running?: Promise<void>;

  constructor(
    readonly webviewPanel: vscode.WebviewPanel,
    { context, log }: Services,
    kind: PanelState['kind'],
    title: string,
  ) {
    this.log = log;
    this.state = { ...FIRST_STATE, kind, title };
    this.session = new SessionClient({
      stage: (busy) => this.state.busy && this.update({ busy }),
      curve: (curve) => this.state.busy && this.update({ curve }),
      step: (step) => log.info(stepText(step)),
    });
    const { webview } = webviewPanel;
    this.page = connect(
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
    const news = Object.entries(patch).filter(([key, value]) => value !== this.state[key as keyof PanelState]);
    this.state = { ...this.state, ...patch };
    if (this.listening && news.length) void this.page.update.asEvent(Object.fromEntries(news));
  }

  showTab(tab: string): void {
    this.update({ view: { ...this.state.view, tab } });
    this.viewed(this.state.view);
  }

  async settled(): Promise<void> {
    while (this.state.busy) await this.running;
  }

  /** Waits for the model that the panel is about to show, and fails if there is none. */
  async requireModel(): Promise<void> {
    await this.settled();
    if (!this.state.result?.coefficients.length)
      throw new FitError(`${this.state.title} has no model just now. Its panel says why.`);
  }

  /** Only the user cancels such work. */
  async withModel<T>(work: (session: Remote<Session>) => Promise<T>): Promise<T> {
    await this.requireModel();
    return this.session.run(work, 'panel');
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

  protected edit(_edit: Edit): void {
    // Only an analysis can be edited.
  }

  protected viewed(_view: View): void {
    // It is in the state, which lasts as long as the panel.
  }

  protected async act(action: Action): Promise<unknown> {
    if (action.name === 'cancel') return this.session.cancel();
    if (action.name === 'refit') return this.reload();
    if (action.name === 'showLog') return this.log.show();
    if (action.name === 'openSettings') return openSettings(action.setting);
    return share(this, action);
  }

  /** Replaces any run in progress. `work` returns the new result; `isLatest` tells it whether it is still wanted. */
  protected run(busy: string, work: (isLatest: () => boolean) => Promise<Partial<PanelState>>): Promise<void> {
    const run = (this.latest = { started: performance.now() });
    const isLatest = (): boolean => this.latest === run;
    const finish = (patch: Partial<PanelState>): void => {
      if (!isLatest()) return;
      if (patch.problem) this.log.problem(this.state.title, patch.problem);
      this.update({ ...NO_OUTCOME, ...patch, serial: this.state.serial + 1 });
    };
    this.session.cancel('options');
    this.update({ busy, curve: null });
    this.running = this.withProgress(`Fit Regression: ${this.state.title}`, work(isLatest)).then(
      finish,
      (error: unknown) => finish({ problem: problemOf(error) }),
    );
    return this.running;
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
      edit: (edit: Edit): void => this.edit(edit),
      setView: (view: View): void => {
        // An echo would overtake what is typed next.
        this.state = { ...this.state, view };
        this.viewed(view);
      },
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
    this.page.$close();
    for (const each of this.disposables) each.dispose();
    void this.session.close();
  }
}
