// Runs the exported scripts in Python and R. docs/development.md says what to install.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { gzipSync } from 'node:zlib';
import { exportCode } from '../../src/engine/export/code';
import { encodingIn } from '../../src/engine/export/encodings';
import { decode } from '../../src/engine/formats/unpack';
import { readBytes, sourceOfBytes } from '../../src/engine/platform/source';
import { assertClose, column, csv, FEATURES, scratchFolder, TRIAL, withFit } from '../support/helpers';
import { ODD_MODELS, ODD_TRIAL } from '../support/odd-names';

const { write } = scratchFolder();
const run = (program: string, name: string, code: string) =>
  JSON.parse(
    execFileSync(program, [write(name, code)], {
      encoding: 'utf8',
      stdio: 'pipe',
      env: { ...process.env, LC_ALL: 'C.UTF-8' },
    })
      .trim()
      .split('\n')
      .at(-1)!,
  );

const [header, ...rows] = TRIAL.trim()
  .split('\n')
  .map((line) => line.split(','));
const untidy = [
  'A title;;',
  [...header, 'day', 'batch'].join(';'),
  ...rows.map(
    ([dose, mass, site, ...rest], i) =>
      [i % 40 ? dose : 'n/a', `${mass.replace(/^\d/, '$& ')} €`, site.replace('e', 'é'), ...rest]
        .join(';')
        .replaceAll('.', ',') + `;${1 + (i % 28)}.${1 + (i % 3)}.2026;${i % 3},0`,
  ),
  '1;2;Total;3',
].join('\r\n');

const withColumn = (cell: (row: number) => string) =>
  csv(
    'dose,extra,cured,yield',
    rows.map((row, i) => [row[0], `"${cell(i)}"`, row[header.indexOf('cured')], row[header.indexOf('yield')]]),
  );
const extra = (cell: (row: number) => string, more = {}): [string, object] => [
  withColumn(cell),
  { target: 'yield', features: ['dose', 'extra'], ...more },
];
const cycle =
  (...cells: string[]) =>
  (row: number) =>
    cells[row % cells.length];
/** 東京, ① (which only Microsoft's Shift_JIS has) and a full-width A. */
const japanese = Buffer.from(withColumn(cycle('\x93\x8c\x8b\x9e', '\x87\x40', '\x82\x60', 'A')), 'latin1');
const years = csv(
  'year,y,high',
  Array.from({ length: 40 }, (_, i) => {
    const y = 30 * (i - 20) ** 2 + 3000 * Math.sin(7 * i);
    return [1985 + i, y.toFixed(1), y > 3000 ? 'yes' : 'no'];
  }),
);
const constant = csv(
  'x,y,kind',
  [2, 3, 5, 4, 9, 1].map((y, i) => [1, y, 'aaabbc'[i]]),
);

const on = (target: string, more = {}) => ({ target, features: FEATURES, ...more });
const FITS: Record<string, [string | Buffer, object]> = {
  ...Object.fromEntries(Object.entries(ODD_MODELS).map(([kind, options]) => [kind, [ODD_TRIAL, options]])),
  'ridge, unscaled': [TRIAL, on('yield', { lambda: 30, standardize: false })],
  'elastic net, with test rows': [TRIAL, on('yield', { lambda: 90, l1Ratio: 0.6, testFraction: 0.25 })],
  'lasso logistic, one against the rest': [TRIAL, on('grade', { lambda: 6, l1Ratio: 1, positive: 'b' })],
  'ridge multinomial, gzipped': [gzipSync(TRIAL), on('grade', { lambda: 2 })],
  'multinomial of two classes': [TRIAL, on('cured', { lambda: 4, model: 'multinomial' })],
  'a lasso that leaves no term': [TRIAL, on('cured', { lambda: 500, l1Ratio: 1 })],
  'lasso logistic, unscaled': [TRIAL, on('cured', { lambda: 2, l1Ratio: 1, standardize: false })],
  'elastic net multinomial, unscaled': [TRIAL, on('grade', { lambda: 3, l1Ratio: 0.7, standardize: false })],
  'a lasso on a year and its square': [years, { target: 'y', features: ['year', 'year^2'], lambda: 20, l1Ratio: 1 }],
  'no terms': [constant, { target: 'y', features: ['x'] }],
  'no terms, with classes and a penalty': [constant, { target: 'kind', features: ['x'], lambda: 1 }],
  'AM, PM and zones': extra(
    cycle(
      '3/14/2026 12:05 AM',
      '3/14/26 1:30:15 pm',
      'Mar 15, 2026 12:00 PM',
      '2026-03-13T23:00-08:00',
      '2026/03/12 04:00 +0530',
      '16 March 2026',
      '3/2/2026 9:00 UTC',
      'never',
    ),
    { missing: ['never'] },
  ),
  'codes by value': extra(cycle('1', '01', '2.0', '2', '30', '-999.0'), { categorical: ['extra'], missing: ['-999'] }),
  Shift_JIS: [japanese, { target: 'yield', features: ['dose', 'extra'], encoding: 'shift_jis' }],
  'Hebrew at the end of a line': [
    Buffer.from(
      csv(
        'y,side',
        rows.map(([dose], i) => [dose, i % 3 ? '\xe0\xe4' : '\xe0\xe9']),
      ),
      'latin1',
    ),
    { target: 'y', encoding: 'windows-1255' },
  ],
  'UTF-16': [Buffer.from(`\ufeff${withColumn(cycle('é', 'ø'))}`, 'utf16le'), { target: 'yield', features: ['extra'] }],
  'an untidy file': [
    Buffer.from(untidy.replaceAll('€', '\x80'), 'latin1'),
    { target: 'yield', features: [...FEATURES, 'day', 'batch'], categorical: ['batch'] },
  ],
};

