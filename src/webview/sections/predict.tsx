import type { VNode } from 'preact';
import type { FormField, RowPrediction } from '../../report/details';
import { metricFigures } from '../../report/figures';
import { formatNumber, formatPercent } from '../../report/format';
import { describeScoredRows } from '../../report/summary';
import { act, host, useDetail, useView } from '../host';
import { Field, Select } from '../parts/fields';
import { Notices } from '../parts/notices';
import { Loaded, MetricTable } from '../parts/tables';
import type { SectionProps } from './props';

function Answer({ target, prediction }: { target: string; prediction: RowPrediction }): VNode {
  if ('reason' in prediction) return <p class="note">No prediction: {prediction.reason}.</p>;
  const { value, interval, probabilities, remark } = prediction;
  return (
    <>
      <p class="note">Predicted {target}</p>
      <p class="predicted">{typeof value === 'number' ? formatNumber(value, 5) : value}</p>
      {interval && (
        <p title="Where the value of one new row falls 95 times in 100.">
          95% prediction interval: {formatNumber(interval[0], 5)} to {formatNumber(interval[1], 5)}
        </p>
      )}
      {probabilities.map(({ label, value: chance }) => (
        <label key={label} class="chance">
          <span>{label}</span>
          <progress value={chance} max={1} />
          <span>{formatPercent(chance)}</span>
        </label>
      ))}
      {remark && <p class="note">{remark}</p>}
    </>
  );
}

function Form({ state, result, fields, ready }: SectionProps & { fields: FormField[]; ready: boolean }): VNode {
  const [form, setForm] = useView('form');
  const typed = new Map(form);
  const set = (name: string, value: string): void => setForm([...new Map(form).set(name, value)]);
  const values = fields.map(({ name, example, levels }) => {
    const value = typed.get(name) ?? example;
    return !levels || levels.includes(value) ? value : example;
  });
  const { value, error } = useDetail(JSON.stringify([state.serial, values]), Boolean(state.busy) || !ready, () =>
    host.predictRow(values),
  );
  return (
    <div class="columns">
      <div class="controls form">
        {fields.map(({ name, levels }, i) =>
          levels ? (
            <Select key={name} label={name} value={values[i]} choices={levels} set={(level) => set(name, level)} />
          ) : (
            <Field key={name} label={name}>
              {(id) => (
                <input
                  id={id}
                  type="text"
                  inputMode="decimal"
                  value={values[i]}
                  onInput={(event) => set(name, event.currentTarget.value)}
                />
              )}
            </Field>
          ),
        )}
      </div>
      <div class="answer" id="prediction" aria-live="polite">
        {value ? <Answer target={result.target} prediction={value} /> : <p class="note">{error}</p>}
      </div>
    </div>
  );
}

export function Predict(props: SectionProps): VNode {
  const { state, result } = props;
  const { evaluation } = state;
  const detail = useDetail(String(state.serial), Boolean(state.busy), () => host.formFields());
  return (
    <div class="stack">
      <h2>One row</h2>
      <Loaded detail={detail}>{(fields) => <Form {...props} fields={fields} ready={detail.current} />}</Loaded>
      <h2 class="divided">A whole file</h2>
      <p class="note">
        Columns match by name, in any order. Predict writes the rows again with their predictions; Evaluate scores rows
        whose target is known.
      </p>
      <div class="row">
        <button class="primary" onClick={() => act({ name: 'predict' })}>
          Predict a file…
        </button>
        <button onClick={() => act({ name: 'evaluate' })}>Evaluate on a file…</button>
      </div>
      {evaluation && (
        <div class="stack" id="evaluation">
          <p>{describeScoredRows(evaluation)}.</p>
          <Notices notices={evaluation.notices} />
          <div class="columns">
            <MetricTable
              figures={metricFigures(result.metrics, evaluation.metrics).filter((figure) => figure.test)}
              beside={evaluation.file}
            />
          </div>
        </div>
      )}
    </div>
  );
}
