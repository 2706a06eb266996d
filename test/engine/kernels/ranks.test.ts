import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Heap } from '../../../src/engine/kernels/heap';
import { countWins, sorted } from '../../../src/engine/kernels/ranks';

const crowded = fc.integer({ min: -300, max: 300 }).map((n) => 1 + n * 2 ** -45);
const values = fc.oneof(
  ...[fc.double({ noNaN: true }), crowded, fc.nat(3)].map((each) =>
    fc.array(each, { minLength: 1, maxLength: 400, size: 'max' }),
  ),
);

describe('ranking', () => {
  it("sort as JavaScript's own sort does", () => {
    const property = fc.property(values, (list) => {
      assert.deepEqual(sorted(new Heap(), list), Float64Array.from(list).sort());
    });
    fc.assert(property, { seed: 6 });
  });

  it('count the wins that comparing every pair gives', () => {
    const property = fc.property(values, values, (negatives, positives) => {
      const wins = positives
        .flatMap((p) => negatives.map((n) => (p > n ? 1 : p === n ? 0.5 : 0)))
        .reduce((a: number, b) => a + b, 0);
      assert.equal(
        countWins(new Heap(), Float64Array.from(positives).sort(), [Float64Array.from(negatives).sort()]),
        wins,
      );
    });
    fc.assert(property, { seed: 7, numRuns: 40 });
  });
});
