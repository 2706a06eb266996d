// Which rows, levels and terms reach the solver.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { range } from '../../../src/engine/algebra/arrays';
import { exactDecimal } from '../../../src/engine/table/numbers';
import { assertClose, codes, column, csv, fitted, fixture, madeUp, noticeOf, TRIAL } from '../../support/helpers';

describe('a product', () => {
  // The oracle is R's lm, by fixtures/products.R.
  it('is coded as R codes it, with its main effects or without', async () => {
    for (const [features, expected] of Object.entries<any>(
      JSON.parse(readFileSync(fixture('products.json'), 'utf8')),
    )) {
      const result = await fitted(TRIAL, { target: 'yield', features: features.split(',') });
      const rank = column(result).filter((estimate) => estimate !== null).length;
      assertClose({ columns: result.coefficients.length, rank, r2: result.metrics.r2 }, expected, 11, 0, features);
    }
  });
});

describe('levels', () => {
  // Each label has its own value of y, so any merging shows in R².
  const levelsOf = async (labels: string[], given = {}, filler = 0) => {
    const late = range(filler).map(() => [labels[0], 0]);
    const rows = range(4 * labels.length).map((i) => [labels[i % labels.length], (i % labels.length) ** 2]);
    const result = await fitted(csv('k,y', [...late, ...rows]), { model: 'linear', ...given });
    return { terms: column(result, 'term').slice(1), r2: result.metrics.r2 };
  };

  it('are texts among words, also where the head of the file shows only numbers', async () => {
    const expected = ['k[01]', 'k[1]', 'k[1e0]', 'k[3.1]', 'k[3.10]', 'k[a]', 'k[b]'];
    const labels = ['0', '3.1', '3.10', '01', '1', '1e0', 'a', 'b'];
    assert.deepEqual((await levelsOf(labels)).terms, expected);
    const rows = range(9000).map((i) => [i < 2000 ? labels[i % 6] : labels[6 + (i % 2)], i % 7]);
    assert.deepEqual(column(await fitted(csv('k,y', rows), { threads: 3 }), 'term').slice(1), expected);
  });

  it('are exact values among numbers, however long', async () => {
    for (const stem of [
      '900719925474099',
      '223456789012345678',
      '1234567890123456789012345',
      '0.1234567890123456789012',
    ]) {
      const labels = [3, 4, 5].map((digit) => `${stem}${digit}`);
      const { terms, r2 } = await levelsOf(labels, { categorical: ['k'] });
      assert.deepEqual(terms, [`k[${labels[1]}]`, `k[${labels[2]}]`]);
      assertClose(r2, 1);
    }
    const late = await levelsOf(['7', '2234567890123456781', '2234567890123456782'], { categorical: ['k'] }, 3000);
    assert.equal(late.terms.length, 2);
    assert.deepEqual((await levelsOf(['1', '01', '1.0', '2', '2e0'], { categorical: ['k'] })).terms, ['k[2]']);
  });

  // The oracle is BigInt.
  it('have one spelling for each decimal value', () => {
    const property = fc.property(fc.bigInt({ min: 1n, max: 10n ** 30n }), fc.nat(5), (value, zeros) => {
      const spellings = [`00${value}`, `${value}.000`, `${value}${'0'.repeat(zeros)}e-${zeros}`];
      assert.equal(new Set(spellings.map((text) => exactDecimal(text, '.'))).size, 1);
      assert.notEqual(exactDecimal(`${value}`, '.'), exactDecimal(`${value + 1n}`, '.'));
    });
    fc.assert(property, { seed: 12 });
  });

  it('leave long ids out as ids', async () => {
    const rows = range(30).map((i) => [10n ** 18n + BigInt(i), i % 7, i % 5]);
    assert.deepEqual((await fitted(csv('id,x,y', rows))).features, ['x']);
  });
});

