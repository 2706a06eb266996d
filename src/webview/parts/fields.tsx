// Labelled inputs.
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { formatShort } from '../../report/format';
import { numberOrText, splitNumbers, type OptionName } from '../../report/options';
import { problemOf } from '../../report/problem';
import { host } from '../host';

interface FieldProps {
  label: string;
  help?: string;
  wide?: boolean;
}

export function Field({
  label,
  help,
  wide,
  children,
}: FieldProps & { children: (id: string) => ComponentChildren }): VNode {
  const id = useId();
  return (
    <div class={wide ? 'field wide' : 'field'} title={help}>
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export type Choices<Value extends string> = readonly (Value | readonly [value: Value, label: string])[];

export function optionsFor<Value extends string>(choices: Choices<Value>): VNode[] {
  return choices.map((choice) => {
    const [value, label] = typeof choice === 'string' ? [choice, choice] : choice;
    return (
      <option key={value} value={value}>
        {label}
      </option>
    );
  });
}

export function Select<Value extends string>(
  props: FieldProps & { value: Value; choices: Choices<Value>; set: (value: Value) => void; disabled?: boolean },
): VNode {
  const { value, choices, set, disabled, ...field } = props;
  return (
    <Field {...field}>
      {(id) => (
        <select id={id} value={value} disabled={disabled} onChange={(event) => set(event.currentTarget.value as Value)}>
          {optionsFor(choices)}
        </select>
      )}
    </Field>
  );
}

export function Toggle({ label, on, set }: { label: string; on: boolean; set: (on: boolean) => void }): VNode {
  return (
    <button class="quiet" aria-pressed={on} onClick={() => set(!on)}>
      {label}
    </button>
  );
}

interface TypedProps {
  name: OptionName;
  /** As it is shown. Empty for the default. */
  value: string;
  placeholder?: string;
  disabled?: boolean;
}

function readTyped(name: OptionName, text: string): unknown {
  if (text.trim() === '') return null;
  if (name === 'initialWeights') return splitNumbers(text);
  if (name === 'missing') return text.split(',').map((each) => each.trim());
  if (name === 'encoding') return text.trim();
  const value = numberOrText(text.replace(',', '.'));
  return typeof value === 'number' ? value : text.trim();
}

/** An option that is typed. The editor checks it, and what it refuses stays here with the reason. */
function OptionInput({ id, name, value, placeholder, disabled }: TypedProps & { id: string }): VNode {
  const [draft, setDraft] = useState<{ text: string; error?: string } | undefined>(undefined);
  // An ordinary effect runs a frame later, and would wipe what was typed in between.
  useLayoutEffect(() => setDraft(undefined), [value]);
  const send = (text: string): void =>
    void host.change({ [name]: readTyped(name, text) }).then(
      () => setDraft(undefined),
      (error: unknown) => setDraft({ text, error: problemOf(error).message }),
    );
  return (
    <>
      <input
        id={id}
        type="text"
        spellcheck={false}
        value={draft?.text ?? value}
        placeholder={placeholder}
        disabled={disabled}
        aria-invalid={Boolean(draft?.error)}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onChange={(event) => send(event.currentTarget.value)}
      />
      {draft?.error && (
        <p class="invalid" role="alert">
          {draft.error}
        </p>
      )}
    </>
  );
}

export function Typed({ label, help, wide, ...input }: FieldProps & TypedProps): VNode {
  return (
    <Field label={label} help={help} wide={wide}>
      {(id) => <OptionInput id={id} {...input} />}
    </Field>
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

export function LogSlider({ name, value, position, range: [low, high], zero, disabled, ...field }: SliderProps): VNode {
  // While it is dragged, the thumb must not jump back to a value that the editor is only now echoing.
  const [held, setHeld] = useState<number | undefined>(undefined);
  const slide = (power: number): void => {
    setHeld(power);
    void host.change({ [name]: zero && power === low ? 0 : Number((10 ** power).toPrecision(2)) });
  };
  return (
    <Field {...field}>
      {(id) => (
        <div class="slider">
          <input
            type="range"
            aria-label={`${field.label} slider`}
            aria-valuetext={formatShort(position)}
            min={low}
            max={high}
            step={0.1}
            value={held ?? Math.max(low, Math.log10(position))}
            disabled={disabled}
            onInput={(event) => slide(event.currentTarget.valueAsNumber)}
            onBlur={() => setHeld(undefined)}
          />
          <OptionInput id={id} name={name} value={value === 'cv' ? value : formatShort(value, 4)} disabled={disabled} />
        </div>
      )}
    </Field>
  );
}
