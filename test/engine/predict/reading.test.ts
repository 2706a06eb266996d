// A saved model on files that are spelled otherwise than its own. Each fitted file has y = 2x exactly.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { range } from '../../../src/engine/algebra/arrays';
import { formFields, predictRow } from '../../../src/engine/explore/form';
import { evaluate } from '../../../src/engine/predict/evaluate';
import { readModel, writeModel } from '../../../src/engine/predict/model-file';
import { assertClose, csv, fixture, inputOf, madeUp, predictionsOf, savedPredictor } from '../../support/helpers';

const POINTS = csv(
  'x,y',
  range(12).map((i) => [i + 0.25, 2 * i + 0.5]),
);
const COMMAS = POINTS.replaceAll(',', ';').replaceAll('.', ',');

describe('a model remembers how its file was read', () => {
  it('and settles an ambiguous decimal mark, while clear evidence wins', async () => {
    const [points, commas] = [await savedPredictor(POINTS), await savedPredictor(COMMAS)];
    const cases = [
      [commas, 'n,x\na,"2,500"\n', [5]],
      [commas, 'n;x\na;2.500\n', [5000]],
      [commas, 'x\n2,500\n', [5]],
      [commas, 'n;x\na;2.500\nb;1.5\n', [5, 3]],
      [commas, 'n,x\na,4.125\n', [8.25]],
      [points, 'n,x\na,"2,500"\n', [5000]],
      [commas, 'n\tx\na\t2,500\n', [5]],
      [points, 'n;x\na;2.500\n', [5]],
      [points, 'n;x\n1,5;2,500\n', [5]],
    ] as const;
    for (const [predictor, data, expected] of cases)
      assertClose(await predictionsOf(predictor, data), [...expected], 9, 0, data);
    // Under another separator, the model's mark would make these a thousand times what they look like.
    await assert.rejects(predictionsOf(points, 'n;x\na;2,500\n'), /ambiguous/);
    await assert.rejects(predictionsOf(commas, 'n\tx\na\t2.500\n'), /ambiguous/);
    const { notices } = await evaluate(commas, inputOf('x;y\n2.500;5000\n1;2\n'), {});
    assert.match(notices[0].message, /"2.500" on line 2 counts as a thousands separator/);
    const wholeNumbers = await savedPredictor('x,y\n1,2\n2,4\n4,8\n');
    await assert.rejects(predictionsOf(wholeNumbers, 'n;x\na;2,500\n'), /ambiguous/);
    assertClose(await predictionsOf(wholeNumbers, 'n;x\na;2,500\n', { decimal: ',' }), [5]);
  });

  it('in the form too, whose examples it reads back', async () => {
    const predictor = await savedPredictor(COMMAS, { missing: ['-999'] });
    const [{ example }] = formFields(predictor);
    assert.equal(example, '5,75');
    for (const [typed, value] of [
      [example, 11.5],
      ['2,500', 5],
      ['2.5', 5],
      ['2.500', 5000],
    ] as const)
      assertClose(await predictRow(predictor, [typed]), { value });
    assert.match(JSON.stringify(await predictRow(predictor, ['2.500'])), /counts as 2500/);
    assert.deepEqual(await predictRow(predictor, ['-999,0']), { reason: 'missing x' });
  });

  it('with its separator, encoding and codes for missing', async () => {
    const colons = POINTS.replaceAll(',', ':');
    const predictor = await savedPredictor(colons, { delimiter: ':', missing: ['-999'] });
    assertClose((await evaluate(predictor, inputOf(colons), {})).metrics.r2, 1);
    assert.deepEqual(await predictionsOf(predictor, 'n,x\na,-999.0\nb,-1\n', { missing: ['-1'] }), [null, null]);

    const towns = (letter: string) =>
      csv(
        'town,y',
        range(8).map((i) => (i % 2 ? [`Gda${letter}sk`, 1] : ['Lodz', 3])),
      );
    const polish = await savedPredictor(Buffer.from(towns('\xf1'), 'latin1'), {
      encoding: 'windows-1250',
      model: 'linear',
    });
    for (const data of [
      Buffer.from(towns('\xf1'), 'latin1'),
      towns('ń'),
      Buffer.from(`\ufeff${towns('ń')}`, 'utf16le'),
    ])
      assertClose((await predictionsOf(polish, data)).slice(0, 2), [3, 1]);
    const wide = await savedPredictor(Buffer.from(POINTS, 'utf16le'), { encoding: 'utf-16le' });
    for (const data of [Buffer.from('n,x\na,2\n', 'utf16le'), Buffer.from('n,x\né,2\n', 'latin1')])
      assertClose(await predictionsOf(wide, data), [4]);
  });

  it('and finds the header by its column names', async () => {
    const years = await savedPredictor('2019,2024\n1,2\n2,4\n5,10\n', { headerLine: 1 });
    assertClose(await predictionsOf(years, '7,2019\n1,3\n1,4\n'), [6, 8]);
    const predictor = await savedPredictor(POINTS);
    assertClose(await predictionsOf(predictor, 'who,what\nname,x\na,1\nb,2\n'), [2, 4]);
    const headless = await savedPredictor('0,1,2,0\n1,5,3,2\n2,4,9,4\n3,1,1,6\n7,2,2,14\n', { headerLine: 0 });
    assertClose(await predictionsOf(headless, '0,1,2\n4,7,7\n'), [0, 8], 9, 1e-9);
  });

  it('in a file of format 2', async () => {
    const text = readFileSync(fixture('models/commas.v2.fitmodel.json'), 'utf8');
    const model = readModel({ name: 'commas', text });
    assert.deepEqual(JSON.parse(writeModel(model)), JSON.parse(text.replace(/"seconds": [\d.]+/, '"seconds": 0')));
    // It was fitted on y = 2x + 10 for version 3.10, with -999 as missing.
    const predictions = await predictionsOf(model.predictor, 'version,x\n3.1,"2,500"\n3.10,1\n3.100,1\n3.1,-999\n');
    assertClose(predictions.slice(0, 2), [5, 12]);
    assert.deepEqual(predictions.slice(2), [null, null]);
  });
});

