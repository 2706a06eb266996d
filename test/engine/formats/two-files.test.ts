// Each row's target is 3x + 1, so a row that is paired with another's shows in R².
import assert from 'node:assert/strict';
import { range } from '../../../src/engine/algebra/arrays';
import { fit } from '../../../src/engine/app/fit';
import { readTable } from '../../../src/engine/formats/read';
import { checkOptions } from '../../../src/report/check-options';
import { assertClose, column, noticeOf } from '../../support/helpers';

const X = range(40).map((i) => (i * 7) % 41);
const lines = (header: string, rows: unknown[]) => `${[header, ...rows].filter((line, i) => i || line).join('\n')}\n`;
const features = X.map((x, i) => `${x},${i % 3}`);
const targets = X.map((x) => String(3 * x + 1));

async function fitPair(x: string, y: string, threads = 1) {
  const options = checkOptions({ threads });
  const table = await readTable({ name: 'x.csv', text: x }, options, { targetFile: { name: 'y.csv', text: y } });
  return (await fit(table, options).finally(() => table.pool.close())).result;
}

async function assertPaired(x: string, y: string, rows: number) {
  for (const threads of [1, 3]) {
    const result = await fitPair(x, y, threads);
    assertClose([...column(result).slice(0, 2), result.metrics.r2], [1, 3, 1]);
    assert.equal(result.rows.used, rows);
  }
}

describe('a target in a file of its own', () => {
  it('keeps its pairs where each file has a gap on another line', async () => {
    await assertPaired(lines('x,z', features.with(4, ',')), lines('y', targets.with(30, '')), 38);
    await assertPaired(lines('x,z', features.with(4, '').with(5, '')), lines('y', targets), 38);
    await assertPaired(lines('x,z', features), lines('y', targets.with(39, '')), 39);
    await assertPaired(lines('', features.with(20, ',')), `\n${lines('', targets.slice(1))}`, 38);
  });

  it('passes over mere spacing, comments and totals', async () => {
    await assertPaired(lines('x,z', features).replaceAll('\n', '\n\n'), lines('y', targets), 40);
    await assertPaired(lines('x,z', features.toSpliced(9, 0, '# checked')), `${lines('y', targets)}\n\n`, 40);
    await assertPaired(lines('x,z', [...features, 'Total,39']), lines('y', targets), 40);
    await assertPaired(lines('x,z', [...features, 'Total,39']), lines('y', [...targets, '2398']), 40);
  });

  it('asks where an empty line could be either', async () => {
    const spaced = lines('x,z', features.toSpliced(9, 0, ''));
    await assert.rejects(fitPair(spaced, `${lines('y', targets)}\n`), /Line 11 of x\.csv is empty/);
    await assert.rejects(
      fitPair(lines('x,z', features), lines('y', targets.slice(2))),
      /has 40 rows, but y\.csv has 38/,
    );
  });

  it('goes by an id that both files have', async () => {
    const ids = [(i: number) => `${2 * i}`, (i: number) => `k-${i}`, (i: number) => `${10n ** 18n + BigInt(i)}`];
    for (const [k, id] of ids.entries()) {
      const name = ['', 'patient', 'id'][k];
      const x = lines(
        `${name},x,z`,
        features.map((row, i) => `${id(i)},${row}`),
      );
      const rows = targets.map((y, i) => `${id(i)},${y}`).reverse();
      await assertPaired(x, lines(`${name},y`, rows), 40);
      await assertPaired(x, lines(`${name},y`, [...rows.slice(3), `${id(77)},5`]), 37);
      await assert.rejects(
        fitPair(x, lines(`${name},y`, [...rows, rows[0]])),
        /y\.csv has .* twice, on lines 2 and 42/,
      );
    }
  });

  it('takes an index that was reset for no id, and asks where it may have been', async () => {
    const indexed = (header: string, rows: string[], id: (i: number) => number) =>
      lines(
        header,
        rows.map((row, i) => `${id(i)},${row}`),
      );
    const reset = indexed(',y', targets, (i) => i);
    await assertPaired(
      indexed(',x,z', features, (i) => (i < 5 ? i : i + 2)),
      reset,
      40,
    );
    await assertPaired(
      indexed(',x,z', features, (i) => i + 1),
      reset,
      40,
    );
    await assert.rejects(
      fitPair(
        indexed(',x,z', features, (i) => (i * 3) % 40),
        reset,
      ),
      /unclear which rows/,
    );
    const named = (rows: string[]) => rows.map((row, i) => `k${i},${row}`);
    await assertPaired(
      indexed(',id,x,z', named(features), (i) => i),
      indexed(',id,y', named(targets).reverse(), (i) => i),
      40,
    );
  });

  it('knows an id under another name, and a date in another spelling', async () => {
    const [x, y] = [features, targets].map((rows) => rows.map((row, i) => `${100 + 2 * i},${row}`));
    await assertPaired(lines('id,x,z', x), lines('house_id,y', y.reverse()), 40);
    const day = (i: number) => [2026, 1 + Math.floor(i / 20), 1 + (i % 20)];
    const iso = features.map((row, i) => `${day(i).join('-')},${row}`);
    const dotted = targets.map((row, i) => `${day(i).reverse().join('.')},${row}`);
    await assertPaired(lines('day,x,z', iso), lines('day,y', dotted.reverse()), 40);
  });

  it('leads to the line of its own file', async () => {
    const result = await fitPair(
      lines('x,z', features),
      `Results\n\n${lines(
        'id,y',
        targets.with(5, 'oops').map((y, i) => `${i},${y}`),
      )}`,
    );
    const { message, cures } = noticeOf(result, 'stray-text');
    assert.match(message, /^y\.csv: "oops" on line 9/);
    assert.deepEqual([cures[0].line, cures[0].file], [9, 'target']);
  });
});
