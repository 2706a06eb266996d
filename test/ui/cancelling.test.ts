import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { PanelDriver } from '../../scripts/editor/panel';
import { until } from '../../scripts/editor/server';
import { madeUp } from '../support/helpers';
import { answerDialog, toast, useEditor } from './helpers';

const DATA = madeUp(20_000, 5, 2);
/** Slow to read: each part is 20,000 rows. */
const packed = (parts: number) =>
  Buffer.concat([gzipSync(DATA), ...Array(parts - 1).fill(gzipSync(DATA.slice(DATA.indexOf('\n'))))]);
/** The slowest cells there are: each is a text of its own. The work must outlast the wait for its notification. */
const prices = (rows: number) =>
  `x0,x1,x2,x3,x4,y\n${Array.from({ length: rows }, (_, i) => `${`$${i}.5,`.repeat(5)}c${i % 2}\n`).join('')}`;

describe('cancelling', () => {
  const ui = useEditor({
    'slow.csv': DATA,
    'folds.csv': DATA,
    'epochs.csv': DATA,
    'packed.csv.gz': packed(60),
    'many.csv': prices(2_000_000),
  });
  const fit = (file: string) => PanelDriver.fit(ui.editor, file);
  const cancelAndReset = async (panel: PanelDriver) => {
    await panel.button('Cancel').click();
    await panel.shows(/Cancelled/);
    await panel.button('Reset').click();
    await panel.shows(/Converged/);
  };

  it('stops a read, and reads again', async () => {
    const panel = await fit('packed.csv.gz');
    // From within the page, as the read may be over before a click from outside arrives.
    await panel.frame.evaluate(() =>
      new MutationObserver((_, observer) => {
        if (!document.querySelector('.working')?.textContent.includes('Reading')) return;
        observer.disconnect();
        document.querySelector<HTMLElement>('.working button')!.click();
      }).observe(document.body, { subtree: true, childList: true }),
    );
    await ui.editor.rightClick('packed.csv.gz');
    await panel.shows(/Cancelled/);
    assert.equal(ui.editor.log().match(/Read file:\S*packed/g)!.length, 1);
    await panel.button('Try again').click();
    await panel.shows(/on 1,200,000 rows/);
  });

  it('stops a long descent, which it shows as it goes', async () => {
    const panel = await fit('slow.csv');
    await panel.button('More').click();
    await panel.type('Tolerance', '1e-300');
    await panel.type('Learning rate', '1e-6');
    await panel.field('Solver').selectOption('gradient-descent');
    await toast(ui.editor, 'Fit Regression: slow.csv').waitFor();
    const curve = () => panel.chart('Cost curve').getAttribute('aria-label');
    const first = await curve();
    await until('the curve to grow', async () => (await curve()) !== first);
    await cancelAndReset(panel);
  });

  it('stops cross-validation', async () => {
    const panel = await fit('folds.csv');
    await panel.button('More').click();
    await panel.tab('Validation');
    await panel.type('Folds', '200');
    await panel.settled();
    await panel.button('Choose λ by cross-validation').click();
    await panel.shows(/Cross-validating fold \d+ of 200/);
    await cancelAndReset(panel);
  });

  it('stops a perceptron', async () => {
    const panel = await fit('epochs.csv');
    await panel.button('More').click();
    await panel.field('Model').selectOption('perceptron');
    await panel.type('Epochs', '1e9');
    await toast(ui.editor, 'Fit Regression: epochs.csv').waitFor();
    await cancelAndReset(panel);
  });

  it('stops a prediction and an evaluation from their notifications, and leaves no file', async () => {
    const panel = await fit('slow.csv');
    const before = readdirSync(ui.folder);
    const cancel = async (text: string, count: number) => {
      await toast(ui.editor, text).getByRole('button', { name: 'Cancel' }).click();
      await until('the log', () => ui.editor.log().match(/slow\.csv: cancelled/g)?.length === count);
    };
    const earlier = ui.editor.log().match(/slow\.csv: cancelled/g)?.length ?? 0;
    await panel.tab('Predict');
    await panel.button('Predict a file…').click();
    await ui.editor.pick('many.csv');
    await answerDialog(ui.editor, ui.path('out.csv'));
    await cancel('Predicting many.csv', earlier + 1);
    assert.deepEqual(readdirSync(ui.folder), before);

    await panel.button('Evaluate on a file…').click();
    await ui.editor.pick('many.csv');
    await cancel('Evaluating on many.csv', earlier + 2);
    await panel.button('Evaluate on a file…').click();
    await ui.editor.pick('folds.csv');
    await panel.shows(/Scored 20,000 of 20,000 rows/);
  });
});