describe('predicting and evaluating', () => {
  it('flag any number of unseen levels', async () => {
    const predictor = await savedPredictor('k,y\na,1\nb,3\na,1\nb,3\n', { model: 'linear' });
    const strange = csv('k,y', [...range(70_000).map((i) => [`k${i}`, 1]), ['b', 3], ['a', 1]]);
    assertClose(
      (await predictionsOf(predictor, strange)).filter((each) => each !== null),
      [3, 1],
    );
    assert.equal((await evaluate(predictor, inputOf(strange), {})).rows.used, 2);
  });

  it('need no column that has no weight', async () => {
    const data = csv(
      'x,copy,noise,y',
      range(30).map((i) => [i, 2 * i, (i * 7) % 5, 2 * i]),
    );
    const aliased = await savedPredictor(data, { features: ['x', 'copy'] });
    assertClose(await predictionsOf(aliased, 'x\n4\n'), [8]);
    // A lasso passes through the means.
    for (const lambda of [30, 1e6]) {
      const lasso = await savedPredictor(data, { features: ['x', 'noise'], lambda, l1Ratio: 1 });
      assertClose(await predictionsOf(lasso, 'x\n14.5\n'), [29]);
      assertClose(
        await predictRow(
          lasso,
          formFields(lasso).map(({ example }) => example),
        ),
        { value: 29 },
      );
      assert.equal((await evaluate(lasso, inputOf('x,y\n1,2\n2,5\n'), {})).rows.used, 2);
    }
  });

  it('count no unseen class as one of the rest', async () => {
    const data = madeUp(90, 1, 3);
    const predictor = await savedPredictor(data, { positive: 'c1' });
    assert.deepEqual((await evaluate(predictor, inputOf(`${data}1,void\n`), {})).rows, { read: 91, used: 90 });
  });

  it('take no number for a date, nor a first row of dates for units', async () => {
    const predictor = await savedPredictor('day,y\n2026-01-01,1\n2026-01-02,2\n2026-01-04,4\n', { features: ['day'] });
    const predictions = await predictionsOf(predictor, 'day,note\n2026-01-09,x\n20260113,a\n45670,b\n');
    assertClose(predictions[0], 9);
    assert.deepEqual(predictions.slice(1), [null, null]);
  });
});
