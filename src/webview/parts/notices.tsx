// Notices and errors, each with its cures as buttons.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../report/format';
import type { Options } from '../../report/options';
import type { Cure, Notice } from '../../report/problem';
import type { PanelState } from '../../report/protocol';
import { adding } from '../choices';
import { act, change } from '../host';

const WARNINGS = new Set([
  'diverged',
  'rate-diverged',
  'stopped-short',
  'separated',
  'not-separable',
  'more-terms-than-rows',
  'target-leak',
  'stray-text',
  'mixed-units',
]);

export type ApplyCure = (cure: Cure) => void;

export function curing(options: Options): ApplyCure {
  return ({ change: changes, line, file, setting }) => {
    if (line) act({ name: 'openLine', line, file });
    else if (setting) act({ name: 'openSettings', setting });
    else change(adding(options, changes ?? {}));
  };
}

function cureButtons(cures: Cure[], apply: ApplyCure): VNode[] {
  return cures.map((cure) => (
    <button key={cure.label} class="link" onClick={() => apply(cure)}>
      {cure.label}
    </button>
  ));
}

export function Notices({
  notices,
  apply,
  most = Infinity,
}: {
  notices: Notice[];
  apply?: ApplyCure;
  most?: number;
}): VNode | null {
  const [all, setAll] = useState(false);
  if (notices.length === 0) return null;
  const ordered = notices.toSorted((a, b) => Number(WARNINGS.has(b.code)) - Number(WARNINGS.has(a.code)));
  const hidden = all || ordered.length <= most + 1 ? 0 : ordered.length - most;
  return (
    <ul class="notices" aria-label="Notices">
      {ordered.slice(0, ordered.length - hidden).map(({ code, message, cures = [] }) => (
        <li key={message} class={WARNINGS.has(code) ? 'warning' : 'info'}>
          {message} {apply && cureButtons(cures, apply)}
        </li>
      ))}
      {hidden > 0 && (
        <li class="plain">
          <button class="link" onClick={() => setAll(true)}>
            Show {plural(hidden, 'more notice')}
          </button>
        </li>
      )}
    </ul>
  );
}

export function Failure({ state: { problem, options, kind } }: { state: PanelState }): VNode | null {
  if (!problem) return null;
  const stopped = problem.kind === 'cancelled';
  return (
    <div class={stopped ? 'failure stopped' : 'failure'} role="alert">
      <h2>
        {stopped
          ? 'Cancelled'
          : {
              fit: 'This file cannot be fitted as it is',
              model: 'This model cannot be opened',
              minimize: 'This cannot be minimized',
            }[kind]}
      </h2>
      {!stopped && <p>{problem.message}</p>}
      <div class="row">
        {problem.cures.map((cure, i) => (
          <button key={cure.label} class={i ? undefined : 'primary'} onClick={() => curing(options)(cure)}>
            {cure.label}
          </button>
        ))}
        {problem.kind === 'fault' && <button onClick={() => act({ name: 'showLog' })}>Show log</button>}
        {kind !== 'minimize' && <button onClick={() => act({ name: 'refit' })}>Try again</button>}
        {kind === 'fit' && !stopped && <button onClick={() => act({ name: 'reset' })}>Reset choices</button>}
      </div>
    </div>
  );
}
