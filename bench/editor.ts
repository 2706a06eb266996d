// Times in a real VS Code, from the user's action to the frame that shows its result.
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from '../scripts/editor/driver';
import { runInHost } from '../scripts/editor/host';
import { PanelDriver } from '../scripts/editor/panel';
import { until } from '../scripts/editor/server';
import { tableFile } from './data';

const median = (values: number[]): string => `${values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(0)} ms`;

/** By the page's own clock and the log's, because asking the page over and over would slow it. */
async function timeToDraw(editor: Editor, file: string): Promise<number> {
  const drawn = (): RegExpExecArray[] => [...editor.log().matchAll(/^(\S+ \S+) .*: drawn after/gm)];
  const before = drawn().length;
  const item = await editor.menuItem(file, 'Fit Regression');
  await editor.page.evaluate(
    "addEventListener('mouseup', () => (window.clicked = Date.now()), { capture: true, once: true })",
  );
  await item.click();
  await sleep(2500);
  const [, time] = await until('the panel', () => drawn().at(before));
  return new Date(time).getTime() - (await editor.page.evaluate<number>('window.clicked'));
}

/** `action` is script for the page. The time ends with the frame after the run's end, which may look as the last did. */
function timeToSettle({ frame }: PanelDriver, action: string): Promise<number> {
  return frame.evaluate(`new Promise((resolve, reject) => {
    const started = performance.now();
    setTimeout(() => reject(new Error('The panel did not settle.')), 30000);
    addEventListener('message', function listen({ data }) {
      if (data.a?.[0]?.busy !== null) return;
      removeEventListener('message', listen);
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    });
    ${action}
  })`);
}

async function timeToRedraw(panel: PanelDriver, label: string): Promise<string> {
  const times: number[] = [];
  for (const power of [-1.3, -0.9, -1.6, -1.1, -1.4, -1.2, -1.5]) {
    await sleep(700);
    const slider = `document.querySelector('[aria-label="${label} slider"]')`;
    times.push(await timeToSettle(panel, `${slider}.value = ${power}; ${slider}.dispatchEvent(new Event('input'));`));
  }
  return median(times);
}

async function timeToCancel(panel: PanelDriver): Promise<string> {
  await panel.type('Learning rate', '1e-4');
  await panel.settled();
  await panel.field('Solver').selectOption('gradient-descent');
  await sleep(1000);
  return median([await timeToSettle(panel, "document.querySelector('.working button').click();")]);
}

export async function editorSection(folder: string): Promise<void> {
  const file = (rows: number, classes: number): string => tableFile(folder, { rows, numbers: 20, classes });
  const files = Object.fromEntries(
    [1000, 10_000, 1_000_000].flatMap((rows) =>
      [0, 2].map((classes) => [`${rows} × 20 ${classes ? 'logistic' : 'linear'}`, file(rows, classes)]),
    ),
  );
  const editor = await Editor.start({ vsix: 'fit-regression.vsix' });
  try {
    await editor.open(folder);
    await sleep(8000);
    console.log(
      `| right-click to drawn, the first in a window | ${await timeToDraw(editor, basename(file(1000, 0)))} ms |`,
    );
    for (const [title, path] of Object.entries(files)) {
      const times: number[] = [];
      for (let turn = 0; turn < 3; turn++) {
        await editor.palette('View: Close All Editors');
        await sleep(500);
        times.push(await timeToDraw(editor, basename(path)));
      }
      console.log(`| right-click to drawn, ${title} | ${median(times)} |`);
      if (title.startsWith('1000 ')) continue;
      const panel = await PanelDriver.find(editor, basename(path));
      console.log(
        `| a new rate; a new λ, ${title} | ${await timeToRedraw(panel, 'Learning rate')}; ${await timeToRedraw(panel, 'Penalty λ')} |`,
      );
      if (path === file(1_000_000, 2)) console.log(`| Cancel, ${title} | ${await timeToCancel(panel)} |`);
    }
  } finally {
    await editor.stop();
  }
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts', '--tests']);
  const watched = {
    'the first fit': file(1000, 0),
    '1000000 × 20 logistic': file(1_000_000, 2),
    '100000 × 200': tableFile(folder, { rows: 100_000, numbers: 200 }),
  };
  console.log(await runInHost('bench-host', { BENCH_FILES: JSON.stringify(watched) }));
}
