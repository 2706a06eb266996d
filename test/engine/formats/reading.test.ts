// The oracle is the clean file: every other form of it must give the same fit.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { readTable } from '../../../src/engine/formats/read';
import { cellsOf } from '../../../src/engine/table/column-cells';
import { readNumber } from '../../../src/engine/table/numbers';
import { getColumn, namesOf } from '../../../src/engine/table/table';
import { assertClose, codes, column, csv, fitted, inputOf, random, withTable } from '../../support/helpers';

const { uniform } = random(3);
const towns = ['Åby', 'Côte', 'Öde €'];
const ROWS = Array.from({ length: 30 }, (_, i) => {
  const area = 500 + 3000 * uniform();
  return [area.toFixed(2), String(1 + (i % 5)), towns[i % 3], (40 * area - 60_000 + 9000 * uniform()).toFixed(2)];
});
const HEADER = ['area', 'rooms', 'town', 'price'];
const table = (rows = ROWS, header = HEADER, separator = ',') =>
  `${[header, ...rows].map((row) => row.join(separator)).join('\n')}\n`;
const CLEAN = table();
const numbers = (write: (text: string) => string, separator = ',') =>
  table(
    ROWS.map(([a, b, c, d]) => [write(a), b, c, write(d)]),
    HEADER,
    separator,
  );
const grouped = (text: string, by: string) => text.replace(/\B(?=(\d{3})+[.,])/g, by);
const windows1252 = (text: string) => Buffer.from(text.replaceAll('€', '\x80'), 'latin1');
const sum = (j: number) => ROWS.reduce((total, row) => total + Number(row[j]), 0).toFixed(2);

const FORMS = {
  'CRLF and a BOM': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
  'CR alone': CLEAN.replaceAll('\n', '\r'),
  'no last line break': CLEAN.trimEnd(),
  tabs: table(ROWS, HEADER, '\t'),
  bars: table(ROWS, HEADER, ' | '),
  'runs of spaces': table(
    ROWS.map(([a, b, c, d]) => [`  ${a}`, b, `"${c}"`, `${d} `]),
    HEADER,
    '   ',
  ),
  'a sep line': `sep=;\n${table(ROWS, HEADER, ';')}`,
  'decimal commas': numbers((text) => text.replace('.', ','), ';'),
  'quoted decimal commas': numbers((text) => `"${text.replace('.', ',')}"`),
  'points between thousands': numbers((text) => grouped(text.replace('.', ','), '.'), ';'),
  'no-break spaces between thousands': numbers((text) => grouped(text.replace('.', ','), '\u00a0'), ';'),
  'dollars in accounting style': numbers(
    (text) => `"${text.startsWith('-') ? `($${grouped(text.slice(1), ',')})` : `$${grouped(text, ',')}`}"`,
  ),
  'percent signs': numbers((text) => `${text} %`),
  'true minus signs': numbers((text) => text.replace('-', '−')),
  'full-width digits': numbers((text) => text.replaceAll('1', '１')),
  exponents: numbers((text) => Number(text).toExponential().toUpperCase()),
  'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'big-endian UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16(),
  'Windows-1252': windows1252(CLEAN),
  gzip: gzipSync(CLEAN),
  'decomposed accents': CLEAN.normalize('NFD'),
  'a title and empty rows': `Sales, by town,,\nYear,2026,,\n,,,\n\n${CLEAN}\n,,,\n`,
  'a long preamble': `${Array.from({ length: 60 }, (_, i) => `setting ${i}:,${i}`).join('\n')}\n${CLEAN}`,
  comments: `# made "today, at 5\n#\n${CLEAN.replace(/\n(?=\d)/, '\n# checked, twice\n')}`,
  'a commented header': `# ${CLEAN}`,
  'a row of units': table([['m²', 'count', '', 'EUR'], ...ROWS]),
  'a separator after each row': CLEAN.replaceAll('\n', ',\n'),
  'a separator after each row but the header': table(ROWS.map((row) => [...row, ''])),
  "R's row names": table(ROWS.map((row, i) => [`"${i + 1}"`, ...row])),
  "pandas' index": table(
    ROWS.map((row, i) => [String(i), ...row]),
    ['', ...HEADER],
  ),
  'an id, a date, a note and a constant': table(
    ROWS.map((row, i) => [String(900 - 7 * i), `2026-03-${i + 1}`, `"note ${i},\nseen"`, '5', ...row]),
    ['CustomerID', 'day', 'note', 'gain', ...HEADER],
  ),
  'notes in the last columns': table(
    ROWS.map((row, i) => [...row, `seen ${i} times`, i % 9 ? '' : 'check']),
    [...HEADER, 'note', 'todo'],
  ),
  'labelled totals and a footer': `${CLEAN}${sum(0)},${sum(1)},Total,${sum(3)}\nSource: made up\n`,
  'bare totals': `${CLEAN}${sum(0)},${sum(1)},Åby,${sum(3)}\n`,
  'rows with gaps': `${CLEAN}NA,1,Åby,5\n1,#DIV/0!,Åby,5\n1,2,,5\n1,2,Åby,inf\n1,-,Åby,5\n1,2\n`,
};

