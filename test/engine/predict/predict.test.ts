import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { predictRow } from '../../../src/engine/explore/form';
import { withDescriptor, writeWhole } from '../../../src/engine/platform/files';
import { readModel, writeModel } from '../../../src/engine/predict/model-file';
import { predict } from '../../../src/engine/predict/predict';
import { assertClose, fixture, inputOf, R, scratchFolder, withFit } from '../../support/helpers';

const NEW = readFileSync(fixture('trial-new.csv'), 'utf8');
const saved = (name: string) => readModel({ name, path: fixture(`models/${name}.v1.fitmodel.json`) });
const { path, folder } = scratchFolder();

async function predicted(predictor, data: string | Buffer, options = {}) {
  await writeWhole(path('out.csv'), (draft) =>
    withDescriptor(draft, (descriptor) => predict(predictor, inputOf(data), options, { descriptor })),
  );
  const { data: rows, errors } = Papa.parse<Record<string, string>>(readFileSync(path('out.csv'), 'utf8'), {
    header: true,
    skipEmptyLines: true,
  });
  assert.deepEqual(errors, []);
  return (name: string) => rows.map((row) => row[name]);
}

describe('a model saved in format 1', () => {
  it('opens whole, whatever its kind', () => {
    // The migration only adds these, and saving drops the duration.
    const withoutAdded = (key: string, value: unknown) =>
      ['formatVersion', 'reading', 'byValue', 'termSize', 'seconds'].includes(key) ? undefined : value;
    for (const kind of ['linear', 'logistic', 'multinomial', 'perceptron']) {
      assert.deepEqual(
        JSON.parse(writeModel(saved(kind)), withoutAdded),
        JSON.parse(readFileSync(fixture(`models/${kind}.v1.fitmodel.json`), 'utf8'), withoutAdded),
      );
      assert.equal(saved(kind).report.model, kind);
    }
  });

  it("predicts as R's predict.lm and predict.glm do", async () => {
    const line = await predicted(saved('linear').predictor, NEW, { threads: 3 });
    assertClose(
      ['predicted_yield', 'lower_95', 'upper_95'].map((name) => line(name).map(Number)),
      [R.linear.predictions, R.linear.lower, R.linear.upper],
    );
    const odds = await predicted(saved('logistic').predictor, NEW);
    assertClose(odds('probability_yes').map(Number), R.logistic.probabilities, 8);
    assert.deepEqual(
      odds('predicted_cured'),
      R.logistic.probabilities.map((p) => (p >= 0.5 ? 'yes' : 'no')),
    );
  });

  it('gives its own training accuracy again', async () => {
    for (const [kind, target] of [
      ['multinomial', 'grade'],
      ['perceptron', 'cured'],
    ]) {
      const cells = await predicted(saved(kind).predictor, readFileSync(fixture('trial.csv')));
      assertClose(
        cells(target).filter((label, i) => label === cells(`predicted_${target}`)[i]).length / 240,
        saved(kind).report.metrics.accuracy,
      );
    }
  });

  it('is refused clearly when it is damaged or newer', () => {
    const text = writeModel(saved('linear'));
    const open = (changed: string) => () => readModel({ name: 'm.json', text: changed });
    assert.throws(open(text.slice(0, 500)), /damaged: it is not complete JSON/);
    assert.throws(open(text.replace('"formatVersion": 2', '"formatVersion": 3')), /version 3, from a newer/);
    assert.throws(open(text.replace('"centre"', '"center"')), /"predictor.terms.0.centre" is missing/);
    assert.throws(open(text.replace('"variable": 0', '"variable": 9')), /its terms do not fit/);
    assert.throws(open('{"a": 1}'), /no model saved by Fit Regression/);
  });
});

describe('predicting', () => {
  const { predictor } = saved('linear');

  it('matches columns by name, keeps rows in order, and flags those that it cannot score', async () => {
    const cells = await predicted(
      predictor,
      'Age;note;site;mass;dose\n40;"a;\nb";east;7.000,5;2,5\n;;east;7000;2\n40;x;south;7000;2\nold;;east;7000;2\n40;;east\n',
    );
    assert.deepEqual(cells('note'), ['a;\nb', '', 'x', '', '']);
    assert.deepEqual(cells('note (2)'), [
      '',
      'missing age',
      'unseen level of site',
      'not a number in age',
      'missing dose',
    ]);
    const [b, dose, mass, , , age] = R.linear.coefficients.estimate;
    assertClose(Number(cells('predicted_yield')[0].replace(',', '.')), b + 2.5 * dose + 7000.5 * mass + 40 * age);
    await assert.rejects(predicted(predictor, 'dose,mas,site,age\n1,2,east,4\n'), /needs "mass".* Did you mean "mas"/);
  });

  it('keeps formulas text, and negative numbers numbers', async () => {
    const cells = await predicted(
      predictor,
      '=tag,dose,mass,site,age\n=1+1,-2.5,7000,east,40\n" @SUM(A1)",-$3,7000,east,40\n-2+3,1,7000,east,40\n',
    );
    assert.deepEqual(
      [cells("'=tag"), cells('dose')],
      [
        ["'=1+1", "'@SUM(A1)", "'-2+3"],
        ['-2.5', '-$3', '1'],
      ],
    );
  });

  it('streams many chunks on several threads, with a cut inside quotes', async () => {
    const rows = NEW.trim().split('\n');
    const body = Array.from(
      { length: 30_000 },
      (_, i) => `"${i}${'\n.'.repeat(i % 900 ? 20 : 0)}",${i % 1000 < 300 ? ',,,,,,' : rows[1 + (i % 60)]}`,
    );
    const cells = await predicted(predictor, `n,${rows[0]}\n${body.join('\n')}`, { threads: 3 });
    assert.deepEqual(
      cells('n').map((text) => parseInt(text)),
      body.map((_, i) => i),
    );
    assertClose(
      cells('predicted_yield').map(Number),
      body.map((_, i) => (i % 1000 < 300 ? 0 : R.linear.predictions[i % 60])),
    );
  });

  it("reads dates in the new file's own order", () =>
    withFit(
      'day,y\n13/01/2026,13\n14/01/2026,14\n20/01/2026,20\n',
      { features: ['day'] },
      async ({ predictor: own }) => {
        const days = async (data: string) => (await predicted(own!, data))('predicted_y').map(Number);
        assertClose(await days('day,z\n02/01/2026,1\n'), [2]);
        assertClose(await days('day,z\n02/01/2026,1\n01/31/2026,1\n'), [32, 31]);
      },
    ));

  it('answers the form as it answers a file', async () => {
    const typed = NEW.split('\n')[1].split(',').slice(0, 4);
    assertClose(await predictRow(predictor, typed), {
      value: R.linear.predictions[0],
      interval: [R.linear.lower[0], R.linear.upper[0]],
    });
    assert.deepEqual(await predictRow(predictor, ['', '', '', '']), { reason: 'missing dose' });
  });

  it('leaves the old file, and no draft, when it fails half way', async () => {
    await predicted(predictor, NEW);
    const before = readFileSync(path('out.csv'), 'utf8');
    await assert.rejects(
      predicted(predictor, `${NEW}${NEW.slice(NEW.indexOf('\n') + 1).repeat(900)}1,2,3,4,5,6,7,8\n`),
      /Line 54062/,
    );
    assert.deepEqual([readdirSync(folder), readFileSync(path('out.csv'), 'utf8')], [['out.csv'], before]);
  });
});
