// Tabs and a menu, as the ARIA authoring practices describe them.
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** Moves the focus among the container's buttons by the arrow keys, Home and End. */
function moveFocus(event: KeyboardEvent, back: string, forward: string): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('button[role]')];
  const at = items.indexOf(document.activeElement as HTMLElement);
  const to = { [back]: at - 1, [forward]: (at + 1) % items.length, Home: 0, End: -1 }[event.key] as number | undefined;
  if (to === undefined) return undefined;
  event.preventDefault();
  items.at(to)?.focus();
  return items.at(to);
}

export function Tabs({
  names,
  current,
  choose,
}: {
  names: string[];
  current: string;
  choose: (name: string) => void;
}): VNode {
  return (
    <div
      class="tabs"
      role="tablist"
      aria-label="Sections"
      onKeyDown={(event) => moveFocus(event, 'ArrowLeft', 'ArrowRight')?.click()}
    >
      {names.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === current}
          aria-controls="section"
          tabIndex={name === current ? 0 : -1}
          onClick={() => choose(name)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export type MenuItem = [label: string, run: () => void];

export function Menu({ label, groups }: { label: string; groups: MenuItem[][] }): VNode {
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (open) root.current?.querySelector<HTMLElement>('[role=menuitem]')?.focus();
  }, [open]);
  const close = (): void => {
    setOpen(false);
    root.current?.querySelector('button')?.focus();
  };
  return (
    <div
      class="menu"
      ref={root}
      onFocusOut={(event) => !root.current?.contains(event.relatedTarget as Node | null) && setOpen(false)}
      onKeyDown={(event) => (event.key === 'Escape' ? close() : moveFocus(event, 'ArrowUp', 'ArrowDown'))}
    >
      <button class="disclosure" aria-haspopup="menu" aria-expanded={open} onClick={() => setOpen(!open)}>
        {label}
      </button>
      {open && (
        <div role="menu" aria-label={label}>
          {groups.map((items, i) => (
            <div key={i} role="group">
              {items.map(([text, run]) => (
                <button
                  key={text}
                  role="menuitem"
                  tabIndex={-1}
                  onClick={() => {
                    close();
                    run();
                  }}
                >
                  {text}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
