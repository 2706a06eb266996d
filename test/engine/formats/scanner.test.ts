import assert from 'node:assert/strict';
import fc from 'fast-check';
import Papa from 'papaparse';
import { scanJob } from '../../../src/engine/formats/csv/load';
import { scanRange } from '../../../src/engine/formats/csv/scan';
import { sweep } from '../../../src/engine/formats/csv/sweep';
import { Store } from '../../../src/engine/kernels/store';
import { sourceOfBytes } from '../../../src/engine/platform/source';
import { plainCell } from '../../../src/engine/table/cells';
import { cellsOf } from '../../../src/engine/table/column-cells';
import { readNumber } from '../../../src/engine/table/numbers';
import { Pool } from '../../../src/engine/table/pool';
import { Shard } from '../../../src/engine/table/shard';

const seeded = (numRuns: number) => ({ seed: 20_270_102, numRuns });

async function scanned(text: string, width: number, delimiter = ',', mark: '.' | ',' = '.', chunkBytes?: number) {
  const store = new Store(width);
  const source = sourceOfBytes(Buffer.from(text));
  const report = await scanRange(store, {
    source,
    delimiter,
    conversions: Array(width).fill(mark),
    start: 0,
    end: source.size,
    memory: 2 ** 30,
    chunkBytes,
  });
  assert.equal(report.fault, undefined);
  return store.columns.map((column) => Array.from({ length: store.rows }, (_, row) => plainCell(column.cell(row))));
}

const cell = fc.oneof(
  fc.double({ noNaN: true, noDefaultInfinity: true, min: -1e6, max: 1e6 }).map((x) => x.toFixed(3)),
  fc.integer().map(String),
  fc.string({
    unit: fc.constantFrom('a', 'é', '漢', ' ', ',', ';', '\t', '"', '\n', '\r\n', '1', '.', '-'),
    maxLength: 24,
  }),
);

const tables = fc.integer({ min: 2, max: 6 }).chain((width) =>
  fc.record({
    rows: fc.array(fc.tuple(fc.constant('r'), ...Array.from({ length: width - 1 }, () => cell)), {
      minLength: 1,
      maxLength: 12,
    }),
    delimiter: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    quotes: fc.boolean(),
    closed: fc.boolean(),
  }),
);

function written({ rows, delimiter, newline, quotes, closed }) {
  const text = Papa.unparse(rows, { delimiter, newline, quotes }) + (closed ? newline : '');
  const parsed = Papa.parse<string[]>(text, { delimiter, newline, skipEmptyLines: true }).data;
  return { text, expected: parsed[0].map((_, j) => parsed.map((row) => plain(row[j]))) };
}

/** Padding and the kind of line break are no part of a cell. */
function plain(value) {
  const text = String(value ?? '')
    .trim()
    .replaceAll('\r\n', '\n');
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) || typeof value === 'number' ? Number(text) + 0 : text;
}

