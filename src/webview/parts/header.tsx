// What is fitted, how it went, and what is running.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { STATUS_WORDS } from '../../report/figures';
import type { PanelState } from '../../report/protocol';
import { describeRows, modelName } from '../../report/summary';
import { act, edit } from '../host';

export function Header({ state, children }: { state: PanelState; children?: ComponentChildren }): VNode {
  const { title, busy, result, minimum, source } = state;
  const status = (result ?? minimum)?.convergence.status;
  const stale = busy ? 'stale' : '';
  return (
    <header class="top">
      <h1>{title}</h1>
      {status && <span class={`status ${status} ${stale}`}>{STATUS_WORDS[status]}</span>}
      {result && (
        <p class={`note ${stale}`} id="subject">
          {modelName(result)} on {describeRows(result)}
          {source && ` of ${result.file}`}
          {result.classes?.length === 2 && `; positive class: ${result.classes[1]}`}
        </p>
      )}
      <div class="row">
        {busy && (
          <div class="row working">
            <span role="status">{busy}…</span>
            <button onClick={() => act({ name: 'cancel' })}>Cancel</button>
          </div>
        )}
        {children}
      </div>
      {busy && <div class="progress" />}
    </header>
  );
}

function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  // In a text field the keys undo the typing.
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (isTyping || !(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  edit({ type: key === 'y' || event.shiftKey ? 'redo' : 'undo' });
}

export function UndoRedo({ canUndo, canRedo }: PanelState): VNode {
  useEffect(() => {
    addEventListener('keydown', undoByKey);
    return (): void => removeEventListener('keydown', undoByKey);
  }, []);
  return (
    <div class="tools">
      <button class="quiet" disabled={!canUndo} onClick={() => edit({ type: 'undo' })}>
        Undo
      </button>
      <button class="quiet" disabled={!canRedo} onClick={() => edit({ type: 'redo' })}>
        Redo
      </button>
    </div>
  );
}
