import type * as vscode from 'vscode';
import type { SessionClient } from '../engine/app/session-client';
import type { PanelState } from '../report/protocol';
import type { Log } from './log';

/** What saving, applying and exporting a model need of the panel that has it. */
export interface ModelOwner {
  readonly webviewPanel: vscode.WebviewPanel;
  readonly session: SessionClient;
  readonly log: Log;
  readonly state: PanelState;
  readonly inputs: vscode.Uri[];
  readonly closed: boolean;
  readonly column: vscode.ViewColumn | undefined;
  update(patch: Partial<PanelState>): void;
  withProgress<T>(title: string, work: Promise<T>): Promise<T>;
}
