// What became of each column.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Histogram } from '../../report/details';
import { formatCount, formatSeconds, plural } from '../../report/format';
import type { Options } from '../../report/options';
import type { PanelState } from '../../report/protocol';
import type { ColumnSummary, DataSummary } from '../../report/result';
import { isCategory, isFeature, targetOf } from '../../report/roles';
import { adding } from '../choices';
import { act, change, host, useDetail } from '../host';
import { Field, optionsFor } from '../parts/fields';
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
function TermMenu({
  name,
  numeric,
  partners,
  options,
}: {
  name: string;
  numeric: boolean;
  partners: string[];
  options: Options;
}): VNode {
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
        change(adding(options, { include: entries[Number(currentTarget.value)][1] }));
        currentTarget.value = '';
      }}
    >
      {optionsFor([['', 'Add term…'], ...entries.map(([label], i) => [String(i), label] as const)])}
    </select>
  );
}

interface RowProps {
  column: ColumnSummary;
  histogram?: Histogram;
  target: string;
  partners: string[];
  options: Options;
}

function ColumnRow({ column, histogram, target, partners, options }: RowProps): VNode {
  const { name, kind, missing, reason } = column;
  const isTarget = name === target;
  const used = isTarget || isFeature(column, options);
  const numeric = !isCategory(column, options);
  return (
    <tr class={used ? undefined : 'faint'}>
      <th scope="row" title={name}>
        <label>
          <input
            type="checkbox"
            checked={used}
            disabled={isTarget || kind === 'empty'}
            onChange={() => change(adding(options, { [used ? 'exclude' : 'include']: [name] }))}
          />
          {name}
        </label>
      </th>
      <td class="left">
        {kind !== 'empty' && (
          <select
            class="quiet"
            aria-label={`Kind of ${name}`}
            value={numeric ? 'numeric' : 'categorical'}
            onChange={(event) => change(adding(options, { [event.currentTarget.value]: [name] }))}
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
          <TermMenu name={name} numeric={numeric} partners={partners} options={options} />
        )}
      </td>
    </tr>
  );
}

function Columns({ state: { options, dataId, busy }, data }: { state: PanelState; data: DataSummary }): VNode {
  const [filter, setFilter] = useState('');
  const [most, setMost] = useState(PAGE);
  const matching = data.columns.filter(({ name }) => name.toLowerCase().includes(filter.toLowerCase()));
  const shown = matching.slice(0, most);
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
  const derived = options.include?.filter((term) => !data.columns.some((column) => column.name === term)) ?? [];
  return (
    <>
      {derived.length > 0 && (
        <div class="row" role="group" aria-label="Derived terms">
          <span class="note">Derived terms</span>
          {derived.map((term) => (
            <button
              key={term}
              class="chip"
              aria-label={`Remove ${term}`}
              onClick={() => change({ include: options.include!.filter((each) => each !== term) })}
            >
              {term} ×
            </button>
          ))}
        </div>
      )}
      {data.columns.length > 20 && (
        <div class="controls">
          <Field wide label="Find a column">
            {(id) => (
              <input id={id} type="text" value={filter} onInput={(event) => setFilter(event.currentTarget.value)} />
            )}
          </Field>
        </div>
      )}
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
              target={target}
              partners={partners}
              options={options}
            />
          ))}
        </tbody>
      </Scrolling>
      {matching.length > most && (
        <div class="row">
          <button onClick={() => setMost(most + 4 * PAGE)}>
            Show more of the {formatCount(matching.length)} columns
          </button>
        </div>
      )}
    </>
  );
}

export function Data({ state }: { state: PanelState }): VNode {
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
      {data && <Columns state={state} data={data} />}
    </div>
  );
}
