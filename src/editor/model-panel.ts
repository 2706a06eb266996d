import type * as vscode from 'vscode';
import { nameOf } from './files';
import { inputOf } from './inputs';
import { Panel, type Services } from './panel';
import { versionIdOf } from './versions';
import { watchFiles } from './watch';

/** The report of a saved model. */
export class ModelPanel extends Panel {
  private version?: string;

  constructor(
    webviewPanel: vscode.WebviewPanel,
    services: Services,
    readonly uri: vscode.Uri,
  ) {
    super(webviewPanel, services, 'model', nameOf(uri));
    this.disposables.push(watchFiles([uri], () => void this.fileChanged()));
  }

  get inputs(): vscode.Uri[] {
    return [this.uri];
  }

  reload(): Promise<void> {
    return this.run('Opening', async () => {
      this.version = await versionIdOf(this.uri);
      const { options, report } = await this.session.run(async (session) => session.openModel(await inputOf(this.uri)));
      return { options, resultOptions: options, result: report };
    });
  }

  private async fileChanged(): Promise<void> {
    if ((await versionIdOf(this.uri)) !== this.version) await this.reload();
  }
}
