// Choosing the features: beside the result where there is width, and in the Data section.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../../report/format';
import type { PanelState } from '../../report/protocol';
import type { ColumnSummary, DataSummary } from '../../report/result';
import { isFeature, targetOf } from '../../report/roles';
import { change, edit, useView } from '../host';
import { Name } from './name';

export interface ColumnsProps {
  state: PanelState;
  data: DataSummary;
}

export function matchingColumns({ state, data }: ColumnsProps): ColumnSummary[] {
  const search = state.view.search.trim().toLowerCase();
  return data.columns.filter(({ name }) => name.toLowerCase().includes(search));
}

/** A long list is drawn a part at a time. */
export function usePage(columns: ColumnSummary[], size: number): [shown: ColumnSummary[], more: VNode | false] {
  const [most, setMost] = useState(size);
  const more = columns.length > most && (
    <div class="row">
      <button class="link" onClick={() => setMost(most + 4 * size)}>
        Show {formatCount(columns.length - most)} more
      </button>
    </div>
  );
  return [columns.slice(0, most), more];
}

export function ColumnSearch({ state, data }: ColumnsProps): VNode {
  const [search, setSearch] = useView('search');
  const target = targetOf(state.options, data);
  const found = matchingColumns({ state, data }).filter(({ name, kind }) => name !== target && kind !== 'empty');
  const isSearching = search.trim() !== '';
  // Without a search, these are short to say, and leave out the ids and notes that nobody means by "all".
  const all = (): void =>
    isSearching ? edit({ type: 'tick', columns: found, on: true }) : edit({ type: 'tickUsual', columns: data.columns });
  const none = (): void =>
    isSearching
      ? edit({ type: 'tick', columns: found, on: false })
      : change({ features: [], include: null, exclude: null });
  return (
    <div class="search">
      <input
        type="text"
        spellcheck={false}
        aria-label="Find a column"
        placeholder="Find a column"
        value={search}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      <button
        class="quiet"
        title={isSearching ? 'Use all that are found' : 'Use all but ids, dates and notes'}
        onClick={all}
      >
        All
      </button>
      <button class="quiet" title={isSearching ? 'Use none of those found' : 'Start from no feature'} onClick={none}>
        None
      </button>
    </div>
  );
}

export function ColumnTick({ state: { options }, data, column }: ColumnsProps & { column: ColumnSummary }): VNode {
  const isTarget = column.name === targetOf(options, data);
  const used = isTarget || isFeature(column, options);
  return (
    <label class="tick">
      <input
        type="checkbox"
        checked={used}
        disabled={isTarget || column.kind === 'empty'}
        onChange={(event) => edit({ type: 'tick', columns: [column], on: event.currentTarget.checked })}
      />
      <span>
        <Name text={column.name} />
      </span>
    </label>
  );
}

export function DerivedTerms({ state: { options, result }, data }: ColumnsProps): VNode | null {
  const named = [...(options.features ?? []), ...(options.include ?? [])];
  const terms = named.filter((term) => !data.columns.some((column) => column.name === term));
  if (terms.length === 0) return null;
  return (
    <div class="row" role="group" aria-label="Derived terms">
      {terms.map((term) => (
        <button
          key={term}
          class="chip"
          aria-label={`Remove ${term}`}
          onClick={() => edit({ type: 'forget', names: [term] })}
        >
          {result && !result.features.includes(term) ? (
            <>
              <s>{term}</s> not fitted
            </>
          ) : (
            term
          )}{' '}
          ×
        </button>
      ))}
    </div>
  );
}

export function ColumnList(props: ColumnsProps): VNode {
  const { state, data } = props;
  const target = targetOf(state.options, data);
  const candidates = data.columns.filter(({ name }) => name !== target);
  const used = candidates.filter((column) => isFeature(column, state.options));
  const [shown, more] = usePage(
    matchingColumns(props).filter(({ name }) => name !== target),
    200,
  );
  return (
    <aside class="column-list" aria-label="Features">
      <p class="note">
        {formatCount(used.length)} of {formatCount(candidates.length)} used
      </p>
      <ColumnSearch {...props} />
      <ul>
        {shown.map((column) => (
          <li key={column.name} title={column.reason && `Left out by default, as ${column.reason}.`}>
            <ColumnTick {...props} column={column} />
          </li>
        ))}
        {more && <li>{more}</li>}
      </ul>
      <DerivedTerms {...props} />
    </aside>
  );
}
