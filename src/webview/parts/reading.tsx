// How the file was read, with a way to overrule each guess.
import type { VNode } from 'preact';
import type { PanelState } from '../../report/protocol';
import { change } from '../host';
import { Select } from './fields';
import { Typed } from './option-fields';

const DELIMITERS = new Map([
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'bar'],
  [' ', 'spaces'],
]);
const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'utf-16be',
  'windows-1252',
  'windows-1250',
  'windows-1251',
  'macintosh',
  'shift_jis',
  'gb18030',
  'big5',
  'euc-kr',
];

export function Reading({ options, data }: PanelState): VNode {
  const detected = (chosen: unknown, found: string | undefined): readonly ['', string] => [
    '',
    chosen === undefined && found ? `${found} (detected)` : 'detect',
  ];
  const { delimiter = ',' } = options;
  const found = data && {
    delimiter: DELIMITERS.get(data.delimiter) ?? data.delimiter,
    decimal: data.decimal === '.' ? 'point' : 'comma',
  };
  return (
    <div class="controls">
      <Select
        wide
        label="Separator"
        value={options.delimiter ?? ''}
        choices={[detected(options.delimiter, found?.delimiter), ...new Map([[delimiter, delimiter], ...DELIMITERS])]}
        set={(chosen) => change({ delimiter: chosen || null })}
      />
      <Select<'' | '.' | ','>
        wide
        label="Decimal mark"
        value={options.decimal ?? ''}
        choices={[detected(options.decimal, found?.decimal), ['.', 'point'], [',', 'comma']]}
        set={(decimal) => change({ decimal: decimal || null })}
      />
      <Select
        wide
        label="Encoding"
        value={options.encoding ?? ''}
        choices={[detected(options.encoding, data?.encoding), ...new Set([...ENCODINGS, options.encoding ?? 'utf-8'])]}
        set={(encoding) => change({ encoding: encoding || null })}
      />
      <Typed
        label="Header line"
        help="0 for a file without a header."
        name="headerLine"
        value={String(options.headerLine ?? '')}
        placeholder={data ? `${data.headerLine || 'none'} (detected)` : ''}
      />
      <Typed
        label="Also missing"
        help="More spellings of a missing value, with semicolons between them."
        name="missing"
        value={options.missing?.join('; ') ?? ''}
        placeholder="such as -999"
      />
      {(options.dateOrder || data?.columns.some((column) => column.kind === 'date')) && (
        <Select<'' | 'day-first' | 'month-first'>
          label="Dates"
          value={options.dateOrder ?? ''}
          choices={[
            ['', 'detect'],
            ['day-first', 'day first'],
            ['month-first', 'month first'],
          ]}
          set={(order) => change({ dateOrder: order || null })}
        />
      )}
      {options.keepTotals && (
        <Select
          label="Totals"
          help="Last rows that look like totals."
          value="keep"
          choices={['keep', 'detect']}
          set={() => change({ keepTotals: null })}
        />
      )}
    </div>
  );
}
