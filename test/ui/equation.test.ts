import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { PanelDriver } from '../../scripts/editor/panel';
import { until } from '../../scripts/editor/server';
import { cli, madeUp } from '../support/helpers';
import { answerDialog, barriers, useEditor } from './helpers';

describe('the equation and the minimum in the panel', () => {
  const ui = useEditor({ 'wide.csv': madeUp(900, 10, 8) });

  it('shows, copies and reports every term of every class', async () => {
    const panel = await PanelDriver.fit(ui.editor, 'wide.csv');
    const lines = panel.frame.locator('.equation p');
    assert.equal(await lines.count(), 6);
    assert.match(await lines.first().innerText(), /x7 \+ …$/);

    await panel.button('Copy equation').click();
    await panel.shows(/Copied/);
    const copied = await ui.editor.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, cli('fit', ui.path('wide.csv'), '--export', 'equation').stdout.trim());

    await panel.export('Save report as HTML…');
    await answerDialog(ui.editor, ui.path('report.html'));
    const html = await until(
      'the report',
      () => existsSync(ui.path('report.html')) && readFileSync(ui.path('report.html'), 'utf8'),
    );
    assert.equal(html.match(/·x9<\/p>/g)?.length, 7);

    await panel.button('Show the whole equation').click();
    await panel.shows(/log\(P\(c7\) \/ P\(c0\)\) = .*·x9/);
    assert.deepEqual(await barriers(panel), []);
  });

  it('calls a saddle no minimum, and goes on downhill from it', async () => {
    await ui.editor.palette('Fit Regression: Minimize Function');
    const panel = await PanelDriver.find(ui.editor, 'Minimize Function', '.invitation');
    await panel.field('Function').fill('x^2 + (y^2 - 1)^2');
    await panel.type('Start', 'x=1, y=0');
    await panel.shows(/stopped short of a minimum[^]*This is a saddle/);
    assert.equal(await panel.frame.locator('.status').innerText(), 'Stopped short');
    await panel.button('Start a little downhill').click();
    await panel.shows(/came to rest at x = \S+ y = (1|0\.9999)/);
    assert.equal(await panel.frame.locator('.status').innerText(), 'Converged');
  });
});
