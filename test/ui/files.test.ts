// From the panel to the user's files, and back.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { PanelDriver } from '../../scripts/editor/panel';
import { CODE_SERVER_VERSION } from '../../scripts/editor/programs';
import { until } from '../../scripts/editor/server';
import { assertClose, csv } from '../support/helpers';
import { bytewise, mended, towns } from '../support/towns';
import { answerDialog, reloadWindow, toast, useEditor } from './helpers';

const RAGGED = 'x,y\n1,2\n2,4\n3,6,7\n4,8\n';

describe('the lines of a file', () => {
  const ui = useEditor({
    'western.csv': bytewise(towns()),
    'cyrillic.csv': bytewise(towns('\xc4\xe0', '\xcd\xff')),
    'towns.csv': towns(),
    'ragged.csv': RAGGED,
    'x.txt': '1\n2\n3\n5\n',
    'y.txt': 'y\n3\n"5\n7\n11\n',
  });
  const atLine = (line: number) => ui.editor.page.locator('.statusbar').getByText(`Ln ${line}, Col 1`).waitFor();
  const activeTab = (name: string) =>
    ui.editor.page.locator('.editor-group-container.active .tab.active', { hasText: name });

  async function reopen(file: string, encoding: string) {
    await ui.editor.file(file).dblclick();
    await ui.editor.page.locator('.statusbar').getByText('UTF-8').click();
    await ui.editor.pick('Reopen with Encoding');
    await ui.editor.page.getByPlaceholder(/Select File Encoding to Reopen/).fill(encoding);
    await ui.editor.pick(encoding);
  }

  it('can be mended and saved in Windows-1252, also after a reload', async () => {
    const { editor } = ui;
    let panel = await PanelDriver.fit(editor, 'western.csv');
    await panel.button('Go to line 4').click();
    if (CODE_SERVER_VERSION.startsWith('4.99.')) {
      await toast(editor, 'Reopen with Encoding and Windows-1252').waitFor();
      await reopen('western.csv', 'Western (Windows 1252)');
      await editor.page.getByRole('tab', { name: /Fit: western/ }).click();
      panel = await PanelDriver.find(editor, 'western.csv');
      await panel.button('Go to line 4').click();
    }
    await atLine(4);
    await reloadWindow(editor);
    panel = await PanelDriver.find(editor, 'western.csv');
    await editor.page
      .locator('.view-line')
      .getByText('three')
      .dblclick({ position: { x: 10, y: 5 } });
    await editor.page.keyboard.type('3');
    await editor.page.keyboard.press('Control+S');
    await panel.shows(/on 12 rows/);
    assert.deepEqual(readFileSync(ui.path('western.csv')), bytewise(mended(towns())));
  });

  it('are read again in the encoding that the file is reopened in', async () => {
    await (await PanelDriver.fit(ui.editor, 'cyrillic.csv')).shows(/Íÿ/);
    await reopen('cyrillic.csv', 'Cyrillic (Windows 1251)');
    await ui.editor.page.getByRole('tab', { name: /Fit: cyrillic/ }).click();
    await (await PanelDriver.find(ui.editor, 'cyrillic.csv')).shows(/Ня/);
  });

  it('open in one group, however often, and in the test file if they are its', async () => {
    const { editor } = ui;
    const panel = await PanelDriver.fit(editor, 'towns.csv');
    for (let click = 0; click < 3; click++) {
      // Unlike the mouse, this leaves the file's group active.
      await panel.button('Go to line 4').dispatchEvent('click');
      await atLine(4);
      await editor.page.keyboard.press('ArrowDown');
      await atLine(5);
    }
    await panel.tab('Validation');
    await panel.button('Test file…').click();
    await editor.pick('ragged.csv');
    await panel.shows(/ragged\.csv: Line 4/);
    await panel.button('Go to line 4').click();
    await activeTab('ragged.csv').waitFor();
    await atLine(4);
    assert.equal(await editor.page.locator('.editor-group-container').count(), 2);
  });

  it('open in the target file if they are its', async () => {
    await ui.editor.file('y.txt').click();
    await ui.editor.file('x.txt').click({ modifiers: ['Control'] });
    await (await PanelDriver.fit(ui.editor, 'x.txt')).button('Go to line 3').click();
    await atLine(3);
    await activeTab('y.txt').waitFor();
  });
});

