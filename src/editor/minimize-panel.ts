import type * as vscode from 'vscode';
import type { MinimizeRequest } from '../report/details';
import type { Action } from '../report/protocol';
import type { Minimum } from '../report/result';
import { minimumText } from '../report/text';
import { FIRST_VIEW, type View } from '../report/view';
import { Panel, type Services } from './panel';
import { checkWithSettings, settingsFor } from './settings';

/** Gradient descent on a typed function. It opens empty, unless it is given one. */
export class MinimizePanel extends Panel {
  readonly inputs = [];

  constructor(webviewPanel: vscode.WebviewPanel, services: Services, request?: MinimizeRequest, view = FIRST_VIEW) {
    super(webviewPanel, services, 'minimize', 'Minimize Function');
    this.update({ request: request ?? null, view });
    this.viewed(view);
  }

  async reload(): Promise<Minimum | undefined> {
    const { request } = this.state;
    await this.run('Minimizing', async () => {
      const options = checkWithSettings(settingsFor(undefined));
      if (!request) return { options };
      const { maxIterations, logIterations } = options;
      const { minimum, landscape = null } = await this.session.run((session) =>
        session.minimize({ maxIterations, ...request }, logIterations),
      );
      this.log.result(`Minimized ${JSON.stringify(request)}`, minimumText(minimum), minimum.notices);
      return { options, minimum, landscape };
    });
    return this.state.minimum ?? undefined;
  }

  protected override viewed(view: View): void {
    this.update({ memento: { kind: 'minimize', request: this.state.request ?? undefined, view } });
  }

  protected override async act(action: Action): Promise<unknown> {
    if (action.name !== 'minimize') return super.act(action);
    this.update({ request: action.request });
    this.viewed(this.state.view);
    return this.reload();
  }
}
