// Does it hold on new data, and which λ?
import type { VNode } from 'preact';
import { metricFigures } from '../../report/figures';
import { formatNumber, formatShort, plural } from '../../report/format';
import { hasCost } from '../../report/models';
import type { CrossValidation } from '../../report/result';
import { DASHES, type Dot } from '../charts/config';
import { Plot } from '../charts/plot';
import { act, change } from '../host';
import { stopTesting } from '../parts/banners';
import { Select } from '../parts/fields';
import { Typed } from '../parts/option-fields';
import { MetricTable } from '../parts/tables';
import type { SectionProps } from './props';

const FRACTIONS = [0.1, 0.2, 0.25, 0.3, 0.5];
const NAMED_PATHS = 10;

/** Its controls cure some errors, so they need no result. */
type Props = Omit<SectionProps, 'result'> & Partial<SectionProps>;

function HeldOut({ state: { options, testFile, kind }, result, whole }: Props): VNode {
  const fractions = [...new Set([...FRACTIONS, options.testFraction || FRACTIONS[0]])].map(
    (share) => [String(share), `${formatShort(100 * share)}% of the rows`] as const,
  );
  return (
    <div class="stack">
      <h2>Does it hold on new data?</h2>
      {kind === 'fit' && !whole && (
        <div class="controls">
          <Select
            wide
            label="Test on"
            value={testFile ? 'file' : String(options.testFraction ?? 0)}
            choices={[['0', 'nothing'], ...fractions, ...(testFile ? [['file', testFile] as const] : [])]}
            set={(share) =>
              testFile && share === '0' ? stopTesting() : change({ testFraction: Number(share) || null })
            }
          />
          <Typed
            label="Seed"
            help="Decides which rows are held out, and the folds."
            name="seed"
            value={String(options.seed)}
          />
          <div class="row">
            <button onClick={() => act({ name: 'pickFile', role: 'test' })}>Test file…</button>
          </div>
        </div>
      )}
      {result?.testMetrics ? (
        <div class="columns">
          <MetricTable
            figures={metricFigures(result.metrics, result.testMetrics).filter((figure) => figure.test)}
            beside="Test"
          />
          <p class="note">
            Fitted on {plural(result.rows.used, 'row')}, and tested on {plural(result.rows.test!, 'other')}. Test
            figures far worse than the training ones mean overfitting: try a larger λ or fewer terms. The cost curve
            shows the test cost too.
          </p>
        </div>
      ) : (
        <p class="note">
          A model always looks better on the rows that it was fitted to. Hold some out to see how it does on others.
        </p>
      )}
    </div>
  );
}

function Path({ validation, lambda, live }: { validation: CrossValidation; lambda: number; live: boolean }): VNode {
  const { path, best, oneStandardError, measure, terms } = validation;
  const dots = (y: (point: CrossValidation['path'][0]) => number): Dot[] =>
    path.map((point) => ({
      x: point.lambda,
      y: y(point),
      tip: `λ ${formatShort(point.lambda)}: ${formatNumber(y(point))}`,
      pick: live ? () => change({ lambda: point.lambda }) : undefined,
    }));
  const marks = [
    { x: best, label: 'best' },
    { x: oneStandardError, label: '1 SE' },
  ];
  const x = { title: 'λ', log: true, min: path.at(-1)!.lambda, max: path[0].lambda };
  const chosen = dots((point) => point.error).filter((dot) => dot.x === lambda);
  return (
    <div class="columns">
      <Plot
        title="Cross-validated error"
        alt={`It is least at λ = ${formatShort(best)}, and within one standard error of that up to ${formatShort(oneStandardError)}.`}
        note={`The band is one standard error each way.${live ? ' Click the curve to take that λ.' : ''}`}
        height={280}
        x={x}
        y={{ title: measure[0].toUpperCase() + measure.slice(1) }}
        marks={marks}
        series={[
          { dots: chosen, color: 1, radius: 5 },
          { dots: dots((point) => point.error), color: 0, line: 2 },
          { dots: dots((point) => point.error + point.stdError), color: 0, line: 0, opacity: 0.18, band: true },
          { dots: dots((point) => point.error - point.stdError), color: 0, line: 0, opacity: 0.18 },
        ]}
      />
      <Plot
        title="Coefficient paths"
        alt={`How each weight shrinks as λ grows. ${terms[0]} is the largest.`}
        height={280}
        x={x}
        y={{ title: 'Standardized weight' }}
        marks={marks.map((mark) => ({ x: mark.x }))}
        series={terms.map((term, k) => {
          const line = { dots: dots((point) => point.weights[k]), line: 1.5 };
          return k < NAMED_PATHS
            ? { ...line, label: term, color: k, dash: DASHES[k % 4] }
            : { ...line, color: 'muted', opacity: 0.5 };
        })}
      />
    </div>
  );
}

export function Validation(props: Props): VNode {
  const { state, result, whole } = props;
  const validation = result && (result.crossValidation ?? state.validation);
  const isPenalizable = hasCost(result?.model ?? state.options.model);
  const live = state.kind === 'fit' && !whole;
  return (
    <div class="stack">
      {(live || result?.testMetrics) && <HeldOut {...props} />}
      {(live || validation) && isPenalizable && <h2 class="divided">Which λ?</h2>}
      {live && isPenalizable && (
        <div class="controls">
          <Select
            wide
            label="Penalty"
            option="l1Ratio"
            value={String(state.options.l1Ratio)}
            choices={[
              ...new Map([
                [String(state.options.l1Ratio), `L1 ratio ${state.options.l1Ratio}`],
                ['0', 'ridge'],
                ['0.5', 'elastic net'],
                ['1', 'lasso'],
              ]),
            ]}
            set={(ratio) => change({ l1Ratio: Number(ratio) })}
          />
          <Typed label="Folds" name="folds" value={String(state.options.folds)} />
          <div class="row">
            <button class="primary" onClick={() => change({ lambda: 'cv' })}>
              Choose λ by cross-validation
            </button>
            {validation && (
              <button onClick={() => change({ lambda: validation.oneStandardError })}>
                Use the one-standard-error λ
              </button>
            )}
          </div>
        </div>
      )}
      {validation && <Path validation={validation} lambda={result.lambda} live={live} />}
    </div>
  );
}