describe('a new file that leaves a choice open', () => {
  // y is 2x, plus the days since the first of January.
  const KNOWN = csv(
    'x,day,y',
    [1, 5, 2, 9, 4, 7].map((day, x) => [x, `2026-01-0${day}`, 2 * x + day - 1]),
  );
  const ui = useEditor({
    'unclear.csv': 'x;day;y\n1,500;01/02/2026;34\n2,250;02/02/2026;36\n3,000;03/02/2026;39\n',
    'ragged.csv': 'x,day,y\n1,2026-01-01,2\n2,2026-01-01,4,5\n',
  });
  const answer = (question: string, button: string) =>
    toast(ui.editor, question).getByRole('button', { name: button }).click();
  let started = 0;
  const start = async (button: string, file: string) => {
    // A file for each test, since choices are remembered.
    const known = `known-${++started}.csv`;
    ui.write(known, KNOWN);
    const panel = await PanelDriver.fit(ui.editor, known);
    await panel.button('Use day').click();
    await panel.shows(/explains 100/);
    await panel.tab('Predict');
    await panel.button(button).click();
    await ui.editor.pick(file);
    return panel;
  };

  it('is predicted once each question is answered', async () => {
    await start('Predict a file…', 'unclear.csv');
    await answerDialog(ui.editor, ui.path('out.csv'));
    await answer('unclear.csv: "1,500"', 'Go to line 2');
    await ui.editor.page.locator('.view-line').getByText('1,500;01/02').waitFor();
    await answer('unclear.csv: "1,500"', 'Decimal comma');
    await answer('unclear.csv: The date', 'Day first');
    await toast(ui.editor, 'Predicted 3 of 3 rows').waitFor();
    const rows = readFileSync(ui.path('out.csv'), 'utf8').trim().split('\n').slice(1);
    assertClose(
      rows.map((row) => Number(row.split(';')[3].replace(',', '.'))),
      [34, 36.5, 39],
      6,
    );
  });

  it('is evaluated once each question is answered', async () => {
    const panel = await start('Evaluate on a file…', 'unclear.csv');
    await answer('"1,500"', 'Decimal comma');
    await answer('The date', 'Day first');
    // One of three rows is off by 0.5.
    await panel.shows(/RMSE\s+\S+\s+0\.2887/);
  });

  it('opens at its faulty line', async () => {
    await start('Evaluate on a file…', 'ragged.csv');
    await answer('ragged.csv: Line 3', 'Go to line 3');
    await ui.editor.page.locator('.statusbar').getByText('Ln 3, Col 1').waitFor();
    await ui.editor.page.locator('.view-line').getByText('01,4,5').waitFor();
  });
});

describe('an example', () => {
  const ui = useEditor({});
  const tabs = () => ui.editor.page.locator('.tabs-container .tab');
  const showText = async (header: string) => {
    await tabs().filter({ hasText: header }).click();
    await ui.editor.page.locator('.view-line').getByText(header).click();
  };
  const showPanel = async (name: string) => {
    await tabs()
      .filter({ hasText: `Fit: ${name}` })
      .click();
    return PanelDriver.find(ui.editor, name);
  };
  const open = async (name: string) => {
    await ui.editor.palette('Fit Regression: Open Example…');
    await ui.editor.pick(name);
    return PanelDriver.find(ui.editor, name);
  };
  const openWithPenalty = async () => {
    const panel = await open('study-hours.csv');
    await panel.type('Penalty λ', '7');
    return Number((await panel.shows(/λ = 7\) on (\d+) rows/))[1]);
  };
  const addRow = async () => {
    await showText('hours,score');
    await ui.editor.page.keyboard.press('Control+End');
    await ui.editor.page.keyboard.type('4,66');
  };
  const discard = async (header: string) => {
    await showText(header);
    await ui.editor.palette('View: Revert and Close Editor');
    await tabs().filter({ hasText: header }).waitFor({ state: 'detached' });
  };

  it('asks where to save, and its panel follows it there', async () => {
    const rows = await openWithPenalty();
    await addRow();
    await ui.editor.page.keyboard.press('Control+S');
    await until('the dialog', async () => (await ui.editor.quickInput.inputValue()) === ui.path('fit-example.csv'));
    await answerDialog(ui.editor, ui.path('mine.csv'));
    await until('the file', () => existsSync(ui.path('mine.csv')));
    await (await showPanel('mine.csv')).shows(new RegExp(`λ = 7\\) on ${rows + 1} rows`));
    assert.equal(readFileSync(ui.path('mine.csv'), 'utf8'), `${readFileSync(ui.path('study-hours.csv'), 'utf8')}4,66`);
    assert.equal(await tabs().count(), 2);
  });

  it('keeps its text and choices through a reload, and when it is opened again', async () => {
    const rows = await openWithPenalty();
    await addRow();
    await ui.editor.page.locator('.editor-actions').getByRole('button', { name: 'Fit Regression' }).click();
    const expected = new RegExp(`λ = 7\\) on ${rows + 1} rows`);
    await (await PanelDriver.find(ui.editor, 'study-hours.csv')).shows(expected);
    await reloadWindow(ui.editor);
    await (await PanelDriver.find(ui.editor, 'study-hours.csv')).shows(expected);
    await (await open('study-hours.csv')).shows(expected);
    await showText('hours,score');
    assert.equal(await tabs().count(), 2);
    await ui.editor.page.keyboard.press('Control+S');
    await until('the dialog', async () => (await ui.editor.quickInput.inputValue()) === ui.path('fit-example.csv'));
    await ui.editor.page.keyboard.press('Escape');
    await discard('hours,score');
  });

  it('once closed, leaves its fit, and lends nothing to the next', async () => {
    await openWithPenalty();
    await discard('hours,score');
    assert.equal(await (await open('growth.csv')).field('Penalty λ').inputValue(), '0');
    const panel = await showPanel('study-hours.csv');
    await panel.type('Penalty λ', '8');
    await panel.shows(/λ = 8\)[^]*hours/);
    await reloadWindow(ui.editor);
    await (await PanelDriver.find(ui.editor, 'study-hours.csv')).shows(/closed without being saved/);
    await discard('day,');
  });
});
