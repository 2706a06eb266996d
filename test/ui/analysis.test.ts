// What is chosen in a panel survives mistakes, changed files and reloads.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { PanelDriver } from '../../scripts/editor/panel';
import { until } from '../../scripts/editor/server';
import { range } from '../../src/engine/algebra/arrays';
import { csv, madeUp, random, ROOT } from '../support/helpers';
import { answerDialog, reloadWindow, toast, useEditor } from './helpers';

/** y = 2a + 3b exactly, but for `shift`. */
const plain = (header = 'id,a,b,c,y,z', shift = 0) =>
  csv(
    header,
    range(30).map((i) => [i + 1, i % 7, (i * i) % 11, i % 3, 2 * (i % 7) + 3 * ((i * i) % 11) + shift, (i * 5) % 13]),
  );
const BOROUGHS = ['Bronx', 'Brooklyn', 'Manhattan', 'Queens', 'Staten Island'];
const LISTINGS = csv(
  'id,host_id,neighbourhood_group,calculated_host_listings_count_entire_homes,twice,price',
  range(50).map((i) => [
    i + 1,
    900 - i,
    BOROUGHS[i % 5],
    i < 24 ? '' : i % 9,
    2 * (i % 9),
    1e-5 * (i % 5) + 1e-7 * ((i * 7) % 11),
  ]),
);

const runCli = (args: string[]) =>
  execFileSync(process.execPath, [join(ROOT, 'dist/cli.js'), ...args], { encoding: 'utf8', stdio: 'pipe' });

