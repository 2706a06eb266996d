// The line to the editor, which owns all that is chosen. The page draws it.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Edit } from '../report/analysis';
import type { Changes, Options } from '../report/options';
import { problemOf } from '../report/problem';
import type { Action, HostApi, PanelState, ViewApi } from '../report/protocol';
import { connect } from '../report/rpc';
import type { View } from '../report/view';

const editor = acquireVsCodeApi<Pick<PanelState, 'memento'>>();
let state: PanelState;
let draw: ((state: PanelState) => void) | undefined;
let frame = 0;

/** A change brings several messages at once. Only the last state before a frame is worth drawing. */
function update(patch: Partial<PanelState>): void {
  state = { ...state, ...patch };
  if ('memento' in patch) editor.setState({ memento: state.memento });
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => draw?.(state));
}

export const host = connect<HostApi>(
  {
    post: (message) => editor.postMessage(message),
    listen: (on) => addEventListener('message', (event) => on(event.data)),
  },
  { update } satisfies ViewApi,
);

export const act = (action: Action): void => void host.act(action);
export const edit = (made: Edit): void => void host.edit(made);

/** For values that cannot be out of range. */
export const change = (changes: Changes): void => edit({ type: 'change', changes });

/** Calls `show` with the whole state, at first and after every change. */
export async function followState(show: (state: PanelState) => void): Promise<void> {
  update(await host.ready());
  draw = show;
}

export const useOptions = (): Options => state.options;
export const useOverridden = (): Changes => state.overridden;

/** The editor keeps it while the page is hidden. It is drawn at once, as the next key may already need it. */
export function useView<Key extends keyof View>(key: Key): [View[Key], (value: View[Key]) => void] {
  const set = (value: View[Key]): void => {
    state = { ...state, view: { ...state.view, [key]: value } };
    void host.setView(state.view);
    draw?.(state);
  };
  return [state.view[key], set];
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
