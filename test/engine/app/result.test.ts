import assert from 'node:assert/strict';
import { fit } from '../../../src/engine/app/fit';
import { writeModel } from '../../../src/engine/predict/model-file';
import { checkOptions } from '../../../src/report/check-options';
import type { Changes } from '../../../src/report/options';
import { csv, fitted, noticeOf, TRIAL, withFit, withTable } from '../../support/helpers';

const lostOf = (result) => Object.fromEntries(result.data.columns.map(({ name, lost }) => [name, lost]));

describe('a result', () => {
  it('names the level of a term and its baseline, but not in a product', async () => {
    const { coefficients, baselines } = await fitted(TRIAL, { target: 'yield', features: ['cured', 'grade:dose'] });
    assert.deepEqual(
      coefficients.filter((row) => row.column ?? row.level).map(({ term, column, level }) => [term, column, level]),
      [['cured[yes]', 'cured', 'yes']],
    );
    assert.deepEqual(baselines, [{ column: 'cured', level: 'no' }]);
  });

  it('counts the rows that each column loses as its notices do', async () => {
    const rows = Array.from({ length: 100 }, (_, i) => [
      i < 60 ? `w${i % 3}` : i % 9,
      i === 60 || i === 61 ? -999 : i % 11,
      i === 62 ? 'oops' : i % 13,
      i >= 63 && i < 66 ? '' : `2026-03-${10 + (i % 17)}`,
      i % 5,
      '',
      i === 70 ? 99 : i % 2,
    ]);
    const given = { features: ['text', 'code', 'word', 'day', 'whole'], numeric: ['text'], missing: ['-999'] };
    await withTable(csv('text,code,word,day,whole,unused,y', rows), given, async (table) => {
      const summary = structuredClone(table.summary);
      const { result } = await fit(table, checkOptions(given));
      assert.deepEqual(lostOf(result), { text: 60, code: 2, word: 1, day: 3, whole: 0, unused: undefined, y: 1 });
      assert.match(
        noticeOf(result, 'rows-dropped').message,
        /"text" \(60\), "day" \(3\), "code" \(2\) and "word" \(1\)/,
      );
      assert.equal(result.rows.used, 33);
      assert.deepEqual(table.summary, summary);
    });
  });

  it('is saved as the same bytes each time', async () => {
    const saved = (given: Changes) =>
      withFit(TRIAL, given, ({ predictor, options, result }) =>
        writeModel({ predictor: predictor!, options, report: result }),
      );
    for (const given of [{ target: 'yield' }, { target: 'cured', lambda: 'cv' as const, testFraction: 0.2 }])
      assert.equal(await saved({ threads: 1, logIterations: true, exclude: [], ...given }), await saved(given));
  });
});
