// Notices and errors, each with its cures as buttons.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../report/format';
import { byCost, isCostly, isWarning } from '../../report/notices';
import type { Cure, Notice } from '../../report/problem';
import type { PanelState } from '../../report/protocol';
import { act, edit } from '../host';
import { stopTesting } from './banners';

export type ApplyCure = (cure: Cure) => void;

export function applyCure({ change = {}, line, file, setting, stopsTesting }: Cure): void {
  if (line) act({ name: 'openLine', line, file });
  else if (stopsTesting) stopTesting();
  else if (setting) act({ name: 'openSettings', setting });
  else edit({ type: 'cure', changes: change });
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
  const ordered = byCost(notices);
  const foldable = ordered.slice(most).filter((notice) => !isCostly(notice)).length;
  const hidden = all || foldable <= 1 ? 0 : foldable;
  return (
    <ul class="notices" aria-label="Notices">
      {ordered.slice(0, ordered.length - hidden).map((notice) => (
        <li key={notice.message} class={isWarning(notice) ? 'warning' : 'info'}>
          {notice.message} {apply && cureButtons(notice.cures ?? [], apply)}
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

const FAILURES = {
  fit: 'This file cannot be fitted as it is',
  model: 'This model cannot be opened',
  minimize: 'This cannot be minimized',
};

export function Failure({ state }: { state: PanelState }): VNode | null {
  const { problem, kind, source, canUndo, options } = state;
  if (!problem) return null;
  // On the way from None to a few columns.
  if (options.features?.length === 0 && !options.include && state.data && problem.kind === 'data')
    return <p class="invitation">Tick the columns to predict from.</p>;
  const stopped = problem.kind === 'cancelled';
  const mayChoose = kind === 'fit' && !stopped;
  return (
    <div class={stopped ? 'failure stopped' : 'failure'} role="alert">
      <h2>{stopped ? 'Cancelled' : FAILURES[kind]}</h2>
      {!stopped && <p>{problem.message}</p>}
      <div class="row">
        {problem.cures.map((cure, i) => (
          <button key={cure.label} class={i ? undefined : 'primary'} onClick={() => applyCure(cure)}>
            {cure.label}
          </button>
        ))}
        {problem.kind === 'fault' && <button onClick={() => act({ name: 'showLog' })}>Show log</button>}
        {mayChoose && canUndo && <button onClick={() => edit({ type: 'undo' })}>Undo the last change</button>}
        {source && <button onClick={() => act({ name: 'editSource' })}>Edit as text</button>}
        {kind !== 'minimize' && <button onClick={() => act({ name: 'refit' })}>Try again</button>}
        {mayChoose && !source && <button onClick={() => edit({ type: 'reset' })}>Reset choices</button>}
      </div>
    </div>
  );
}
