// What a user does in the panel, for the tests, the benchmark and the screenshots.
import type { Frame, Locator } from 'playwright-core';
import type { Editor } from './driver';
import { until } from './server';

export class PanelDriver {
  private constructor(readonly frame: Frame) {}

  /** The visible panel with this title, once it shows `selector`. */
  static async find(editor: Editor, title: string, selector = ':is(#verdict, .failure)'): Promise<PanelDriver> {
    return new PanelDriver(await editor.webview(`body:has(h1:text-is(${JSON.stringify(title)})) ${selector}`));
  }

  static async fit(editor: Editor, file: string, selector?: string): Promise<PanelDriver> {
    await editor.rightClick(file);
    return PanelDriver.find(editor, file, selector);
  }

  /** Not a column's tick, which has the same label as its field in the form. */
  field(label: string): Locator {
    return this.frame.getByLabel(label, { exact: true }).and(this.frame.locator(':not(.tick *)'));
  }

  button(name: string | RegExp): Locator {
    return this.frame.getByRole('button', { name, exact: true }).first();
  }

  chart(title: string): Locator {
    return this.frame.locator(`canvas[aria-label^=${JSON.stringify(title)}]`);
  }

  async type(label: string, text: string): Promise<void> {
    await this.field(label).fill(text);
    await this.field(label).press('Enter');
  }

  async tab(name: string): Promise<void> {
    await this.frame.getByRole('tab', { name }).click();
    await this.settled();
  }

  async export(item: string): Promise<void> {
    await this.button('Export').click();
    await this.frame.getByRole('menuitem', { name: item }).click();
  }

  /** Waits until nothing is being fitted or worked out. */
  async settled(): Promise<void> {
    let quiet = 0;
    await until(
      'the panel to settle',
      async () => (quiet = (await this.frame.locator('.working, [aria-busy=true]').count()) ? 0 : quiet + 1) >= 3,
    );
  }

  /** Waits until the page's text matches, and returns the match. */
  async shows(pattern: RegExp): Promise<RegExpExecArray> {
    const text = (): Promise<string> => this.frame.locator('body').innerText();
    return until(`${pattern} in the panel`, async () => pattern.exec(await text())).catch(async (error: Error) => {
      throw new Error(`${error.message}. It shows:\n${await text()}`);
    });
  }
}
