import type * as vscode from 'vscode';
import type { Session } from '../engine/app/session';
import type { PanelState } from '../report/protocol';
import type { Remote } from '../report/rpc';
import type { Log } from './log';

/** What saving, applying and exporting a model need of the panel that has it. */
export interface ModelOwner {
  readonly webviewPanel: vscode.WebviewPanel;
  readonly log: Log;
  readonly state: PanelState;
  readonly inputs: vscode.Uri[];
  readonly closed: boolean;
  readonly column: vscode.ViewColumn | undefined;
  update(patch: Partial<PanelState>): void;
  showTab(tab: string): void;
  settled(): Promise<void>;
  withModel<T>(work: (session: Remote<Session>) => Promise<T>): Promise<T>;
  withProgress<T>(title: string, work: Promise<T>): Promise<T>;
}