describe('reading a file', () => {
  for (const [name, form] of Object.entries(FORMS)) {
    it(`gives the same fit with ${name}`, async () => {
      const [clean, result] = [await fitted(CLEAN), await fitted(form)];
      assert.deepEqual(column(result, 'term'), ['(Intercept)', 'area', 'rooms', 'town[Åby]', 'town[Öde €]']);
      assert.equal(result.rows.used, 30);
      assertClose(column(result), column(clean), 12);
    });
  }

  const headers = (text: string, given = {}) => withTable(text, given, (read) => [namesOf(read), read.rows]);

  it('tells a header from data', async () => {
    assert.deepEqual(await headers('1,2\n3,5\n4,4\n'), [['x1', 'x2'], 3]);
    assert.deepEqual(await headers('a,1.5\nb,2.5\na,4\n'), [['x1', 'x2'], 3]);
    assert.deepEqual(await headers('1,5;2,5\n3,5;1\n4,25;4\n'), [['x1', 'x2'], 3]);
    assert.deepEqual(await headers('0,1,2\n3.5,5,1\n4,4,2\n'), [['0', '1', '2'], 2]);
    assert.deepEqual(await headers('name,2019,2020,2021\na,5,1,3\nb,4,2,7\n'), [['name', '2019', '2020', '2021'], 2]);
    assert.deepEqual(await headers('hours\n1,5\n2\n3,25\n'), [['hours'], 3]);
    assert.deepEqual(await headers('a,a,b\n1,2,3\n'), [['a', 'a (2)', 'b'], 1]);
    assert.deepEqual(await headers('a,b\n,\n,2\n3,4\n5,6\n'), [['a', 'b'], 3]);
    assert.deepEqual(await headers('1,2\n3,5\n4,4\n', { headerLine: 1 }), [['1', '2'], 2]);
  });

  it('keeps rows that only look like comments or totals', async () => {
    assert.equal((await fitted('tag,x,y\n#a,1,2\n#b,2,5\n#a,3,5\n#b,4,9\n#a,6,7\n')).rows.used, 5);
    const rated = ROWS.map(([a, , , d], i) => [i % 29 ? 'Good' : 'Average', a, d]);
    assert.equal((await fitted(csv('rating,x,y', rated))).rows.used, 30);
    assert.equal((await fitted('x,y\n1,2\n2,4\n3,6\n')).rows.used, 3);
    assert.equal(
      (
        await fitted(
          csv(
            'kind,x,y',
            ROWS.map(([a, , , d], i) => [i % 2 ? 'Total' : 'Partial', a, d]),
          ),
        )
      ).rows.used,
      30,
    );
  });

  describe('beyond its head', () => {
    const long = (rows: (i: number) => string, last: string) =>
      `a;b;y\n${Array.from({ length: 9000 }, (_, i) => rows(i)).join('\n')}\n${last}\n`;
    const firstAndLast = (data, name: string) =>
      withTable(data, { threads: 2 }, async (read) => {
        const { index, mark = '.' } = getColumn(read, name);
        const cells = await cellsOf(read.pool, index);
        return [cells[0], cells.at(-1)].map((cell) => (typeof cell === 'string' ? readNumber(cell)![mark] : cell));
      });

    it('learns that a point was a thousands separator', async () => {
      assert.deepEqual(
        await firstAndLast(
          long((i) => `1.234;${i % 7};${i % 5}`, '1.234,5;1;1'),
          'a',
        ),
        [1234, 1234.5],
      );
      assert.deepEqual(
        await firstAndLast(long((i) => `1.234;${i % 7};${i % 5}`, '2.000;0,5;1').replaceAll(';', '\t'), 'a'),
        [1234, 2000],
      );
    });

    it('learns the encoding', async () => {
      assert.deepEqual(
        await firstAndLast(windows1252(long((i) => `${i + 1};a long enough text;2`, '5 €;é;1')), 'a'),
        [1, 5],
      );
    });

    it('finds a stray word, and its line', async () => {
      const result = await fitted(
        long((i) => `${i};${i % 7};${i % 5}`, 'about 9;1;1'),
        { threads: 5 },
      );
      assert.match(result.notices[0].message, /"about 9" on line 9002, in column "a"/);
      assert.equal(result.rows.used, 9000);
    });
  });

  it('asks where a cell is ambiguous', async () => {
    const prices = 'x;y\n1,234;1\n2,500;3\n3,750;4\n';
    await assert.rejects(fitted(prices), /"1,234" on line 2, in column "x", is ambiguous/);
    assertClose(
      column(await fitted(prices, { decimal: ',' }))[1],
      1000 * column(await fitted(prices, { decimal: '.' }))[1],
    );

    const dates = 'day,y\n01/02/2026,1\n02/02/2026,3\n03/02/2026,5\n';
    await assert.rejects(fitted(dates, { features: ['day'] }), /"01\/02\/2026" on line 2.* day or the month/);
    assertClose(column(await fitted(dates, { features: ['day'], dateOrder: 'day-first' }))[1], 2);
    assertClose(column(await fitted(`${dates}13/02/2026,25\n`, { features: ['day'] }))[1], 2);
  });

  it('knows levels from gaps', async () => {
    const levels = async (...labels: string[]) =>
      column(
        await fitted(
          csv(
            'k,y',
            ROWS.map((row, i) => [labels[i % 3], row[3]]),
          ),
        ),
        'term',
      ).slice(1);
    assert.deepEqual(await levels('DE', 'NA', 'ZA'), ['k[NA]', 'k[ZA]']);
    assert.deepEqual(await levels('red', 'NA', 'blue'), ['k[red]']);
    assert.deepEqual(await levels('None', '__proto__', 'Gas'), ['k[None]', 'k[__proto__]']);
    assert.deepEqual(await levels('\ufb01', '😀', 'a'), ['k[\ufb01]', 'k[😀]']);
    assert.ok(codes(await fitted(CLEAN.replace('Åby', 'åby.'))).includes('similar-levels'));
    assert.equal(
      (await fitted(`${CLEAN}-999,1,Åby,5\n1,2,unknown,5\n`, { missing: ['-999', 'unknown'] })).rows.used,
      30,
    );
  });

  it('refuses with the cause and the line', async () => {
    const refusals: [string | Buffer, RegExp][] = [
      ['', /empty/],
      ['a,b\n', /no rows/],
      ['a,b\n1,2\n"x\ny",3\n\n4,5,6\n7,8\n', /Line 6 .* column 3/],
      ['a,b\n1,2\n3,"4\n5,6\n', /quote that opens on line 3, in column "b"/],
      ['a,b\n1,"x\n2,"y"\n3,"z"\n', /quote that opens on line 2/],
      ['a,b\n1,yes\n2,yes\n', /"b" is "yes" in every/],
      ['a\n1\n2\n3\n', /only one column/],
      ['a,b\n1e200,1\n-1e300,2\n3e307,4\n', /too extreme/],
      ['PK\x03\x04....', /workbook/],
      [Buffer.from('a,b\n1,2\n', 'utf16le'), /binary file, or UTF-16/],
      [gzipSync(CLEAN).subarray(0, 99), /cut short/],
      [Buffer.concat(Array(2000).fill(gzipSync(Buffer.alloc(2 ** 23, '1,2\n')))), /would pass 4 GB/],
    ];
    for (const [data, message] of refusals) await assert.rejects(fitted(data), message);
    await assert.rejects(fitted(CLEAN, { target: 'prize' }), /Did you mean "price"/);
  });

  it('refuses what is past a limit', async () => {
    const row = (count: number, cell: (j: number) => unknown) => Array.from({ length: count }, (_, j) => cell(j));
    const wide = (count: number) =>
      csv(
        row(count, (j) => `c${j}`).join(),
        [1, 2, 4].map((i) => row(count, (j) => i * (j + 1))),
      );
    await assert.rejects(fitted(wide(20_001)), /20,001 columns, and the limit is 20,000/);
    await assert.rejects(fitted(wide(5002)), /parameters, and the limit is 5,000/);
    await assert.rejects(fitted(`a,b\n1,2\n${'x'.repeat(17 * 2 ** 20)},3\n`), /Line 3 is longer than 16 MB/);
    await assert.rejects(
      fitted(csv('k,y', row(9000, (i) => [`k${i % 3000}`, i]) as never), { features: ['k'] }),
      /more than 2,000 levels/,
    );
    await assert.rejects(
      fitted(csv('x,y', row(900, (i) => [i, `k${i % 150}`]) as never)),
      /more than 100 different values/,
    );
  });

  it('joins features and a target from two files, NumPy arrays too', async () => {
    const npy = (shape: string, values: number[], fortran = 'False') => {
      const header = `{'descr': '<f8', 'fortran_order': ${fortran}, 'shape': (${shape}), }`.padEnd(117);
      return Buffer.concat([
        Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, 'latin1'),
        Buffer.from(Float64Array.from(values).buffer),
      ]);
    };
    const joined = await readTable(
      inputOf(npy('3, 2', [1, 2, 3, 0.1, 0.2, 0.3], 'True')),
      { threads: 2 },
      { targetFile: inputOf('kind\nno\nyes\nno\n') },
    );
    const cells = await Promise.all([1, 2].map((j) => cellsOf(joined.pool, j)));
    await joined.pool.close();
    assert.deepEqual(
      [namesOf(joined), cells],
      [
        ['x1', 'x2', 'kind'],
        [
          [0.1, 0.2, 0.3],
          ['no', 'yes', 'no'],
        ],
      ],
    );
    await assert.rejects(
      readTable(inputOf('1 2\n3 4\n5 6\n'), {}, { targetFile: inputOf(npy('2,', [1, 2])) }),
      /has 3 rows, but .* has 2/,
    );
    await assert.rejects(readTable(inputOf(npy('9, 2', [1, 2])), {}), /cut short/);
  });
});