const ONE_BYTE_ENCODINGS = [
  'IBM866',
  'KOI8-R',
  'KOI8-U',
  'macintosh',
  ...[2, 3, 4, 5, 6, 7, 8, 10, 13, 14, 15].map((part) => `ISO-8859-${part}`),
  ...[874, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258].map((page) => `windows-${page}`),
];

describe('exported scripts', () => {
  for (const [name, [data, options]] of Object.entries(FITS)) {
    it(`repeat the fit in Python and in R: ${name}`, () =>
      withFit(data, options, async (fit) => {
        // An aliased term has no estimate, and is not in the script.
        const estimates = column(fit.result).filter((estimate) => estimate !== null);
        const script = (kind) => exportCode(kind, fit.predictor!, { fit, path: write(`it's "data".csv`, data) });
        assertClose(
          run('python', 'fit.py', `${await script('python-script')}print(estimates.to_numpy().T.ravel().tolist())`),
          estimates,
          6,
          1e-9,
          'Python',
        );
        const print = 'cat("[", paste(sprintf("%.17g", estimates), collapse = ","), "]\\n")';
        assertClose(run('Rscript', 'fit.R', (await script('r-script')) + print), estimates, 5, 1e-7, 'R');
      }));
  }

  it('name each encoding so that Python and R decode it as we do', async () => {
    const samples: [name: string, bytes: number[]][] = [
      ...ONE_BYTE_ENCODINGS.map((name): [string, number[]] => [name, [0xe0, 0xe4, 0xe9, 0x0a]]),
      // Letters that only Microsoft's supersets have.
      ['Shift_JIS', [0x87, 0x40]],
      ['EUC-KR', [0x81, 0x41]],
      ['GBK', [0x81, 0x40]],
      ['Big5', [0xa3, 0xe1]],
      ['gb18030', [0x81, 0x30, 0x81, 0x30]],
      ['EUC-JP', [0xc5, 0xec]],
      ['UTF-16BE', [0x67, 0x71]],
    ];
    const [expected, python, r]: [number[], string[], string[]] = [[], [], []];
    for (const [label, bytes] of samples) {
      const { source, encoding } = await decode(sourceOfBytes(Buffer.from(bytes)), label, undefined, () => undefined);
      expected.push(...Array.from(readBytes(source, 0, source.size).toString(), (letter) => letter.codePointAt(0)!));
      python.push(`bytes([${bytes.join()}]).decode("${encodingIn('python', encoding)}")`);
      r.push(`utf8ToInt(iconv(list(as.raw(c(${bytes.join()}))), "${encodingIn('r', encoding)}", "UTF-8"))`);
    }
    assert.deepEqual(
      run('python', 'names.py', `print([ord(letter) for letter in "".join([${python.join()}])])`),
      expected,
    );
    assert.deepEqual(run('Rscript', 'names.R', `cat("[", paste(c(${r.join(',\n')}), collapse = ","), "]")`), expected);
  });
});
