// The line to the editor, and what the page keeps while it is hidden or the window reloads.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Changes } from '../report/options';
import { problemOf } from '../report/problem';
import type { Action, HostApi, PanelState, ViewApi } from '../report/protocol';
import { connect } from '../report/rpc';

const editor = acquireVsCodeApi<Record<string, unknown>>();
let receive: ViewApi['update'] = () => undefined;

export const host = connect<HostApi>(
  {
    post: (message) => editor.postMessage(message),
    listen: (on) => addEventListener('message', (event) => on(event.data)),
  },
  { update: (patch) => receive(patch) } satisfies ViewApi,
);

export const act = (action: Action): void => void host.act(action);

/** For values that cannot be out of range. */
export const change = (changes: Changes): void => void host.change(changes);

function keep(key: string, value: unknown): void {
  editor.setState({ ...editor.getState(), [key]: value });
}

/** Calls `show` with the whole state, at first and after every change. */
export async function followState(show: (state: PanelState) => void): Promise<void> {
  let state = await host.ready();
  receive = (patch) => {
    state = { ...state, ...patch };
    if ('memento' in patch) keep('memento', patch.memento);
    show(state);
  };
  receive(state);
}

export function useKept<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState((editor.getState()?.[key] as T | undefined) ?? initial);
  return [
    value,
    (next) => {
      keep(key, next);
      setValue(next);
    },
  ];
}

export interface Detail<T> {
  value?: T;
  /** Whether `value` answers the present question. Until then it is the last answer. */
  current: boolean;
  error?: string;
}

/** Asks whenever `key` changes, but not while a fit is running: the answer would be about the next one. */
export function useDetail<T>(key: string, busy: boolean, ask: () => Promise<T>): Detail<T> {
  const [answer, setAnswer] = useState<{ key?: string; value?: T; error?: string }>({});
  const wanted = useRef(key);
  wanted.current = key;
  useEffect(() => {
    if (busy || answer.key === key) return;
    ask().then(
      (value) => wanted.current === key && setAnswer({ key, value }),
      (error: unknown) => {
        const { kind, message } = problemOf(error);
        if (wanted.current === key && kind !== 'cancelled') setAnswer({ key, error: message });
      },
    );
  }, [key, busy]);
  return { value: answer.value, error: answer.error, current: answer.key === key };
}
