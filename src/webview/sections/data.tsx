// What became of each column.
import type { VNode } from 'preact';
import type { ColumnKind } from '../../report/choices';
import type { Histogram } from '../../report/details';
import { formatCount, formatSeconds, plural } from '../../report/format';
import type { PanelState } from '../../report/protocol';
import type { ColumnSummary } from '../../report/result';
import { isCategory, isFeature, targetOf } from '../../report/roles';
import { act, edit, host, useDetail } from '../host';
import {
  ColumnSearch,
  ColumnTick,
  DerivedTerms,
  matchingColumns,
  usePage,
  type ColumnsProps,
} from '../parts/column-list';
import { optionsFor } from '../parts/fields';
import { Reading } from '../parts/reading';
import { Scrolling } from '../parts/tables';

const PAGE = 60;

function Bars({ counts, caption }: Histogram): VNode {
  const most = Math.max(...counts);
  return (
    <span class="histogram">
      <svg viewBox="0 0 70 18" role="img" aria-label={`Histogram: ${counts.join(', ')}`}>
        {counts.map((count, i) => {
          const height = count ? Math.max(1, (18 * count) / most) : 0;
          return <rect key={i} x={5 * i} y={18 - height} width={4} height={height} />;
        })}
      </svg>
      <span class="note">{caption}</span>
    </span>
  );
}

/** Each entry adds one derived term or several. */
function TermMenu({ name, numeric, partners }: { name: string; numeric: boolean; partners: string[] }): VNode {
  const powers = (most: number): string[] => Array.from({ length: most - 1 }, (_, i) => `${name}^${i + 2}`);
  const own: [string, string[]][] = [
    [`${name}^2`, powers(2)],
    ...[3, 5, 9].map((most): [string, string[]] => [`powers up to ${most}`, powers(most)]),
    ...['log', 'sqrt'].map((call): [string, string[]] => [`${call}(${name})`, [`${call}(${name})`]]),
  ];
  const entries = [
    ...(numeric ? own : []),
    ...partners
      .filter((other) => other !== name)
      .map((other): [string, string[]] => [`× ${other}`, [`${name}:${other}`]]),
  ];
  return (
    <select
      class="quiet"
      aria-label={`Add a term from ${name}`}
      value=""
      disabled={entries.length === 0}
      onChange={({ currentTarget }) => {
        edit({ type: 'cure', changes: { include: entries[Number(currentTarget.value)][1] } });
        currentTarget.value = '';
      }}
    >
      {optionsFor([['', 'Add term…'], ...entries.map(([label], i) => [String(i), label] as const)])}
    </select>
  );
}

interface RowProps extends ColumnsProps {
  column: ColumnSummary;
  /** As the fit reads it, where it does. */
  missing: number;
  histogram?: Histogram;
  partners: string[];
}

function ColumnRow({ state, data, column, missing, histogram, partners }: RowProps): VNode {
  const { options } = state;
  const { name, kind, reason } = column;
  const isTarget = name === targetOf(options, data);
  const used = isTarget || isFeature(column, options);
  const numeric = !isCategory(column, options);
  return (
    <tr class={used ? undefined : 'faint'}>
      <th scope="row">
        <ColumnTick state={state} data={data} column={column} />
      </th>
      <td class="left">
        {kind !== 'empty' && (
          <select
            class="quiet"
            aria-label={`Kind of ${name}`}
            value={numeric ? 'numeric' : 'categorical'}
            onChange={(event) => edit({ type: 'chooseKind', column, kind: event.currentTarget.value as ColumnKind })}
          >
            {optionsFor([
              ['numeric', kind === 'date' ? 'date' : 'number'],
              ['categorical', 'category'],
            ])}
          </select>
        )}
      </td>
      <td class="left">{histogram && <Bars {...histogram} />}</td>
      <td>{formatCount(missing)}</td>
      <td class="left role">
        {isTarget ? (
          <strong>Target</strong>
        ) : !used && reason ? (
          `Left out: ${reason}`
        ) : (
          <TermMenu name={name} numeric={numeric} partners={partners} />
        )}
      </td>
    </tr>
  );
}

function Columns(props: ColumnsProps): VNode {
  const { state, data } = props;
  const { options, dataId, busy, result } = state;
  const matching = matchingColumns(props);
  const [shown, more] = usePage(matching, PAGE);
  const lost = new Map(result?.data.columns.map((column) => [column.name, column.lost]));
  const names = shown.map((column) => column.name);
  const { value: histograms } = useDetail(
    JSON.stringify([dataId, names]),
    Boolean(busy),
    async () => new Map((await host.histograms(names)).map((each, i) => [names[i], each])),
  );
  const target = targetOf(options, data);
  const partners = matching
    .filter((column) => column.name !== target && isFeature(column, options))
    .slice(0, 30)
    .map((column) => column.name);
  return (
    <>
      <ColumnSearch {...props} />
      <DerivedTerms {...props} />
      <Scrolling label="Columns">
        <thead>
          <tr>
            {['Column', 'Kind', 'Values', 'Missing', 'Use'].map((label) => (
              <th key={label} scope="col" class={{ Missing: '', Use: 'left role' }[label] ?? 'left'}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map((column) => (
            <ColumnRow
              key={column.name}
              column={column}
              histogram={histograms?.get(column.name)}
              missing={lost.get(column.name) ?? column.missing}
              partners={partners}
              {...props}
            />
          ))}
        </tbody>
      </Scrolling>
      {more}
    </>
  );
}

/** With `besideList`, a wide page has the columns already. */
export function Data({ state, besideList }: { state: PanelState; besideList?: boolean }): VNode {
  const { data, result, readSeconds, targetFile } = state;
  return (
    <div class="stack">
      <Reading {...state} />
      <p class="note" id="rows-used">
        {data &&
          `Read ${plural(data.rows, 'row')} and ${plural(data.columns.length, 'column')} in ${formatSeconds(readSeconds ?? 0)}. `}
        {result && `${formatCount(result.rows.used)} are used to fit. `}
        {targetFile && (
          <>
            The target comes from {targetFile}.{' '}
            <button class="link" onClick={() => act({ name: 'swapFiles' })}>
              Swap the files
            </button>
          </>
        )}
      </p>
      {data && (
        <div class={besideList ? 'stack if-narrow' : 'stack'}>
          <Columns state={state} data={data} />
        </div>
      )}
    </div>
  );
}
