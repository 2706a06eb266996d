import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Editor } from '../../scripts/editor/driver';
import type { PanelDriver } from '../../scripts/editor/panel';
import type { ServerOptions } from '../../scripts/editor/server';
import { ROOT, scratchFolder } from '../support/helpers';

/** Starts an editor with the packaged extension for the tests of one `describe`, on the examples and these files. */
export function useEditor(files: Record<string, string | Buffer>, options: ServerOptions = {}) {
  const workspace = scratchFolder();
  const errors: string[] = [];
  const context = { editor: undefined as unknown as Editor, ...workspace };
  before(async () => {
    cpSync(join(ROOT, 'examples'), workspace.folder, { recursive: true });
    for (const [name, data] of Object.entries(files)) workspace.write(name, data);
    const editor = (context.editor = await Editor.start({ vsix: join(ROOT, 'fit-regression.vsix'), ...options }));
    editor.page.on('pageerror', (error) => error.stack?.includes('webview.js') && errors.push(error.stack));
    editor.page.on(
      'console',
      (message) =>
        /Content Security Policy/.test(message.text()) &&
        /default-src 'none'|webview\.js/.test(message.text() + message.location().url) &&
        errors.push(message.text()),
    );
    await editor.open(workspace.folder);
  });
  afterEach(async () => {
    await context.editor.page.keyboard.press('Escape');
    await context.editor.palette('View: Close All Editors');
    await context.editor.palette('Notifications: Clear All Notifications');
    assert.deepEqual(errors.splice(0), []);
  });
  after(() => context.editor.stop());
  return context;
}

/** What axe-core finds serious or critical. */
export async function barriers({ frame }: PanelDriver): Promise<string[]> {
  await frame.evaluate(readFileSync(join(ROOT, 'node_modules/axe-core/axe.min.js'), 'utf8'));
  const { violations } = await frame.evaluate<any>('axe.run(document, { preload: false })');
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Answers the editor's file dialog. */
export async function answerDialog(editor: Editor, path: string) {
  await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).waitFor();
  await editor.page.waitForTimeout(500);
  await editor.quickInput.fill(path);
  await editor.page.waitForTimeout(500);
  await editor.quickInput.press('Enter');
}

export const toast = (editor: Editor, text: string) =>
  editor.page.locator('.notifications-toasts .notification-toast', { hasText: text });

export async function reloadWindow(editor: Editor) {
  // A browser cannot wait for the editor to back up unsaved text, which it does a second after the last change.
  await editor.page.waitForTimeout(2000);
  await Promise.all([editor.page.waitForEvent('load'), editor.palette('Developer: Reload Window')]);
}
