// Drives a real VS Code, code-server's, in headless Chromium.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Browser, type Frame, type Locator, type Page } from 'playwright-core';
import { findBrowser } from './programs';
import { startServer, until, type Server, type ServerOptions } from './server';

const BROWSER_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

const exactly = (text: string): RegExp => new RegExp(`^${text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&')}$`);

export class Editor {
  private constructor(
    readonly server: Server,
    readonly browser: Browser,
    readonly page: Page,
  ) {}

  /** The page is still blank. Always call `stop`. */
  static async start(options: ServerOptions): Promise<Editor> {
    const browser = await chromium.launch({
      executablePath: findBrowser(),
      args: BROWSER_FLAGS,
      handleSIGINT: false,
      handleSIGTERM: false,
    });
    try {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 800 },
        locale: 'en-US',
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      return new Editor(await startServer(options), browser, await context.newPage());
    } catch (error) {
      await browser.close();
      throw error;
    }
  }

  /** `paths` go to the workbench as URIs, by their names. */
  async open(folder: string, paths: Record<string, string> = {}): Promise<void> {
    const { host } = this.server;
    const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
    const remote = (path: string): string =>
      `vscode-remote://${host}${resolve(path).split('/').map(encodeURIComponent).join('/')}`;
    const payload = [
      ['skipWelcome', 'true'],
      ['skipReleaseNotes', 'true'],
      ...Object.entries(paths).map(([name, path]) => [name, remote(path)]),
    ];
    await this.page.goto(
      `http://${host}/?${new URLSearchParams({ [kind]: resolve(folder), payload: JSON.stringify(payload) }).toString()}`,
    );
  }

  /** Runs a command by its full label in the palette. */
  async palette(title: string): Promise<void> {
    const { page } = this;
    // An open palette does not list commands that register later, so it is opened until the row shows.
    await until(`"${title}" in the palette`, async () => {
      try {
        await page.keyboard.press('F1');
        await this.quickInput.fill(`>${title}`, { timeout: 2000 });
        await this.pick(title, 2000);
        return true;
      } catch {
        await page.keyboard.press('Escape');
        return false;
      }
    });
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget input[type=text]');
  }

  async pick(label: string, timeout?: number): Promise<void> {
    // The rows of the last list stay hidden in the page, and the next list reuses them for other items.
    await this.page
      .locator('.quick-input-list .label-name')
      .filter({ hasText: exactly(label), visible: true })
      .first()
      .click({ timeout });
  }

  file(name: string): Locator {
    return this.page.locator('.explorer-folders-view').getByRole('treeitem', { name, exact: true });
  }

  /** Opens the Explorer's menu on a file until it has the item, and returns that item. */
  async menuItem(name: string, title: string): Promise<Locator> {
    const menu = this.page.locator('.monaco-menu');
    const item = menu.locator('.action-label').filter({ hasText: exactly(title) });
    await until(`"${title}" in the menu of ${name}`, async () => {
      await this.file(name).click({ button: 'right', timeout: 60_000 });
      await menu.waitFor();
      if (await item.count()) return true;
      await this.page.keyboard.press('Escape');
      return sleep(300, false);
    });
    // A menu ignores a click in its first 100 ms.
    await sleep(150);
    return item;
  }

  async rightClick(name: string, title = 'Fit Regression'): Promise<void> {
    await (await this.menuItem(name, title)).click();
    await this.page.locator('.monaco-menu').waitFor({ state: 'hidden' });
  }

  /** The visible webview that holds `selector`. Ask again after switching tabs. */
  webview(selector: string, timeout?: number): Promise<Frame> {
    const find = async (): Promise<Frame | undefined> => {
      for (const outer of await this.page.locator('iframe.webview.ready:visible').elementHandles()) {
        const inner = await (await (await outer.contentFrame())?.$('#active-frame'))?.contentFrame();
        if (await inner?.locator(selector).count()) return inner!;
      }
      return undefined;
    };
    // A frame that is being replaced fails in any number of ways.
    return until(`a webview with ${selector}`, () => find().catch(() => undefined), timeout);
  }

  /** By its label, such as "Dark Modern". */
  async theme(label: string): Promise<void> {
    await this.palette('Preferences: Color Theme');
    const input = this.page.locator('.quick-input-widget').getByPlaceholder(/Select Color Theme/);
    await input.fill(label);
    await this.pick(label);
    await input.waitFor({ state: 'hidden' });
  }

  /** The extension's output channel. */
  log(): string {
    const logs = join(this.server.profile, 'user', 'logs');
    const paths = readdirSync(logs, { recursive: true, encoding: 'utf8' }).filter((path) =>
      path.endsWith('Fit Regression.log'),
    );
    return paths.map((path) => readFileSync(join(logs, path), 'utf8')).join('');
  }

  async screenshot(path: string): Promise<void> {
    await this.page.mouse.move(640, 790);
    await sleep(400);
    await this.page.screenshot({ path });
  }

  async stop(): Promise<void> {
    await this.browser.close();
    await this.server.stop();
  }
}
