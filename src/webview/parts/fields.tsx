// Labelled inputs.
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import type { OptionName } from '../../report/options';
import { change, useOverridden } from '../host';
import { Name } from './name';

export interface FieldProps {
  label: string;
  help?: string;
  wide?: boolean;
  /** The option that it sets. If that overrides a setting, the field says so. */
  option?: OptionName;
}

function Override({ option }: { option: OptionName }): VNode | null {
  const overridden = useOverridden();
  if (!(option in overridden)) return null;
  const setting = String(overridden[option] ?? 'the default');
  return (
    <button
      class="override"
      aria-label={`Back to the setting ${option}: ${setting}`}
      title={`Chosen for this file. Click to go back to the setting: ${setting}.`}
      onClick={() => change({ [option]: null })}
    >
      ↺
    </button>
  );
}

export function Field({
  label,
  help,
  wide,
  option,
  children,
}: FieldProps & { children: (id: string) => ComponentChildren }): VNode {
  const id = useId();
  return (
    <div class={wide ? 'field wide' : 'field'} title={help}>
      <div class="label">
        <label for={id}>
          <Name text={label} />
        </label>
        {option && <Override option={option} />}
      </div>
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
