import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import * as vscode from 'vscode';
import { assertClose, column, csv, fixture, R, scratchFolder, TRIAL } from '../support/helpers';
import { closeAll, discard, logged, read, run, serveFiles, until, uriOf, withSettings, write } from './helpers';

const rowsOf = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(','));
const [HEADER, ...ROWS] = rowsOf(TRIAL);
const ending = (target: number) =>
  csv(
    [...HEADER.slice(0, 4), HEADER[target]].join(),
    ROWS.map((row) => [...row.slice(0, 4), row[target]]),
  );
const [LINEAR, LOGISTIC] = [ending(4), ending(5)];
const assertLinear = (result) => assertClose(column(result), R.linear.coefficients.estimate);

describe('the commands', () => {
  afterEach(closeAll);

  it('fit a file as R does, draw it, log it and leave it as it was', async () => {
    assertLinear(await run('fit', write('linear.csv', LINEAR)));
    await logged(
      /Read file:.*linear\.csv: 240 rows[^]*"learningRate":0\.1[^]*Fitted linear\.csv in \d[^]*R² [^]*linear\.csv: drawn after/,
    );
    assertClose(
      column(await run('fit', write('LOGISTIC.TSV', LOGISTIC.replaceAll(',', '\t')))),
      R.logistic.coefficients.estimate,
      8,
    );
    assert.equal(read('linear.csv'), LINEAR);
  });

  it('fit the active editor as it is shown, unsaved or untitled', async () => {
    const editor = await vscode.window.showTextDocument(write('dirty.csv', 'a,b\n1,2\n'));
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 9, 0), LINEAR));
    assertLinear(await run('fit'));
    await discard(editor.document);

    const untitled = await vscode.workspace.openTextDocument({ content: LINEAR });
    await vscode.window.showTextDocument(untitled);
    assertLinear(await run('fit'));
    await discard(untitled);
  });

  it('fit a file of over 50 MB from its tab', async () => {
    await vscode.commands.executeCommand(
      'vscode.open',
      write('large.csv', LINEAR + LINEAR.slice(LINEAR.indexOf('\n')).repeat(9000)),
    );
    const result = await run('fit');
    assertLinear(result);
    assert.equal(result.rows.used, 240 * 9001);
  });

  it('read from and write to another file system', async () => {
    const files = new Map([['/far.csv', Buffer.from(LINEAR) as Uint8Array]]);
    const provider = serveFiles('far', files);
    assertLinear(await run('fit', vscode.Uri.parse('far:/far.csv')));
    await run('predict', vscode.Uri.parse('far:/far.csv'), vscode.Uri.parse('far:/out.csv'));
    provider.dispose();
    assert.deepEqual([...files.keys()], ['/far.csv', '/out.csv']);
    assert.equal(rowsOf(Buffer.from(files.get('/out.csv')!).toString()).length, 241);
  });

  it('fit two selected files, in either order', async () => {
    const x = write('x.txt', ROWS.map((row) => row.slice(0, 4).join('  ')).join('\n'));
    const y = write('y.txt', ROWS.map((row) => row[4]).join('\n'));
    assertLinear(await run('fit', y, [y, x]));
    assertLinear(await run('fit', x, [x, y]));
  });

  it('follow the settings, and name one that is wrong', async () => {
    const uri = write('settings.csv', LINEAR);
    const lasso = await withSettings({ lambda: 60, l1Ratio: 1, logIterations: true }, () => run('fit', uri));
    assertClose(column(lasso, 'standardized'), R.lasso, 6);
    await logged(/Iteration 9: w = \[.*\], b = .*, step = .*, cost = .*\n.*Iteration 10: .*\n.*Iteration 20: /);
    assert.equal(await withSettings({ learningRate: -1 }, () => run('fit', uri)), undefined);
    await logged(/The setting fitRegression\.learningRate must be a number above 0, not -1/);
  });

  it('fit again when the file is saved', async () => {
    await run('fit', write('growing.csv', LINEAR));
    const editor = await vscode.window.showTextDocument(uriOf('growing.csv'));
    await editor.edit((edit) => edit.insert(new vscode.Position(1, 0), '1,7000,east,30,9\n'));
    await editor.document.save();
    await logged(/growing\.csv: 241 rows/);
  });

  it('save a model, open it, and predict and evaluate with it', async () => {
    await run('fit', write('source.csv', LINEAR));
    const model = await run('saveModel', uriOf('source.fitmodel.json'));
    assert.equal(await run('saveModel', uriOf('source.csv')), undefined);
    assert.equal(read('source.csv'), LINEAR);
    await closeAll();

    assertLinear(await run('openModel', model));
    const fresh = write('new.csv', readFileSync(fixture('trial-new.csv')));
    await run('predict', fresh, uriOf('out.csv'));
    assertClose(
      rowsOf(read('out.csv'))
        .slice(1)
        .map((row) => Number(row[7])),
      R.linear.predictions,
    );
    assertClose((await run('evaluate', fresh)).metrics, R.linear.test);
    assert.equal(await run('openModel', write('cut.fitmodel.json', read('source.fitmodel.json').slice(0, 300))), null);
    await logged(/cut\.fitmodel\.json is damaged/);
  });

  it('check a model file against its schema', async () => {
    const saved = readFileSync(fixture('models/linear.v1.fitmodel.json'), 'utf8');
    const uri = write('edited.fitmodel.json', saved.replace('"model": "linear"', '"model": "cubic"'));
    await vscode.commands.executeCommand('vscode.openWith', uri, 'default');
    const problems = await until(
      'a problem',
      () => vscode.languages.getDiagnostics(uri).length > 0 && vscode.languages.getDiagnostics(uri),
    );
    assert.deepEqual(
      (problems as vscode.Diagnostic[]).map(({ message }) => /"linear", "logistic"/.test(message)),
      [true],
    );
  });

  it('export code into a new editor', async () => {
    await run('fit', write('export.csv', LOGISTIC));
    await run('exportCode', 'r-script');
    const { document } = vscode.window.activeTextEditor!;
    assert.equal(document.languageId, 'r');
    assert.match(document.getText(), /export\.csv[^]*glm\(/);
    await discard(document);
  });

  // Each step on x² multiplies x by 0.8.
  it('minimize a function', async () => {
    assertClose((await run('minimize', { formula: 'x^2', start: 'x=5' })).point.x, 5 * 0.8 ** 53);
  });

  it('open and fit each example', async () => {
    for (const [name, model] of Object.entries({
      'study-hours': 'linear',
      houses: 'linear',
      admissions: 'logistic',
      seeds: 'multinomial',
      growth: 'linear',
    })) {
      const result = await run('openExample', `${name}.csv`);
      assert.deepEqual(
        [result.file, result.model, result.lambda, result.convergence.status],
        [`${name}.csv`, model, 0, 'converged'],
      );
      await discard(vscode.workspace.textDocuments.find(({ isUntitled }) => isUntitled)!);
    }
  });
});

describe('the chat tool', () => {
  const invoke = async (input: object) => {
    const { content } = await vscode.lm.invokeTool('fitRegression_fit', { input, toolInvocationToken: undefined });
    return (content[0] as vscode.LanguageModelTextPart).value;
  };

  it('returns the summary of a workspace file', async () => {
    write('agent.csv', TRIAL);
    const text = await invoke({ file: 'agent.csv', target: 'yield', features: HEADER.slice(0, 4) });
    assert.match(text, new RegExp(`^dose +${R.linear.coefficients.estimate[1].toPrecision(4)} `, 'm'));
  });

  it('checks its input, and reads nothing outside the workspace', async () => {
    const outside = scratchFolder().write('outside.csv', TRIAL);
    symlinkSync(outside, uriOf('link.csv').fsPath);
    for (const file of [outside, `../../../../..${outside}`, 'link.csv'])
      await assert.rejects(invoke({ file }), /no file inside the workspace/);
    await assert.rejects(invoke({ file: 'agent.csv', lambda: '5' }), /lambda must be/);
    await assert.rejects(invoke({ file: 'agent.csv', testFile: outside }), /no input of this tool/);
    await assert.rejects(invoke({ file: 7 }), /file must be/);
  });
});
