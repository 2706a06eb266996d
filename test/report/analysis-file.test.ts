import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { readAnalysisFile, writeAnalysisFile, type ModelEntry } from '../../src/report/analysis-file';
import { checkOptions } from '../../src/report/check-options';
import { optionsSchema } from '../../src/report/options';
import { fixture, ROOT } from '../support/helpers';

const HEAD = '"format": "fit-regression-analysis", "formatVersion": 1';
const read = (text: string) => readAnalysisFile(text, 'a.fit.json');
const withKeys = (keys: string) => `{ ${HEAD},\n"data": "a.csv",\n${keys} }`;
const stored = (name: string) => readFileSync(fixture(`analyses/${name}.v1.fit.json`), 'utf8');

describe('an analysis file', () => {
  it('of format 1 opens, as saved or as written by hand', () => {
    assert.deepEqual(read(stored('nested')), {
      data: '../trial.csv',
      testFile: '../trial-new.csv',
      models: [
        { name: 'dose', target: 'yield', features: ['dose'] },
        { name: 'with mass', target: 'yield', features: ['dose', 'mass'] },
        { name: 'all', target: 'yield', features: ['dose', 'mass', 'site', 'age'], solver: 'newton' },
      ],
    });
    const shared = { target: 'cured', features: ['dose'] };
    assert.deepEqual(read(`\uFEFF${stored('by-hand')}`), {
      data: '../trial.csv',
      models: [
        shared,
        { ...shared, lambda: 0, include: ['site'] },
        { ...shared, name: 'ridge', lambda: 2, include: ['site', 'age'] },
      ],
    });
    assert.deepEqual(read(withKeys('"targetFile": "C:\\\\y.csv"')), {
      data: 'a.csv',
      targetFile: 'C:/y.csv',
      models: [{}],
    });
  });

  it('is written with nothing that goes without saying', () => {
    assert.equal(writeAnalysisFile(read(stored('nested'))), stored('nested').replaceAll('\r', ''));
    const model = checkOptions({ target: 'y', features: [], exclude: [], threads: 2, logIterations: true });
    const { options, models } = JSON.parse(writeAnalysisFile({ data: 'a.csv', models: [model] }));
    assert.deepEqual([options, models], [undefined, [{ target: 'y', features: [] }]]);
  });

  it('keeps every choice through a round trip, whatever the order of the keys', () => {
    const text = fc.oneof(fc.constant('y'), fc.string({ unit: 'binary' }));
    const model = fc.record(
      {
        name: text,
        target: text,
        features: fc.array(text, { maxLength: 2 }),
        exclude: fc.array(text, { minLength: 1, maxLength: 2 }),
        lambda: fc.constantFrom<number | 'cv'>(0, 1e-7, 'cv'),
        standardize: fc.boolean(),
        delimiter: fc.constantFrom('\t', ';'),
        headerLine: fc.nat(1),
        initialBias: fc.double({ min: 1e-300, max: 1e300, noNaN: true }),
      },
      { requiredKeys: [] },
    );
    const meaning = (entry: ModelEntry) => [entry.name, checkOptions(entry)];
    const roundTrip = fc.property(fc.array(model, { minLength: 1, maxLength: 3 }), (models) => {
      const written = writeAnalysisFile({ data: 'a b/é.csv', models });
      assert.deepEqual(read(written).models.map(meaning), models.map(meaning));
      assert.equal(writeAnalysisFile(read(written)), written);
      const reversed = models.map((entry) => Object.fromEntries(Object.entries(entry).reverse()));
      assert.equal(writeAnalysisFile({ models: reversed, data: 'a b/é.csv' }), written);
    });
    fc.assert(roundTrip, { seed: 1, numRuns: 500 });
  });

  it('with a mistake names the file, the place and the way out', () => {
    const mistakes: [string, RegExp][] = [
      ['', /is no analysis file/],
      ['x,y\n1,2\n', /is no analysis file/],
      ['{ "format": "fit-regression-model" }', /is no analysis file/],
      ['{ "format": "fit-regression-analysis" }', /"formatVersion" must be 1/],
      ['{ "format": "fit-regression-analysis", "formatVersion": 2, "new": 1 }', /version 2, from a newer/],
      [`{ ${HEAD} }`, /"data" must be the path/],
      [withKeys('"options": {}\n"models": []'), /line 4: a comma is missing/],
      [withKeys('"data": "b.csv"'), /line 3: "data" is given twice/],
      [withKeys('"testFile": "C:\\data.csv"'), /line 3: .*forward slashes/],
      [withKeys('"testFile": "data\\test.csv"'), /"testFile" .*forward slashes/],
      [withKeys('"testFile": "https://example.invalid/a.csv"'), /"testFile" is a URL/],
      [withKeys('"target": "y"'), /"target". Move it into "options"/],
      [withKeys('"__proto__": {}'), /unknown key, "__proto__"/],
      [withKeys('"options": { "lamda": 1 }'), /"options" has an unknown key, "lamda". Did you mean "lambda"/],
      [withKeys('"options": { "lambda": -1 }'), /"options": "lambda" must be a number from 0 up/],
      [withKeys('"models": []'), /"models" must be a list of one model or more/],
      [withKeys('"models": ["y ~ x"]'), /model 1 must be an object/],
      [withKeys('"models": [{}, { "formula": "y ~ x" }]'), /model 2 .*"formula". Give "target" and "features"/],
      [withKeys('"models": [{ "features": "a,b" }]'), /model 1: "features" must be a list of names/],
      [withKeys('"models": [{ "name": 1 }]'), /"name" must be a text/],
      [withKeys(`"models": ${'['.repeat(1e5)}`), /nested too deeply/],
    ];
    for (const [text, message] of mistakes) {
      assert.throws(() => read(text), { name: 'FitError', kind: 'data', message });
      assert.throws(() => read(text), { message: /^a\.fit\.json/ });
    }
  });

  it('has a schema that describes every option', () => {
    const { properties } = JSON.parse(readFileSync(join(ROOT, 'dist/analysis.schema.json'), 'utf8'));
    for (const name of Object.keys(optionsSchema.shape))
      for (const place of [properties.options, properties.models.items])
        assert.ok(place.properties[name].description, name);
  });
});
