// The options that shape a fit. Each change refits at once.
import type { VNode } from 'preact';
import { describeModel, hasCost } from '../../report/models';
import { MODELS } from '../../report/options';
import type { PanelState } from '../../report/protocol';
import { targetOf } from '../../report/roles';
import { act, change, edit, useView } from '../host';
import { Field, Select } from './fields';
import { LogSlider, Typed } from './option-fields';

const SOLVERS = [
  ['auto', 'auto'],
  ['gradient-descent', 'descent'],
  ['newton', 'Newton'],
] as const;

const shown = (value: number | undefined): string => String(value ?? '');

function MoreOptions({ options, result }: PanelState): VNode {
  const ofResult = (result?.rest ? [result.classes![1], ...result.rest] : result?.classes) ?? [];
  const classes = [...new Set([...ofResult, ...(options.positive === undefined ? [] : [options.positive])])].sort();
  return (
    <div class="controls more" id="more-options">
      {classes.length > 0 && (
        <Select
          label="Positive class"
          help="The class whose probability is modelled. Among more than two, it is set against the rest."
          value={options.positive ?? ''}
          choices={[['', 'default'], ...classes]}
          set={(positive) => change({ positive: positive || null })}
        />
      )}
      <Typed
        label="L1 ratio"
        help="0 is ridge, which shrinks weights. 1 is lasso, which sets some to zero."
        name="l1Ratio"
        value={shown(options.l1Ratio)}
      />
      {!hasCost(options.model) ? (
        <Typed label="Epochs" help="The most passes over the rows." name="epochs" value={shown(options.epochs)} />
      ) : (
        <>
          <Typed
            label="Tolerance"
            help="Descent stops once no parameter moves by this much."
            name="tolerance"
            value={shown(options.tolerance)}
            placeholder={result ? describeModel(result.model).likelihood?.tolerance.toExponential() : undefined}
          />
          <Typed label="Max. iterations" name="maxIterations" value={shown(options.maxIterations)} />
        </>
      )}
      <Typed
        label="Initial bias"
        help="In the file's units."
        name="initialBias"
        value={shown(options.initialBias)}
        placeholder="0"
      />
      <Typed
        wide
        label="Initial weights"
        help="One for each term, in the file's units."
        name="initialWeights"
        value={options.initialWeights?.join(', ') ?? ''}
        placeholder="0, 0, …"
      />
      <div class="row">
        <button onClick={() => act({ name: 'pickWeights' })}>Weights from file…</button>
        <button
          title="Write the model, solver, rate, λ and the like to the settings"
          onClick={() => act({ name: 'saveDefaults' })}
        >
          Save as default
        </button>
        <button title="Forget every choice made for this file" onClick={() => edit({ type: 'reset' })}>
          Reset
        </button>
      </div>
    </div>
  );
}

export function Controls(state: PanelState): VNode {
  const { options, data, result, source } = state;
  const columns = data?.columns.map((column) => column.name) ?? [];
  const target = data ? targetOf(options, data) : (options.target ?? '');
  const [more, setMore] = useView('showsMore');
  const inEpochs = !hasCost(options.model);
  const penaltyTop = Math.ceil(Math.log10(data?.rows ?? 100)) + 2;
  return (
    <section aria-label="Options">
      <div class="controls">
        {source && source.models.length > 1 && (
          <Select
            label="Showing"
            help="The analysis file has several models."
            value={String(source.shown)}
            choices={source.models.map((name, i) => [String(i), name] as const)}
            set={(index) => edit({ type: 'showModel', index: Number(index) })}
          />
        )}
        <Select
          wide
          label="Target"
          help="The column to predict."
          value={target}
          choices={columns.includes(target) ? columns : [[target, data ? `${target} (not found)` : target], ...columns]}
          set={(name) => change({ target: name })}
          disabled={!data}
        />
        <Select
          label="Model"
          option="model"
          help="Auto goes by the target: two values, more classes, or numbers."
          value={options.model}
          choices={MODELS}
          set={(model) => change({ model })}
        />
        <Select
          label="Solver"
          option="solver"
          help="Auto runs gradient descent, and lets Newton's method finish."
          value={options.solver}
          choices={SOLVERS}
          set={(solver) => change({ solver })}
          disabled={inEpochs}
        />
        <LogSlider
          wide
          label="Learning rate"
          help="The size of each step. Too small crawls, and too large diverges."
          name="learningRate"
          value={options.learningRate}
          position={options.learningRate}
          range={[options.standardize ? -4 : -12, 1.5]}
          disabled={inEpochs || options.solver === 'newton'}
        />
        <LogSlider
          wide
          zero
          label="Penalty λ"
          help="Shrinks the weights, which tames overfitting. Type cv to choose it by cross-validation."
          name="lambda"
          value={options.lambda}
          position={options.lambda === 'cv' ? (result?.lambda ?? 0) : options.lambda}
          range={[-4.1, penaltyTop]}
          disabled={inEpochs}
        />
        <div class="row">
          <Field
            label="Standardize"
            option="standardize"
            help="Z-score the features, so that one learning rate and one λ suit them all."
          >
            {(id) => (
              <input
                id={id}
                type="checkbox"
                checked={options.standardize}
                onChange={(event) => change({ standardize: event.currentTarget.checked })}
              />
            )}
          </Field>
          <button class="quiet disclosure" aria-expanded={more} onClick={() => setMore(!more)}>
            More
          </button>
        </div>
      </div>
      {more && <MoreOptions {...state} />}
    </section>
  );
}
