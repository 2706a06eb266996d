// Registration, and nothing else. The rest is another bundle, which loads on first use.
import * as vscode from 'vscode';
import type { App } from './editor/app';
import { COMMANDS } from './editor/commands';

export function activate(context: vscode.ExtensionContext): void {
  let loading: Promise<App> | undefined;
  const app = (): Promise<App> => (loading ??= import('./editor/app').then(({ App }) => new App(context)));

  context.subscriptions.push(
    ...COMMANDS.map((name) =>
      vscode.commands.registerCommand(`fitRegression.${name}`, async (...args: unknown[]) =>
        (await app()).run(name, args),
      ),
    ),
    vscode.window.registerWebviewPanelSerializer('fitRegression.panel', {
      deserializeWebviewPanel: async (panel, state) => (await app()).restore(panel, state),
    }),
    ...(['model', 'analysis'] as const).map((kind) =>
      vscode.window.registerCustomEditorProvider(`fitRegression.${kind}`, {
        openCustomDocument: (uri) => ({ uri, dispose: () => undefined }),
        resolveCustomEditor: async ({ uri }, panel) => (await app()).showFile(kind, panel, uri),
      } satisfies vscode.CustomReadonlyEditorProvider),
    ),
    vscode.lm.registerTool('fitRegression_fit', {
      invoke: async ({ input }, token) => (await app()).invokeTool(input, token),
    }),
  );
}
