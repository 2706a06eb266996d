// Fields for options that are typed. The editor checks them, and what it refuses stays here with the reason.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { formatShort } from '../../report/format';
import type { OptionName } from '../../report/options';
import { problemOf } from '../../report/problem';
import { readTyped } from '../../report/typed';
import { host, useOptions } from '../host';
import { Field, type FieldProps } from './fields';

interface TypedProps extends FieldProps {
  name: OptionName;
  /** As it is shown. Empty for the default. */
  value: string;
  placeholder?: string;
  disabled?: boolean;
  /** Stands before the text. */
  slider?: VNode;
}

export function Typed({ name, value, placeholder, disabled, slider, ...field }: TypedProps): VNode {
  const [draft, setDraft] = useState<{ text: string; error?: string } | undefined>(undefined);
  const options = JSON.stringify(useOptions());
  // An ordinary effect runs a frame later, and would wipe what was typed in between.
  useLayoutEffect(() => setDraft(undefined), [value]);
  // Whoever goes on with another control has given up what was refused.
  useLayoutEffect(() => setDraft((typed) => (typed?.error ? undefined : typed)), [options]);
  const send = async (text: string): Promise<void> => {
    try {
      await host.edit({ type: 'change', changes: { [name]: readTyped(name, text) } });
      setDraft(undefined);
    } catch (error) {
      setDraft({ text, error: problemOf(error).message });
    }
  };
  return (
    <>
      <Field {...field} option={name}>
        {(id) => (
          <div class={slider && 'slider'}>
            {slider}
            <input
              id={id}
              type="text"
              spellcheck={false}
              value={draft?.text ?? value}
              placeholder={placeholder}
              disabled={disabled}
              aria-invalid={Boolean(draft?.error)}
              onInput={(event) => setDraft({ text: event.currentTarget.value })}
              onChange={(event) => void send(event.currentTarget.value)}
              onKeyDown={(event) => event.key === 'Escape' && setDraft(undefined)}
            />
          </div>
        )}
      </Field>
      {draft?.error && (
        <p class="invalid" role="alert">
          {field.label}: {draft.error}{' '}
          <button class="link" onClick={() => setDraft(undefined)}>
            Keep {value || 'the default'}
          </button>
        </p>
      )}
    </>
  );
}

interface SliderProps extends FieldProps {
  name: 'learningRate' | 'lambda';
  value: number | 'cv';
  /** Where the thumb stands. */
  position: number;
  /** Powers of ten. With `zero`, the left end is 0. */
  range: [number, number];
  zero?: boolean;
  disabled?: boolean;
}

export function LogSlider({ value, position, range: [low, high], zero, ...typed }: SliderProps): VNode {
  // While it is dragged, the thumb must not jump back to a value that the editor is only now echoing.
  const [held, setHeld] = useState<{ power: number; value: number } | undefined>(undefined);
  const gesture = useRef<string | undefined>(undefined);
  const slide = (power: number): void => {
    const next = zero && power === low ? 0 : Number((10 ** power).toPrecision(2));
    setHeld({ power, value: next });
    gesture.current ??= crypto.randomUUID();
    void host.edit({ type: 'change', changes: { [typed.name]: next }, gesture: gesture.current });
  };
  const release = (): void => void (gesture.current = undefined);
  useLayoutEffect(() => setHeld((thumb) => (thumb?.value === value ? undefined : thumb)), [value, held]);
  const slider = (
    <input
      type="range"
      aria-label={`${typed.label} slider`}
      aria-valuetext={formatShort(position)}
      min={low}
      max={high}
      step={0.1}
      value={held?.power ?? Math.max(low, Math.log10(position))}
      disabled={typed.disabled}
      onInput={(event) => slide(event.currentTarget.valueAsNumber)}
      onPointerDown={release}
      onBlur={() => {
        release();
        setHeld(undefined);
      }}
    />
  );
  return <Typed {...typed} slider={slider} value={value === 'cv' ? value : formatShort(value, 4)} />;
}
