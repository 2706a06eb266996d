// An ordinary file must fit. A random or damaged one must end in a result without NaN, or in a message of ours: no hang, trap or fault.
import assert from 'node:assert/strict';
import { closeSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { diagnose } from '../../src/engine/explore/diagnostics';
import { openScratchFile } from '../../src/engine/platform/files';
import { readModel, writeModel } from '../../src/engine/predict/model-file';
import { predict } from '../../src/engine/predict/predict';
import { problemOf } from '../../src/report/problem';
import { fitText } from '../../src/report/text';
import { csv, inputOf, TRIAL, withFit } from '../support/helpers';
import { randomTable } from '../support/random-tables';

const SECONDS = Number(process.env.FUZZ_SECONDS ?? 120);
const SEED = Number(process.env.FUZZ_SEED ?? 1);

const token = fc.constantFrom(
  ...',,,;\t| "\n\n\n\r#.-+e0123456789\0é$%'.split(''),
  '""',
  'NA',
  'Total',
  '1e308',
  '1e-320',
  '2026-01-02',
  '1.234,5',
  'sep=',
  '\ufeff',
);
const damaged = fc
  .array(fc.tuple(fc.nat(900), fc.nat(9), token), { maxLength: 8 })
  .map((edits) =>
    edits.reduce((text, [at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut), TRIAL.slice(0, 900)),
  );
const cell = fc.oneof({ arbitrary: fc.nat(3), weight: 12 }, fc.double({ noNaN: true }), fc.constantFrom('a', 'b', ''));
const tiny = fc
  .integer({ min: 2, max: 5 })
  .chain((width) =>
    fc
      .array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 2, maxLength: 14 })
      .map((rows) => csv('abcde'.slice(0, width).split('').join(), rows)),
  );
const text = fc.oneof(damaged, tiny, fc.string({ unit: token, maxLength: 300, size: 'max' }));
const packed = fc
  .tuple(text, fc.nat(200))
  .map(([each, at]) => gzipSync(each).map((byte, i) => (i === at ? byte ^ 1 : byte)));
const files = fc.oneof({ arbitrary: text, weight: 8 }, fc.uint8Array({ maxLength: 400, size: 'max' }), packed);
const options = fc.record(
  {
    model: fc.constantFrom('linear', 'logistic', 'multinomial', 'perceptron'),
    solver: fc.constantFrom('newton', 'gradient-descent'),
    lambda: fc.constantFrom(1e-9, 2, 'cv'),
    l1Ratio: fc.constantFrom(0.5, 1),
    standardize: fc.boolean(),
    testFraction: fc.constant(0.3),
  },
  { requiredKeys: [] },
);

const useFully = async (fit, data) => {
  JSON.stringify(
    fit.result,
    (key, value) => (assert.ok(typeof value !== 'number' || Number.isFinite(value), `${key} is ${value}`), value),
  );
  fitText(fit.result);
  if (!fit.assessment) return;
  await diagnose(fit);
  const { predictor } = readModel({
    name: 'model',
    text: writeModel({ predictor: fit.predictor!, options: fit.options, report: fit.result }),
  });
  const descriptor = openScratchFile();
  await predict(predictor, inputOf(data), {}, { descriptor }).finally(() => closeSync(descriptor));
};

describe('fuzzing', () => {
  it(`fits every ordinary file for ${SECONDS / 2} seconds, from seed ${SEED}`, async function () {
    this.timeout(1000 * SECONDS + 60_000);
    const end = Date.now() + 500 * SECONDS;
    let files = 0;
    for (; Date.now() < end; files++) {
      const seed = 1e6 * SEED + files;
      const { bytes, reading, options: choose } = randomTable(seed);
      await withFit(bytes, { ...reading, ...choose() }, async (fit) => {
        assert.ok(fit.predictor && fit.result.rows.used > fit.result.rows.read / 2);
        await useFully(fit, bytes);
      }).catch((error) => assert.fail(`Seed ${seed}: ${error.stack}`));
    }
    console.log({ files });
    assert.ok(files > 0);
  });

  it(`finds no fault in ${SECONDS} seconds, from seed ${SEED}`, async function () {
    this.timeout(2000 * SECONDS + 60_000);
    const counts = { fitted: 0, refused: 0 };
    const property = fc.asyncProperty(files, options, async (data, given) => {
      const started = Date.now();
      try {
        await withFit(data, { ...given, maxIterations: 300, folds: 3 } as object, (fit) => useFully(fit, data));
        counts.fitted++;
      } catch (error) {
        if (problemOf(error).kind === 'fault' || /is damaged: /.test(String(error))) throw error;
        counts.refused++;
      }
      assert.ok(Date.now() - started < 20_000, 'It as good as hung');
    });
    await fc.assert(property, {
      seed: SEED,
      numRuns: 1e9,
      interruptAfterTimeLimit: 1000 * SECONDS,
      includeErrorInReport: true,
    });
    console.log(counts);
    assert.ok(counts.fitted > 0 && counts.refused > 0);
  });
});
