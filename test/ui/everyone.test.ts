import assert from 'node:assert/strict';
import { appendFileSync, mkdirSync } from 'node:fs';
import { PanelDriver } from '../../scripts/editor/panel';
import { madeUp } from '../support/helpers';
import { barriers, useEditor } from './helpers';

const TABS = ['Summary', 'Statistics', 'Diagnostics', 'Descent', 'Validation', 'Data', 'Predict'];
const LINK = '[press](command:workbench.action.closeAllEditors)';
const MARKUP = `<img src=x onerror=alert(1)>,${LINK},y\n1,2,3\n2,1,5\n<b>3</b>,5,2\n4,4,9\n5,7,7\n6,1,8\n`;
const BODY = madeUp(20_000, 5);

describe('the panel, for everyone and in Restricted Mode', () => {
  const files = {
    'wide.csv': madeUp(700, 500),
    'markup.csv': MARKUP,
    'unclear.csv': 'x;y\n1,234;1\n2,500;3\n3,750;4\n',
    'large.csv': BODY + BODY.slice(BODY.indexOf('\n')).repeat(60),
  };
  const ui = useEditor(files, {
    workspaceTrust: true,
    settings: { 'security.workspace.trust.startupPrompt': 'never' },
  });
  const fit = (file: string) => PanelDriver.fit(ui.editor, file);

  it('asks about an ambiguous file, and lets the reading be overruled', async () => {
    await ui.editor.page.locator('.statusbar').getByText('Restricted Mode').waitFor({ timeout: 60_000 });
    const panel = await fit('unclear.csv');
    assert.deepEqual(await barriers(panel), []);
    await panel.button('Decimal comma').click();
    await panel.shows(/Converged/);
    await panel.tab('Data');
    await panel.shows(/1\.234 to 3\.75/);
    await panel.field('Decimal mark').selectOption('.');
    await panel.shows(/1234 to 3750/);
  });

  it("shows a file's markup as text, and opens the line of a notice", async () => {
    const { editor } = ui;
    const panel = await fit('markup.csv');
    await panel.shows(/"<b>3<\/b>" on line 4, in column "<img src=x/);
    for (const tab of TABS.toReversed()) {
      await panel.tab(tab);
      assert.equal(await panel.frame.locator('img, b, a').count(), 0);
    }
    await editor.palette('Fit Regression: Evaluate…');
    await editor.pick('growth.csv');
    const toast = editor.page.locator('.notification-list-item-message').filter({ hasText: 'The model needs' });
    assert.match(await toast.innerText(), /\[press\]\u200b?\(command:/);
    assert.equal(await toast.locator('a').count(), 0);
    await panel.button('Go to line 4').click();
    await editor.page.locator('.statusbar').getByText('Ln 4, Col 1').waitFor();
  });

  it('asks before it reads a large file again', async () => {
    const panel = await fit('large.csv');
    appendFileSync(ui.path('large.csv'), '1,2,3,4,5,6\n');
    await panel.button('Read it and fit again').click();
    await panel.shows(/on 1,220,001 rows/);
  });

  for (const [theme, kind, file] of [
    ['Light Modern', 'light', 'houses.csv'],
    ['Dark Modern', 'dark', 'admissions.csv'],
    ['Dark High Contrast', 'high-contrast', 'seeds.csv'],
  ]) {
    it(`has nothing serious for axe-core in ${theme}`, async () => {
      const panel = await fit(file);
      await ui.editor.theme(theme);
      await panel.frame.locator(`body[data-vscode-theme-kind=vscode-${kind}]`).waitFor();
      await panel.button('More').click();
      for (const tab of TABS) {
        await panel.tab(tab);
        assert.deepEqual(await barriers(panel), [], tab);
      }
      await panel.button('Export').click();
      assert.deepEqual(await barriers(panel), []);
    });
  }

  it('works from the keyboard', async () => {
    const panel = await fit('houses.csv');
    const { keyboard } = ui.editor.page;
    await panel.field('Learning rate slider').focus();
    await keyboard.press('ArrowRight');
    await panel.settled();
    assert.equal(await panel.field('Learning rate').inputValue(), '0.13');
    for (const key of [...Array(6).fill('Tab'), 'ArrowRight']) await keyboard.press(key);
    await panel.shows(/Residual standard error/);
    await panel.button('Export').focus();
    await keyboard.press('Enter');
    await panel.frame.locator('[role=menuitem]:focus').waitFor();
    for (const key of ['ArrowUp', 'Enter']) await keyboard.press(key);
    await ui.editor.page.locator('.view-line').getByText('For SQLite and PostgreSQL').waitFor();
    await ui.editor.palette('View: Revert and Close Editor');
  });

  it('fits into 400 px, with 500 terms', async () => {
    const panel = await fit('wide.csv');
    await ui.editor.palette('View: Toggle Primary Side Bar Visibility');
    await ui.editor.page.setViewportSize({ width: 448, height: 800 });
    for (const tab of TABS) {
      await panel.tab(tab);
      assert.ok(
        await panel.frame.evaluate(() => innerWidth <= 400 && document.documentElement.scrollWidth <= innerWidth),
        tab,
      );
    }
    await ui.editor.page.setViewportSize({ width: 1280, height: 800 });
  });
});

describe('a workspace of several folders', () => {
  const ui = useEditor({});

  it("fits each file by its own folder's settings", async () => {
    for (const [name, lambda] of Object.entries({ north: 3, south: 70 })) {
      mkdirSync(ui.path(`${name}/.vscode`), { recursive: true });
      ui.write(`${name}/.vscode/settings.json`, JSON.stringify({ 'fitRegression.lambda': lambda }));
      ui.write(`${name}/${name}.csv`, madeUp(50, 2));
    }
    await ui.editor.open(ui.write('both.code-workspace', '{ "folders": [{ "path": "north" }, { "path": "south" }] }'));
    await (await PanelDriver.fit(ui.editor, 'north.csv')).shows(/ridge, λ = 3\)/);
    await (await PanelDriver.fit(ui.editor, 'south.csv')).shows(/ridge, λ = 70\)/);
  });
});

describe('a setting out of range', () => {
  const ui = useEditor({}, { settings: { 'fitRegression.epochs': -1 } });

  it('is one click away', async () => {
    const panel = await PanelDriver.fit(ui.editor, 'houses.csv');
    await panel.button('Open settings').click();
    await ui.editor.page.locator('.settings-header').getByText('fitRegression.epochs').waitFor();
  });
});
