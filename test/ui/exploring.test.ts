import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PanelDriver } from '../../scripts/editor/panel';
import { until } from '../../scripts/editor/server';
import { fixture, madeUp, R, TRIAL } from '../support/helpers';
import { answerDialog, reloadWindow, useEditor } from './helpers';

const LINEAR = TRIAL.replace(/,\w+,\w+$/gm, '');
const estimate = (model, j: number) => model.coefficients.estimate[j].toPrecision(4);
const DOSE = new RegExp(`dose\\s+${estimate(R.linear, 1)}\\s`);

describe('exploring a fit', () => {
  const files = Object.fromEntries(['A.CSV', 'b.csv', 'c.csv', 'd.csv'].map((name) => [name, LINEAR]));
  const ui = useEditor({
    ...files,
    'trial.csv': TRIAL,
    'new.csv': readFileSync(fixture('trial-new.csv')),
    'slow.csv': madeUp(20_000, 5, 2),
    'x.txt': '1\n2\n3\n5\n',
    'y.txt': '3\n5\n7\n11\n',
  });
  const fit = (file: string) => PanelDriver.fit(ui.editor, file);
  const written = (name: string) => until(name, () => existsSync(ui.path(name)) && readFileSync(ui.path(name)));

  it('starts from the Explorer, the title bar and the palette, with everything on the first screen', async () => {
    const { editor } = ui;
    const panel = await fit('A.CSV');
    await panel.shows(DOSE);
    for (const selector of ['#verdict', 'table', '.equation', 'canvas', '[aria-label=Convergence]']) {
      assert.ok(
        await panel.frame.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom < innerHeight),
        selector,
      );
    }
    await editor.file('b.csv').click();
    await editor.page.locator('.editor-actions').getByRole('button', { name: 'Fit Regression' }).click();
    await (await PanelDriver.find(editor, 'b.csv')).shows(DOSE);
    await editor.palette('Fit Regression');
    await editor.pick('c.csv');
    await (await PanelDriver.find(editor, 'c.csv')).shows(DOSE);
  });

  it('fits two selected files', async () => {
    await ui.editor.file('y.txt').click();
    await ui.editor.file('x.txt').click({ modifiers: ['Control'] });
    await (await fit('x.txt')).shows(/y = 1 \+ 2·x1/);
  });

  it('refits on each change without reading again, and remembers the choices through hiding and a reload', async () => {
    const { editor } = ui;
    let panel = await fit('trial.csv');
    await panel.field('Target').selectOption('cured');
    await panel.tab('Data');
    for (const name of ['yield', 'grade']) {
      await panel.frame.getByRole('checkbox', { name }).click();
      await panel.settled();
    }
    await panel.tab('Statistics');
    const expected = new RegExp(`positive class: yes[^]*dose\\s+${estimate(R.logistic, 1)}\\s[^]*Null deviance`);
    await panel.shows(expected);
    assert.equal(editor.log().match(/Read file:.*trial\.csv/g)!.length, 1);

    await editor.file('b.csv').click();
    await editor.page.getByRole('tab', { name: /Fit: trial/ }).click();
    await (await PanelDriver.find(editor, 'trial.csv', 'table')).shows(expected);
    await reloadWindow(editor);
    panel = await PanelDriver.find(editor, 'trial.csv', 'table');
    await panel.shows(expected);

    await panel.field('Model').selectOption('perceptron');
    await panel.tab('Summary');
    await panel.chart('Mistakes per epoch').waitFor();
    await panel.button('Use logistic regression').click();
    await panel.shows(/Logistic regression/);
    ui.write('trial.csv', LINEAR);
    await panel.field('Model').selectOption('auto');
    await panel.shows(/no column "cured"/);
    await panel.field('Target').selectOption('yield');
    await panel.shows(/Linear regression on 240 rows/);
  });

  it('cures a rate that diverges, compares runs and rates, and plays the descent', async () => {
    const panel = await fit('study-hours.csv');
    await panel.type('Learning rate', 'fast');
    await panel.shows(/must be a number above 0/);
    await panel.field('Solver').selectOption('gradient-descent');
    await panel.type('Learning rate', '3');
    await panel.shows(/Diverged[^]*Rates up to 1\.99 work/);
    await panel.frame.waitForTimeout(700);
    await panel.button('Use rate 1').click();
    await panel.shows(/Converged[^]*Iterations\s+2\s/);

    await panel.tab('Descent');
    await panel.button('Compare rates').click();
    assert.match(
      (await panel.chart('Learning rates compared').getAttribute('aria-label'))!,
      /best is 1, and the largest stable one 1\.99/,
    );
    await panel.button('Go back to run 1').click();
    await panel.settled();
    assert.deepEqual(
      [await panel.field('Learning rate').inputValue(), await panel.field('Solver').inputValue()],
      ['0.1', 'auto'],
    );
    const line = () => panel.chart('The data and the fit').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    await panel.button('Step').click();
    await panel.shows(/Iteration 0, cost/);
    const before = await line();
    await panel.button('Play').click();
    await panel.shows(/Iteration \d\d+, cost/);
    assert.notEqual(await line(), before);
  });

  it('survives 200 quick refits, and shows the last', async () => {
    const panel = await fit('slow.csv');
    await panel.field('Penalty λ slider').evaluate(async (slider: HTMLInputElement) => {
      for (let i = 1; i <= 200; i++) {
        slider.value = String(i === 200 ? 3 : (i % 50) / 10 - 2);
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        await new Promise((resolve) => setTimeout(resolve, i % 7));
      }
    });
    await panel.settled();
    await panel.shows(/λ = 1000\) on 20,000 rows/);
    assert.doesNotMatch(ui.editor.log(), /\[error\] slow\.csv/);
  });

  it('overfits a polynomial, and tames it by cross-validation', async () => {
    const panel = await fit('growth.csv');
    await panel.tab('Data');
    await panel.field('Add a term from day').selectOption({ label: 'powers up to 9' });
    await panel.button('Remove day^9').waitFor();
    await panel.tab('Validation');
    await panel.field('Test on').selectOption('0.3');
    await panel.shows(/tested on 7 others/);
    await panel.button('Choose λ by cross-validation').click();
    const [, chosen] = await panel.shows(/λ = ([\d.e-]+)\)/);
    await panel.chart('Cross-validated error').click({ position: { x: 280, y: 60 } });
    await until('another λ', async () => (await panel.shows(/λ = ([\d.e-]+)\)/))[1] !== chosen);
    await panel.chart('Coefficient paths').waitFor();
  });

  it('opens the line of a dot, and moves the threshold', async () => {
    const panel = await fit('admissions.csv');
    await panel.tab('Diagnostics');
    await panel.frame.getByLabel(/Predict yes from/).fill('0');
    await panel.shows(/recall 100\.0%/);
    const [, line] = await panel.shows(/Most influential rows[^]*?Line (\d+)/);
    const influence = panel.chart('Influence');
    await influence.scrollIntoViewIfNeeded();
    const { width } = (await influence.boundingBox())!;
    await influence.click({ position: { x: 50 + ((width - 60) * Number(line)) / 121, y: 10 } });
    await ui.editor.page.locator('.statusbar').getByText(`Ln ${line}, Col 1`).waitFor();
  });

  it('predicts a typed row and a file, evaluates, and tests on a file', async () => {
    const panel = await fit('c.csv');
    await panel.tab('Predict');
    const [dose, mass, site, age] = readFileSync(fixture('trial-new.csv'), 'utf8').split('\n')[1].split(',');
    await panel.field('site').selectOption(site);
    for (const [name, value] of Object.entries({ dose, mass, age })) await panel.field(name).fill(value);
    await panel.shows(
      new RegExp(
        `${R.linear.predictions[0].toPrecision(5)}\\s+95% prediction interval: ${R.linear.lower[0].toPrecision(5)}`,
      ),
    );

    await panel.button('Predict a file…').click();
    await ui.editor.pick('new.csv');
    await answerDialog(ui.editor, ui.path('out.csv'));
    assert.match(String(await written('out.csv')), /^dose,.*,predicted_yield,lower_95,upper_95,note\n/);
    const rmse = new RegExp(`RMSE\\s+\\S+\\s+${R.linear.test.rmse.toPrecision(4)}`);
    await panel.button('Evaluate on a file…').click();
    await ui.editor.pick('new.csv');
    await panel.shows(rmse);
    await panel.tab('Validation');
    await panel.button('Test file…').click();
    await ui.editor.pick('new.csv');
    await panel.shows(rmse);
  });

  it('copies the table, and saves a chart, a report and a model', async () => {
    const { editor } = ui;
    const panel = await fit('d.csv');
    await panel.export('Copy table as Markdown');
    await until('the clipboard', async () =>
      (await editor.page.evaluate(() => navigator.clipboard.readText())).includes(
        `| dose | ${estimate(R.linear, 1)} |`,
      ),
    );
    await panel.button('Save Cost curve as PNG').click();
    await answerDialog(editor, ui.path('curve.png'));
    assert.equal((await written('curve.png')).toString('latin1', 1, 4), 'PNG');

    await panel.export('Save report as HTML…');
    await answerDialog(editor, ui.path('report.html'));
    await written('report.html');
    const page = await (await editor.browser.newContext({ offline: true })).newPage();
    await page.goto(`file://${ui.path('report.html')}`);
    assert.match(await page.innerText('body'), DOSE);
    assert.deepEqual(
      await page
        .locator('img')
        .evaluateAll((images: HTMLImageElement[]) => images.map((image) => image.naturalWidth > 300)),
      Array(6).fill(true),
    );
    await page.close();

    await panel.export('Save model…');
    await answerDialog(editor, ui.path('d.fitmodel.json'));
    await editor.file('d.fitmodel.json').click();
    await (await PanelDriver.find(editor, 'd.fitmodel.json')).shows(DOSE);
  });

  it('starts from typed weights, and from a file of them', async () => {
    ui.write('weights.txt', '1\n2\n');
    const panel = await fit('admissions.csv');
    await panel.button('More').click();
    await panel.type('Initial weights', '0.5');
    await panel.shows(/1 initial weight, but the model has 2 terms/);
    await panel.button('Weights from file…').click();
    await answerDialog(ui.editor, ui.path('weights.txt'));
    await panel.shows(/Initial cost\s+\d\d\./);
  });

  it('minimizes a typed function', async () => {
    await ui.editor.palette('Fit Regression: Minimize Function');
    const panel = await PanelDriver.find(ui.editor, 'Minimize Function', '.invitation');
    await panel.field('Start').fill('x=5');
    await panel.type('Function', '(x - 2)^2 +* 1');
    await panel.shows(/position 12/);
    await panel.type('Function', '(x - 2)^2 + 1');
    await panel.shows(/x = 2\.0000\d, where the function is 1\.00000/);
    await panel.chart('The path along the curve').waitFor();
  });

  it('leads from the walkthrough to a fit, and saves defaults', async () => {
    const { editor } = ui;
    await editor.palette('Welcome: Open Walkthrough...');
    await editor.pick('Get started with Fit Regression');
    await editor.page.locator('.getting-started-step').getByText('Open Example').click();
    const panel = await PanelDriver.find(editor, 'study-hours.csv');
    await panel.type('Learning rate', '0.25');
    await panel.button('More').click();
    await panel.button('Save as default').click();
    await until('the setting', () =>
      /"fitRegression\.learningRate": ?0\.25/.test(
        readFileSync(join(editor.server.profile, 'user/User/settings.json'), 'utf8'),
      ),
    );
    await editor.page.getByRole('tab', { name: /^hours,score/ }).click();
    await editor.palette('View: Revert and Close Editor');
  });

  it('keeps what is typed into a field the moment it appears', async () => {
    const panel = await PanelDriver.fit(ui.editor, 'admissions.csv');
    await panel.settled();
    await panel.frame.evaluate(() =>
      new MutationObserver((_, observer) => {
        const input = document.querySelector<HTMLInputElement>('#more-options input');
        if (!input) return;
        observer.disconnect();
        input.value = '0.25';
        input.dispatchEvent(new Event('input'));
      }).observe(document.body, { subtree: true, childList: true }),
    );
    await panel.button('More').click();
    await panel.tab('Statistics');
    assert.equal(await panel.field('L1 ratio').inputValue(), '0.25');
  });
});