describe('dates', () => {
  // y is the day of January, so the slope is 1.
  const days = (odd: string, write = (day: number) => `2026-01-${day}`) =>
    csv('day,y', [...range(10).map((i) => [write(13 + i), 13 + i]), [odd, 500]]);

  it('take no number for a date, and numbers take no date', async () => {
    for (const odd of ['2025', '45670', '20260113', '1.5']) {
      const result = await fitted(days(odd), { features: ['day'] });
      assertClose(column(result)[1], 1);
      assert.match(noticeOf(result, 'stray-text').message, new RegExp(`"${odd}" on line 12.* is not a date`));
    }
    const numbers = await fitted(days('2026-01-02', String));
    assert.match(noticeOf(numbers, 'stray-text').message, /"2026-01-02" on line 12.* is not a number/);
  });

  it('in two orders are refused, until one is chosen', async () => {
    const mixed = days('01/25/2026', (day) => `${day}/01/2026`);
    await assert.rejects(
      fitted(mixed, { features: ['day'] }),
      /line 2 has the day first, and "01\/25\/2026" on line 12/,
    );
    const result = await fitted(mixed, { features: ['day'], dateOrder: 'day-first' });
    assertClose(column(result)[1], 1);
    assert.match(noticeOf(result, 'stray-text').message, /line 12.* not a day-first date/);
    assert.match(noticeOf(result, 'rows-dropped').message, /1 of 11 rows .* "day" \(1\)/);
  });

  it('heed a date that is named as missing', async () => {
    assertClose(column(await fitted(days('1900-01-01'), { features: ['day'], missing: ['1900-01-01'] }))[1], 1);
  });
});

describe('a target of two numbers', () => {
  const clean = madeUp(200, 2, 2).replaceAll(',c', ',');

  it('stays logistic beside one far value, which is left out', async () => {
    for (const stray of ['99', '-9', '1e6']) {
      const result = await fitted(`${clean}1,2,${stray}\n`, { threads: 2 });
      assertClose(column(result), column(await fitted(clean)));
      assert.match(
        noticeOf(result, 'stray-class').message,
        /is 0 or 1, but for ".*" on line 202. That row is left out/,
      );
      assert.equal(result.rows.used, 200);
    }
    assert.equal((await fitted(`${clean}1,2,99\n`, { model: 'linear' })).rows.used, 201);
  });

  it('and beside one far code in several rows', async () => {
    assertClose(column(await fitted(clean + '1,2,99\n'.repeat(12))), column(await fitted(clean)));
  });

  it('says why it is linear beside near values', async () => {
    assert.ok(noticeOf(await fitted(clean + '1,2,99\n1,2,-1\n'.repeat(4)), 'stray-class'));
    const result = await fitted(`${clean}1,2,2\n`);
    assert.deepEqual([result.model, result.rows.used], ['linear', 201]);
    assert.match(noticeOf(result, 'stray-class').message, /"2" on line 202/);
  });
});

describe('classes', () => {
  it('are limited whether or not a positive one is named, unless it is set against the rest', async () => {
    const many = csv(
      'x,y',
      range(900).map((i) => [i % 11, `c${i % 150}`]),
    );
    await assert.rejects(fitted(many, { model: 'multinomial', positive: 'c1' }), /more than 100 different values/);
    assert.deepEqual((await fitted(many, { positive: 'c1' })).classes, ['not c1', 'c1']);
  });
});

describe('a last row', () => {
  const fees = [3, 1, 4, 1, 5, 2, 6];
  const ending = (last: string, label = (i: number) => 'ab'[i % 2]) =>
    `${csv(
      'depot,fee',
      fees.map((fee, i) => [label(i), fee]),
    )}${last}\n`;

  it('is no total because one column happens to add up', async () => {
    assert.equal((await fitted(ending('b,22'))).rows.used, 8);
    assert.equal(
      (
        await fitted(
          ending('z,22', (i) => 'tuvwxyq'[i]),
          { features: ['depot'] },
        )
      ).rows.read,
      8,
    );
    const flags = csv('site,x,y', [...fees.map((fee, i) => ['ab'[i % 2], fee, i % 3]), ['a', 22, 0]]);
    assert.equal((await fitted(flags)).rows.used, 8);
  });

  it('can be put back where it was taken for one', async () => {
    const result = await fitted(ending('Total,22'));
    const { change } = noticeOf(result, 'totals-row').cures.at(-1);
    const kept = await fitted(ending('Total,22'), change);
    assert.deepEqual([result.rows.used, kept.rows.used, codes(kept).includes('totals-row')], [7, 8, false]);
  });
});