describe('the choices in a panel', () => {
  const names = 'settings kept tested front edited moved runs typed saved random'.split(' ');
  const ui = useEditor({
    ...Object.fromEntries(names.map((name) => [`${name}.csv`, plain()])),
    'featureless.csv': 'a,b\n1,2\n3,4\n',
    'broken.csv': 'area,price\n62,180\n75,1,210\n90,260\n',
    'listings.csv': LISTINGS,
    'mixed.csv': csv(
      'id,size,y',
      range(40).map((i) => [i + 1, i < 21 ? `word${i % 2}` : i, `c${i % 3}`]),
    ),
    'wide.csv': madeUp(300, 99, 0),
    'a-x.csv': csv(
      'a',
      range(9).map((i) => [i]),
    ),
    'a-y.csv': csv(
      'y',
      range(9).map((i) => [2 * i + (i % 2)]),
    ),
  });
  const fit = (file: string) => PanelDriver.fit(ui.editor, file);
  const tick = async (panel: PanelDriver, name: string) => {
    await panel.frame.getByRole('checkbox', { name, exact: true }).click();
    await panel.settled();
  };
  const fitY = async (file: string) => {
    const panel = await fit(file);
    await panel.field('Target').selectOption('y');
    await panel.settled();
    for (const name of ['c', 'z']) await tick(panel, name);
    await panel.shows(/y = .*2·a \+ 3·b\n/);
    return panel;
  };
  const setSettings = (settings: object) => {
    mkdirSync(ui.path('.vscode'), { recursive: true });
    ui.write('.vscode/settings.json', JSON.stringify(settings));
  };

  it('yield to a newer setting, and show where they override one', async () => {
    let panel = await fit('settings.csv');
    await panel.type('Learning rate', '0.3');
    await panel.button('Back to the setting learningRate: 0.1').waitFor();
    await ui.editor.palette('View: Close All Editors');
    setSettings({ 'fitRegression.learningRate': 0.2, 'fitRegression.lambda': 'cv' });
    await ui.editor.page.waitForTimeout(2000);
    panel = await fit('settings.csv');
    await panel.shows(/has the least mean squared error/);
    assert.equal(await panel.field('Learning rate').inputValue(), '0.2');
    assert.equal(await panel.button(/Back to the setting/).count(), 0);
    setSettings({ 'fitRegression.lambda': 4, 'fitRegression.crossValidate': false });
    await panel.shows(/λ = 4\)/);
    setSettings({});
    await panel.shows(/Linear regression on/);
  });

  it('outlast a wrong separator and a renamed column', async () => {
    const panel = await fitY('kept.csv');
    await panel.tab('Data');
    await panel.field('Separator').selectOption(';');
    await panel.shows(/has no "c" or "z"\. Those choices are kept[^]*no column "y"/);
    await panel.field('Separator').selectOption('');
    await panel.tab('Summary');
    await panel.shows(/y = .*2·a \+ 3·b\n/);
    ui.write('kept.csv', plain('id,a,b,c,outcome,z'));
    await panel.shows(/no column "y"/);
    ui.write('kept.csv', plain(undefined, 5));
    await panel.shows(/y = 5 \+ 2·a \+ 3·b\n/);
  });

  it('can be undone and redone, and no error hides its cure', async () => {
    const panel = await fitY('tested.csv');
    await panel.tab('Validation');
    await panel.button('Test file…').click();
    await ui.editor.pick('featureless.csv');
    await panel.shows(/The model needs "y"/);
    await panel.field('Test on').selectOption('0.2');
    await panel.shows(/tested on 6 others/);
    await panel.button('Undo').click();
    await panel.button('Stop testing on featureless.csv').click();
    await panel.button('More').click();
    await panel.button('Reset').click();
    await panel.tab('Summary');
    await panel.shows(/z = /);
    await panel.frame.getByRole('tab', { name: 'Summary' }).press('Control+z');
    await panel.shows(/y = .*2·a \+ 3·b\n/);
    await panel.button('Redo').click();
    await panel.shows(/z = /);
  });

  it("lend no model to another file's panel, and no command replaces the training file", async () => {
    const { editor } = ui;
    await (await fit('front.csv')).export('Save model…');
    await answerDialog(editor, ui.path('front.fitmodel.json'));
    await fit('broken.csv');
    await editor.palette('Fit Regression: Save Model…');
    await toast(editor, 'broken.csv has no model just now').waitFor();

    await editor.file('front.fitmodel.json').click();
    await PanelDriver.find(editor, 'front.fitmodel.json');
    await editor.palette('Fit Regression: Export as Code…');
    await editor.page.locator('.quick-input-list').getByText('SQL').waitFor();
    assert.doesNotMatch(await editor.page.locator('.quick-input-list').innerText(), /\bscript/);
    await editor.palette('Fit Regression: Predict…');
    await editor.pick('kept.csv');
    await answerDialog(editor, ui.path('front.csv'));
    await editor.page.waitForTimeout(500);
    await editor.quickInput.press('Enter');
    await toast(editor, 'front.csv is an input').waitFor();
    assert.equal(readFileSync(ui.path('front.csv'), 'utf8'), plain());
  });

  it('tell of unsaved edits, and fit again once those are discarded', async () => {
    const { editor } = ui;
    await fitY('edited.csv');
    await editor.file('edited.csv').click({ modifiers: ['Alt'] });
    await editor.page.locator('.view-line', { hasText: 'id,a,b' }).click();
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.type('31,1,1,1,5,1');
    const panel = await PanelDriver.find(editor, 'edited.csv');
    await panel.button('Read it and fit again').click();
    await panel.shows(/on 31 rows/);
    await editor.page.locator('.view-line', { hasText: '31,1,1' }).click();
    await editor.palette('View: Revert and Close Editor');
    await panel.shows(/on 30 rows/);
  });

  it('tell of an example that is edited', async () => {
    const { editor } = ui;
    await editor.palette('Fit Regression: Open Example…');
    await editor.pick('study-hours.csv');
    await PanelDriver.find(editor, 'study-hours.csv');
    const copy = editor.page.getByRole('tab', { name: /^hours,score/ });
    await copy.click();
    await editor.page.keyboard.press('Control+End');
    await editor.page.keyboard.type('5,50');
    await editor.page.getByRole('tab', { name: /Fit: study-hours/ }).click();
    const panel = await PanelDriver.find(editor, 'study-hours.csv');
    await panel.shows(/study-hours\.csv has been edited/);
    await panel.button('Read it and fit again').click();
    await panel.shows(/on 31 rows/);
    await copy.click();
    await editor.palette('View: Revert and Close Editor');
  });

  it('follow a file that is renamed, and tell of one that is gone', async () => {
    const { editor } = ui;
    await fitY('moved.csv');
    await editor.rightClick('moved.csv', 'Rename...');
    await editor.page.locator('.explorer-folders-view input').fill('moved2.csv');
    await editor.page.keyboard.press('Enter');
    const panel = await PanelDriver.find(editor, 'moved2.csv');
    await panel.settled();
    renameSync(ui.path('moved2.csv'), ui.path('moved3.csv'));
    await panel.shows(/moved2\.csv is gone[^]*y = .*2·a \+ 3·b\n/);
    await editor.palette('View: Close All Editors');
    await (await fit('moved3.csv')).shows(/y = .*2·a \+ 3·b\n/);

    await editor.file('broken.csv').click();
    await reloadWindow(editor);
    renameSync(ui.path('moved3.csv'), ui.path('moved4.csv'));
    await editor.page.getByRole('tab', { name: /Fit: moved3/ }).click();
    await (await PanelDriver.find(editor, 'moved4.csv')).shows(/y = .*2·a \+ 3·b\n/);
  });

  it('notice a folder that another program replaces', async () => {
    for (const [shift, folder] of ['a-now', 'a-next'].entries()) {
      mkdirSync(ui.path(folder));
      ui.write(`${folder}/in.csv`, plain(undefined, 7 + shift));
    }
    await ui.editor.palette('Fit Regression');
    await ui.editor.pick('a-now/in.csv');
    const panel = await PanelDriver.find(ui.editor, 'in.csv');
    await panel.field('Target').selectOption('y');
    await panel.shows(/y = 7 /);
    renameSync(ui.path('a-now'), ui.path('a-before'));
    await panel.shows(/in\.csv is gone/);
    renameSync(ui.path('a-next'), ui.path('a-now'));
    await panel.shows(/y = 8 /);
    for (const folder of ['a-now', 'a-before']) rmSync(ui.path(folder), { recursive: true });
  });

  it('make one run of a slow drag, and mark runs on earlier data', async () => {
    const panel = await fitY('runs.csv');
    await panel.tab('Descent');
    await panel.button('Clear earlier runs').click();
    for (const power of ['0', '0.5', '1']) {
      await panel.field('Penalty λ slider').fill(power);
      await panel.frame.waitForTimeout(800);
    }
    await panel.shows(/5\s+rate 0\.1, λ 10\s[^]*\n4\s+rate 0\.1, λ 0\s/);
    await panel.button('Go back to run 4').click();
    await panel.button('Go back to run 5').waitFor();
    ui.write('runs.csv', plain(undefined, 1));
    await panel.button('Repeat run 5 on the new data').waitFor();
    await panel.shows(/λ 10, earlier data/);

    ui.write('a-test.csv', plain());
    await panel.tab('Validation');
    await panel.button('Test file…').click();
    await ui.editor.pick('a-test.csv');
    await panel.shows(/tested on 30/);
    await panel.field('Test on').selectOption('0');
    await panel.tab('Descent');
    await panel.button('Go back to run 7').waitFor();
    rmSync(ui.path('a-test.csv'));
    await panel.button('Repeat run 7 on the new data').waitFor();
  });

  it('read numbers as people type them', async () => {
    const panel = await fit('typed.csv');
    await panel.button('More').click();
    await panel.type('Max. iterations', '10,000');
    await panel.settled();
    assert.equal(await panel.field('Max. iterations').inputValue(), '10000');
    await panel.type('Penalty λ', 'CV');
    await panel.shows(/has the least/);
    await panel.type('Penalty λ', '1,000');
    await panel.shows(/Write 1000 or 1\./);
    await panel.button('Reset').click();
    await panel.shows(/Linear regression on/);
    assert.equal(await panel.frame.locator('.invalid').count(), 0);
  });

  it('keep what is typed, and the curve of cross-validation, through other tabs and a reload', async () => {
    const { editor } = ui;
    let panel = await fit('admissions.csv');
    await panel.tab('Predict');
    await panel.button('Evaluate on a file…').click();
    await editor.pick('admissions.csv');
    await panel.shows(/Scored 120/);
    await panel.frame.locator('.form input').first().fill('12.5');
    await panel.tab('Diagnostics');
    await panel.shows(/Of the 120 training rows/);
    await panel.frame.getByLabel(/Predict yes from/).fill('20');
    await editor.palette('Fit Regression: Minimize Function');
    await (await PanelDriver.find(editor, 'Minimize Function', '.invitation')).field('Function').fill('x^6');
    await editor.page.getByRole('tab', { name: /Fit: admissions/ }).click();
    panel = await PanelDriver.find(editor, 'admissions.csv', '#at-threshold');
    await panel.tab('Validation');
    await panel.button('Choose λ by cross-validation').click();
    await panel.tab('Summary');
    await panel.button(/Set λ to/).click();
    await panel.settled();

    await reloadWindow(editor);
    panel = await PanelDriver.find(editor, 'admissions.csv');
    await panel.tab('Validation');
    await panel.chart('Cross-validated error').waitFor();
    await panel.tab('Diagnostics');
    await panel.shows(/a probability of 0\.20/);
    await panel.tab('Predict');
    assert.equal(await panel.frame.locator('.form input').first().inputValue(), '12.5');
    await editor.page.getByRole('tab', { name: /Minimize Function/ }).click();
    assert.equal(
      await (await PanelDriver.find(editor, 'Minimize Function', '.invitation')).field('Function').inputValue(),
      'x^6',
    );
  });

  it('are shown in the Data section as the fit takes them', async () => {
    const panel = await fit('mixed.csv');
    await panel.tab('Data');
    await panel.field('Kind of size').selectOption('numeric');
    const row = panel.frame.getByRole('row', { name: /^size/ });
    await until('the lost rows', async () => (await row.getByRole('cell').nth(2).innerText()) === '21');
    for (const kind of ['categorical', 'numeric']) {
      await panel.field('Kind of id').selectOption(kind);
      await panel.settled();
    }
    assert.equal(await panel.frame.getByRole('checkbox', { name: 'id', exact: true }).isChecked(), false);
    await panel.button('More').click();
    await panel.field('Positive class').selectOption('c1');
    await panel.shows(/positive class: c1/);
    assert.deepEqual(await panel.field('Positive class').locator('option').allInnerTexts(), [
      'default',
      'c0',
      'c1',
      'c2',
    ]);
    await panel.field('Add a term from size').selectOption({ label: 'size^2' });
    await tick(panel, 'id');
    await panel.field('Target').selectOption('size');
    await panel.field('Model').selectOption('linear');
    await panel.shows(/size\^2 not fitted/);
  });

  it('cut no number beside long names, and put lost rows first', async () => {
    const panel = await fit('listings.csv');
    await panel.shows(/neighbourhood_group, against Bronx\s+Brooklyn/);
    assert.match(await panel.frame.locator('.notices li').first().innerText(), /Left out 24 of 50 rows/);
    const isWhole = ({ frame }: PanelDriver) =>
      frame.getByRole('group', { name: 'Parameters' }).evaluate((table) => table.scrollWidth <= table.clientWidth);
    for (const tab of ['Summary', 'Statistics']) {
      await panel.tab(tab);
      assert.ok(await isWhole(panel), tab);
    }
    ui.write(
      'a-tiny.csv',
      csv(
        'x,y',
        range(90).map((i) => [i, -1.23e-4 * i + 1e-7 * (i % 3)]),
      ),
    );
    assert.ok(await isWhole(await fit('a-tiny.csv')));
  });

  it('evaluate on a pair of files, save into a new folder, and take no code for data', async () => {
    const { editor } = ui;
    await editor.file('a-y.csv').click();
    await editor.file('a-x.csv').click({ modifiers: ['Control'] });
    const panel = await fit('a-x.csv');
    await editor.palette('Fit Regression: Evaluate…');
    await editor.pick('a-x.csv');
    await editor.page.getByRole('button', { name: 'Choose its target file…' }).click();
    await editor.pick('a-y.csv');
    await panel.shows(/Scored 9 of 9/);

    await panel.export('Save model…');
    await answerDialog(editor, ui.path('models/pair.fitmodel.json'));
    await editor.page.waitForTimeout(500);
    await editor.quickInput.press('Enter');
    await until('the model', () => existsSync(ui.path('models/pair.fitmodel.json')));

    await panel.export('predict function in Python');
    await editor.page.locator('.view-line').first().waitFor();
    await editor.palette('Fit Regression');
    await editor.page.getByPlaceholder('Choose a CSV file').waitFor();
    await editor.page.keyboard.press('Escape');
    await editor.palette('View: Revert and Close Editor');
  });

  it('take 3 of 99 columns in four clicks, beside the result', async () => {
    const panel = await fit('wide.csv');
    await panel.button('None').click();
    await panel.shows(/Tick the columns/);
    await tick(panel, 'x1');
    await panel.frame.getByRole('textbox', { name: 'Find a column' }).fill('x9');
    for (const name of ['x97', 'x98']) await tick(panel, name);
    await panel.shows(/y = \S+ . \S+·x1 . \S+·x97 . \S+·x98\n[^]*3 of 99 used/);
  });

  it('are saved as a file that opens elsewhere, and that the command line repeats', async () => {
    const { editor } = ui;
    setSettings({ 'fitRegression.lambda': 2 });
    let panel = await fit('saved.csv');
    await panel.field('Target').selectOption('y');
    await tick(panel, 'z');
    const [equation] = await panel.shows(/(?<=λ = 2\)[^]*)y = .*·c\n/);
    await panel.export('Save analysis…');
    await answerDialog(editor, ui.path('saved.fit.json'));
    const saved = () => JSON.parse(readFileSync(ui.path('saved.fit.json'), 'utf8'));
    await until('the file', () => existsSync(ui.path('saved.fit.json')));
    assert.deepEqual([saved().data, saved().models], ['saved.csv', [{ target: 'y', exclude: ['z'], lambda: 2 }]]);
    assert.ok(runCli(['run', ui.path('saved.fit.json')]).includes(equation));

    setSettings({ 'fitRegression.standardize': false });
    await editor.file('saved.fit.json').dblclick();
    panel = await PanelDriver.find(editor, 'saved.fit.json');
    assert.equal((await panel.shows(/y = .*\n/))[0], equation);
    await panel.type('Penalty λ', '7');
    await panel.button('Save them').click();
    await until('the new λ', () => saved().models[0].lambda === 7);
    await until('no banner', async () => (await panel.frame.locator('.banner').count()) === 0);
    ui.write('saved.fit.json', JSON.stringify({ ...saved(), models: [{ lamda: 1 }] }));
    await panel.shows(/Did you mean "lambda"/);
    ui.write('saved.fit.json', JSON.stringify({ ...saved(), models: [{ lambda: 1 }, { name: 'strong', lambda: 9 }] }));
    await panel.shows(/λ = 1\)/);
    await panel.field('Showing').selectOption({ label: 'strong' });
    await panel.shows(/λ = 9\)/);
    await panel.type('Penalty λ', '11');
    await panel.shows(/λ = 11\)/);
    await editor.rightClick('saved.fit.json', 'Rename...');
    await editor.page.locator('.explorer-folders-view input').fill('saved2.fit.json');
    await editor.page.keyboard.press('Enter');
    await (await PanelDriver.find(editor, 'saved2.fit.json')).shows(/λ = 11\)[^]*These choices differ/);
    setSettings({});
  });

  // The oracle is the command line, given what the clicks meant.
  it('end at the fresh fit after seeded clicks, reloads and changes of the file', async () => {
    const { editor } = ui;
    const { uniform } = random(3);
    const meant = { used: new Set(['a', 'b']), lambda: 0, shift: 0 };
    let panel = await fitY('random.csv');
    const steps = [
      ...['b', 'c', 'z'].map((name) => async () => {
        await tick(panel, name);
        if (!meant.used.delete(name)) meant.used.add(name);
      }),
      () => panel.type('Penalty λ', String(++meant.lambda)),
      async () => {
        await panel.field('Model').selectOption('logistic');
        await panel.button('Undo the last change').click();
      },
      async () => {
        ui.write('random.csv', plain('id,a,b,gone,y,z'));
        await panel.frame.getByRole('checkbox', { name: 'gone' }).waitFor();
        ui.write('random.csv', plain(undefined, ++meant.shift));
        await panel.frame.getByRole('checkbox', { name: 'c', exact: true }).waitFor();
      },
      async () => {
        await editor.palette('View: Close All Editors');
        panel = await fit('random.csv');
      },
      async () => {
        await reloadWindow(editor);
        panel = await PanelDriver.find(editor, 'random.csv');
      },
    ];
    const shuffled = [...steps, ...steps].map((step) => ({ step, at: uniform() })).sort((a, b) => a.at - b.at);
    for (const { step } of shuffled.slice(0, -1)) {
      await step();
      await panel.settled();
    }
    const flags = ['--target', 'y', '--features', [...meant.used].sort().join(), '--lambda', String(meant.lambda)];
    const command = ['fit', ui.path('random.csv'), ...flags];
    assert.equal((await panel.shows(/y = .*\n/))[0], /y = .*\n/.exec(runCli(command))![0]);
    rmSync(ui.path('random.csv'));
    await panel.shows(/random\.csv is gone/);
  });
});
