import type { VNode } from 'preact';
import type { MinimizeRequest } from '../../report/details';
import { formatNumber, formatShort, plural } from '../../report/format';
import type { PanelState } from '../../report/protocol';
import type { Minimum } from '../../report/result';
import { readTypedNumber } from '../../report/typed';
import { CostCurve } from '../charts/cost-curve';
import { Playback } from '../charts/playback';
import { act, useView } from '../host';
import { Field, Select } from '../parts/fields';
import { Failure, Notices } from '../parts/notices';
import { ConvergenceFigures } from '../parts/tables';

const EXAMPLES: [string, MinimizeRequest][] = [
  ['A parabola', { formula: '(x - 2)^2 + 1', isGradient: false, start: 'x=-3', learningRate: 0.1 }],
  ['A narrow valley', { formula: 'x^2 + 8*y^2', isGradient: false, start: 'x=4, y=1.5', learningRate: 0.11 }],
  ['Two minima', { formula: 'x^4 - 3*x^2 + x', isGradient: false, start: 'x=2', learningRate: 0.02 }],
  [
    "Rosenbrock's banana",
    { formula: '(1 - x)^2 + 100*(y - x^2)^2', isGradient: false, start: 'x=-1.2, y=1', learningRate: 0.001 },
  ],
];

function verdictOf({ point, convergence: { status, finalCost, iterations } }: Minimum, isGradient: boolean): string {
  if (status === 'diverged') return 'Gradient descent diverged, so there is no minimum to show.';
  const place = Object.entries(point)
    .map(([name, value]) => `${name} = ${formatShort(value, 6)}`)
    .join(', ');
  const value = isGradient ? '' : `, where the function is ${formatNumber(finalCost, 6)}`;
  return `After ${plural(iterations, 'step')}, descent ${status === 'converged' ? 'came to rest' : 'stopped short of a minimum,'} at ${place}${value}.`;
}

export function Minimize({ state }: { state: PanelState }): VNode {
  const { request, minimum, landscape, curve, options } = state;
  const [edits, setEdits] = useView('formula');
  const form = {
    formula: request?.formula ?? '',
    start: request?.start ?? '',
    rate: String(request?.learningRate ?? options.learningRate),
    given: request?.isGradient ? 'gradient' : 'function',
    ...edits,
  };
  const run = (next: MinimizeRequest): void => {
    setEdits({});
    act({ name: 'minimize', request: next });
  };
  const submit = (): void =>
    run({
      formula: form.formula,
      start: form.start,
      isGradient: form.given === 'gradient',
      learningRate: readTypedNumber(form.rate) as number,
    });
  const input =
    (name: keyof typeof form, placeholder: string) =>
    (id: string): VNode => (
      <input
        id={id}
        type="text"
        spellcheck={false}
        value={form[name]}
        placeholder={placeholder}
        onInput={(event) => setEdits({ ...edits, [name]: event.currentTarget.value })}
        onKeyDown={(event) => event.key === 'Enter' && submit()}
      />
    );
  return (
    <div class="stack">
      <div class="controls formula">
        <Select
          label="Given"
          value={form.given}
          choices={['function', 'gradient']}
          set={(given) => setEdits({ ...edits, given })}
        />
        <Field wide label={form.given === 'gradient' ? 'Partial derivatives' : 'Function'}>
          {input('formula', form.given === 'gradient' ? '2*x; 3*y^2' : '(x - 1)^2 + 2*y^2')}
        </Field>
        <Field label="Start">{input('start', 'x=3, y=1')}</Field>
        <Field label="Learning rate">{input('rate', '0.1')}</Field>
        <div class="row">
          <button class="primary" onClick={submit}>
            Minimize
          </button>
        </div>
      </div>
      <Failure state={state} />
      {!minimum && !curve && (
        <div class="invitation">
          <p>Type a function and a start to watch gradient descent on it, or try one of these.</p>
          <div class="row">
            {EXAMPLES.map(([label, example]) => (
              <button key={label} onClick={() => run(example)}>
                {label}
              </button>
            ))}
          </div>
        </div>
      )}
      {curve && <CostCurve history={curve} height={290} />}
      {minimum && !curve && (
        <div>
          <p class="verdict" id="verdict" aria-live="polite">
            {verdictOf(minimum, request!.isGradient)}
          </p>
          <Notices
            notices={minimum.notices}
            apply={({ change }) => run({ ...request!, ...(change as Partial<MinimizeRequest>) })}
          />
          <div class={landscape ? 'columns' : undefined}>
            {landscape && (
              <div>
                <Playback landscape={landscape} />
              </div>
            )}
            <div class="stack">
              <CostCurve history={minimum.convergence.history} height={290} />
              <ConvergenceFigures convergence={minimum.convergence} />
            </div>
          </div>
        </div>
      )}
    </div>
  );
}
