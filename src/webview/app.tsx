// The frame of the panel: its header, options and tabs.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { CODE_KINDS, type CodeKind } from '../report/details';
import { STATUS_WORDS } from '../report/figures';
import type { PanelState } from '../report/protocol';
import { describeRows, modelName } from '../report/summary';
import { CostCurve } from './charts/cost-curve';
import { act, host, useKept } from './host';
import { Controls } from './parts/controls';
import { Menu, Tabs, type MenuItem } from './parts/navigation';
import { Failure } from './parts/notices';
import { reportHtml } from './report';
import { useRuns } from './runs';
import { Data } from './sections/data';
import { Descent } from './sections/descent';
import { Diagnostics } from './sections/diagnostics';
import { Minimize } from './sections/minimize';
import { Predict } from './sections/predict';
import type { SectionProps } from './sections/props';
import { Statistics } from './sections/statistics';
import { Summary } from './sections/summary';
import { Validation } from './sections/validation';

const SECTIONS: Record<string, (props: SectionProps) => VNode> = {
  Summary,
  Statistics,
  Diagnostics,
  Descent,
  Validation,
  Data,
  Predict,
};
/** These have something to show for a run that diverged. */
const WITHOUT_MODEL = ['Summary', 'Descent', 'Data'];

function exportMenu(props: SectionProps): MenuItem[][] {
  const live = props.state.kind === 'fit';
  const kinds = (Object.keys(CODE_KINDS) as CodeKind[]).filter((kind) => live || !kind.endsWith('script'));
  return [
    [
      ['Save model…', () => act({ name: 'saveModel' })],
      ['Save report as HTML…', () => void reportHtml(props).then((html) => act({ name: 'saveReport', html }))],
    ],
    (['Markdown', 'CSV', 'LaTeX'] as const).map((format) => [
      `Copy table as ${format}`,
      () => act({ name: 'copyTable', format: format.toLowerCase() as Lowercase<typeof format> }),
    ]),
    kinds.map((kind) => [CODE_KINDS[kind].title, () => act({ name: 'exportCode', kind })]),
  ];
}

function Header({
  state: { title, busy, result, minimum },
  children,
}: {
  state: PanelState;
  children?: ComponentChildren;
}): VNode {
  const status = (result ?? minimum)?.convergence.status;
  const stale = busy ? 'stale' : '';
  return (
    <header class="top">
      <h1>{title}</h1>
      {status && <span class={`status ${status} ${stale}`}>{STATUS_WORDS[status]}</span>}
      {result && (
        <p class={`note ${stale}`} id="subject">
          {modelName(result)} on {describeRows(result)}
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

function FitView({ state }: { state: PanelState }): VNode {
  const { kind, result, problem, evaluation, curve, busy } = state;
  const [tab, setTab] = useKept('tab', 'Summary');
  const runs = useRuns(state);
  useEffect(() => {
    if (evaluation) setTab('Predict');
  }, [evaluation]);

  const tested = result?.testMetrics ?? result?.crossValidation;
  const names =
    kind === 'fit' ? Object.keys(SECTIONS) : ['Summary', 'Statistics', ...(tested ? ['Validation'] : []), 'Predict'];
  const current = names.includes(tab) ? tab : 'Summary';
  const hasModel = Boolean(result?.coefficients.length);
  // Without a result, the Data section is where most causes are mended.
  const showData = kind === 'fit' && (current === 'Data' || (problem !== null && problem.kind !== 'cancelled'));
  const Section = SECTIONS[hasModel || WITHOUT_MODEL.includes(current) ? current : 'Summary'];
  return (
    <>
      <Header state={state}>
        {result && hasModel && <Menu label="Export" groups={exportMenu({ state, result, runs })} />}
      </Header>
      <main class="stack">
        {kind === 'fit' && <Controls {...state} />}
        {state.outdated && (
          <p class="banner" role="status">
            The file has changed since it was read.{' '}
            <button class="link" onClick={() => act({ name: 'refit' })}>
              Read it and fit again
            </button>
          </p>
        )}
        {result && <Tabs names={names} current={current} choose={setTab} />}
        <Failure state={state} />
        <div
          id="section"
          role={result ? 'tabpanel' : undefined}
          aria-labelledby={result ? `tab-${current}` : undefined}
          class={busy && result && (showData || !curve) ? 'stale' : undefined}
        >
          {showData ? (
            <Data state={state} />
          ) : result && !curve ? (
            <Section state={state} result={result} runs={runs} />
          ) : curve ? (
            <CostCurve history={curve} height={320} />
          ) : (
            busy && (
              <p class="note waiting">
                {busy} {state.title}…
              </p>
            )
          )}
        </div>
      </main>
    </>
  );
}

export function App({ state }: { state: PanelState }): VNode {
  useEffect(() => void host.drawn(state.serial), [state.serial]);
  if (state.kind !== 'minimize') return <FitView state={state} />;
  return (
    <>
      <Header state={state} />
      <main>
        <Minimize state={state} />
      </main>
    </>
  );
}
