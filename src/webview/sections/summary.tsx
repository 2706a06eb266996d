// The first screen: the verdict, the parameters, convergence and the cost curve.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { equationsOf, equationText } from '../../report/equation';
import { metricFigures } from '../../report/figures';
import { parameterName } from '../../report/format';
import { describeRun, isOutdated } from '../../report/runs';
import { verdictOf } from '../../report/summary';
import { CostCurve } from '../charts/cost-curve';
import { CoefficientTable } from '../parts/coefficients';
import { applyCure, Notices } from '../parts/notices';
import { ConvergenceFigures, Figures } from '../parts/tables';
import type { SectionProps } from './props';

const HEADLINES = new Set(['r2', 'adjustedR2', 'rmse', 'accuracy', 'auc', 'logLoss']);

/** Beside a longer name there is no room for a third number. */
const LONG_NAME = 18;

const AT_FIRST = { terms: 8, classes: 6 };

function Equation({ result, whole }: Pick<SectionProps, 'result' | 'whole'>): VNode {
  const [all, setAll] = useState(whole);
  const [copyLabel, setCopyLabel] = useState('Copy equation');
  const { lines, isWhole } = useMemo(() => equationsOf(result, all ? undefined : AT_FIRST), [result, all]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(equationText(result));
      setCopyLabel('Copied');
    } catch {
      setAll(true);
      setCopyLabel('Cannot copy: select the text');
    }
  };
  return (
    <div class="equation" role="group" aria-label="The fitted equation">
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {!whole && (
        <div class="actions">
          {(all || !isWhole) && (
            <button class="link" onClick={() => setAll(!all)}>
              {all ? 'Show less' : 'Show the whole equation'}
            </button>
          )}
          <button
            class="link"
            aria-live="polite"
            onClick={() => void copy()}
            onBlur={() => setCopyLabel('Copy equation')}
          >
            {copyLabel}
          </button>
        </div>
      )}
    </div>
  );
}

export function Summary({ state, result, whole }: SectionProps): VNode {
  const { convergence, metrics, testMetrics, coefficients } = result;
  const [current, ...earlier] = whole ? [] : state.runs;
  const comparable = earlier.filter((run) => run.subject === current.subject && !isOutdated(run, current)).slice(0, 4);
  const hasLongNames = coefficients.some((row) => (row.level ?? parameterName(row)).length > LONG_NAME);
  const drawn = [current, ...comparable];
  return (
    <>
      <p class="verdict" id="verdict" aria-live="polite">
        {verdictOf(result)}
      </p>
      <Notices
        notices={result.notices}
        apply={state.kind === 'fit' ? applyCure : undefined}
        most={whole ? Infinity : 2}
      />
      <div class={coefficients.length ? 'columns' : undefined}>
        {coefficients.length > 0 && (
          <div class="stack">
            <Figures large figures={metricFigures(metrics, testMetrics).filter(({ name }) => HEADLINES.has(name))} />
            <CoefficientTable
              result={result}
              only={hasLongNames ? ['estimate', 'pValue'] : ['estimate', 'standardized', 'pValue']}
            />
            <Equation result={result} whole={whole} />
          </div>
        )}
        <div class="stack">
          <CostCurve
            history={convergence.history}
            label={comparable.length ? describeRun(current, drawn) : undefined}
            earlier={comparable.map((run) => ({
              label: `Run ${run.number}: ${describeRun(run, drawn)}`,
              history: run.convergence.history,
            }))}
            height={270}
          />
          <ConvergenceFigures convergence={convergence} />
        </div>
      </div>
    </>
  );
}
