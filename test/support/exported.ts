import assert from 'node:assert/strict';
import { predictRow } from '../../src/engine/explore/form';
import { assertClose } from './helpers';
import { ODD_RECORDS } from './odd-names';

/** The oracle for exported functions is the engine, which other tests hold to R. */
export async function assertSamePredictions(predictor, answers: unknown[]) {
  assert.equal(answers.length, ODD_RECORDS.length);
  for (const [i, record] of ODD_RECORDS.entries()) {
    const ours = await predictRow(
      predictor,
      predictor.variables.map(({ name }) => String(record[name])),
    );
    assert.ok('value' in ours);
    if (typeof ours.value === 'number') {
      assertClose(answers[i], ours.value, 11);
      continue;
    }
    const { label, probabilities } = answers[i] as { label: string; probabilities?: number[] };
    assert.equal(label, ours.value);
    if (ours.probabilities.length)
      assertClose(
        probabilities,
        ours.probabilities.map(({ value }) => value),
        10,
      );
  }
}