describe('the scanner', () => {
  it('agrees with Papa Parse wherever a chunk ends', async () => {
    const property = fc.asyncProperty(tables, async (table) => {
      const { text, expected } = written(table);
      for (const chunkBytes of [16, 32, 48, 80, 4096]) {
        assert.deepEqual(
          (await scanned(text, expected.length, table.delimiter, '.', chunkBytes)).map((cells) => cells.map(plain)),
          expected,
        );
      }
    });
    await fc.assert(property, seeded(150));
  });

  it('agrees with Papa Parse wherever a shard starts, also inside quotes', async () => {
    const property = fc.asyncProperty(tables, fc.integer({ min: 2, max: 12 }), async (table, count) => {
      const { text, expected } = written(table);
      const pool = new Pool();
      pool.shards.push(...Array.from({ length: count - 1 }, () => new Shard()));
      const width = expected.length;
      const dialect = {
        delimiter: table.delimiter,
        width,
        line: 0,
        dataStart: { offset: 0, line: 1 },
        titles: [],
        marks: [],
        bytesPerRow: 1,
      };
      const reports = await sweep(
        pool,
        sourceOfBytes(Buffer.from(text)),
        { dialect: dialect as never, conversions: Array(width).fill('.') },
        scanJob,
        () => ({}),
      );
      for (const [j, cells] of expected.entries()) {
        assert.deepEqual((await cellsOf(pool, j)).map(plain), cells);
      }
      const lines = text.replace(/(\r\n?|\n)$/, '').split(/\r\n?|\n/).length;
      assert.equal(
        reports.reduce((sum, report) => sum + report.lines, 0),
        lines,
      );
    });
    await fc.assert(property, seeded(120));
  });

  it('counts no field after the spaces that end a line', async () => {
    for (const comment of ['# one ', '# 1 ', '# "one"  ', '# one\t'])
      assert.deepEqual(await scanned(`1 2 3 \n${comment}\n4  5\t6\n`, 3, ' '), [
        [1, 4],
        [2, 5],
        [3, 6],
      ]);
  });

  const digits = (most: number) =>
    fc.string({ unit: fc.constantFrom(...'0123456789'.split('')), minLength: 1, maxLength: most, size: 'max' });
  const double = fc.double({ noNaN: true, noDefaultInfinity: true });
  const everyday = fc.tuple(fc.nat(), fc.integer({ min: -12, max: 12 })).map(([n, e]) => Math.sin(n) * 10 ** e);
  const mantissa = fc.bigInt({ min: 2n ** 52n, max: 2n ** 53n });
  const kinds = [
    double.map(String),
    everyday.map(String),
    everyday.map((x) => x.toExponential(18)),
    fc
      .tuple(fc.constantFrom('', '-', '+'), digits(12), digits(22))
      .map(([sign, whole, rest]) => `${sign}${whole}.${rest}`),
    fc.tuple(digits(20), fc.integer({ min: -330, max: 280 })).map(([whole, e]) => `${whole}E${e}`),
    // Exactly halfway between two doubles.
    mantissa.map((n) => `${n}.5`),
    mantissa.map((n) => `${2n * n + 1n}`),
    fc.tuple(fc.constantFrom('', '-'), digits(8), digits(7)).map(([sign, whole, rest]) => `${sign}${whole}.${rest}`),
    fc.constantFrom('-0.00000000000000000', '0.00000000000000000', '-.1234567890123456789', '-0', '7.'),
  ];

  it('reads decimals as Number() does, bit for bit, with either mark', async () => {
    // Neighbours in a column are converted together, so each kind comes both in a run and among the others.
    const texts = [
      ...kinds.flatMap((kind) => fc.sample(kind, seeded(3000))),
      ...fc.sample(fc.oneof(...kinds), seeded(15_000)),
    ];
    for (const mark of ['.', ','] as const) {
      const lines = texts.map((text) => text.replace('.', mark)).map((text) => `${text};"${text}"`);
      for (const cells of await scanned(lines.join('\n'), 2, ';', mark)) {
        cells.forEach((value, i) =>
          assert.equal(typeof value === 'number' ? value : readNumber(value!)![mark], Number(texts[i]), texts[i]),
        );
      }
    }
  });

  it('keeps the 17 digits that pandas writes on the fast path', async () => {
    const [cells] = await scanned(fc.sample(everyday, seeded(5000)).join('\n'), 1);
    assert.deepEqual(
      cells.filter((value) => typeof value !== 'number'),
      [],
    );
  });

  it('takes nothing else for a number', async () => {
    const texts = [
      '-',
      '.',
      '+',
      '-.',
      '1.2.3',
      '1e',
      'e5',
      '1e+',
      '--1',
      '+-1',
      '1-',
      '0x10',
      '1_0',
      '1 2',
      '12345678901234567x',
      '1234567890123456.7.8',
      '1.2345678901234.567',
      '12.34567890-1234567',
    ];
    for (const neighbour of [1.5, 1234.5678901234567]) {
      const cells = texts.flatMap((text) => [text, text, neighbour, neighbour, neighbour, text, neighbour]);
      assert.deepEqual(await scanned(cells.join('\n'), 1), [cells]);
    }
  });
});
