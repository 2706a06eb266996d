// The frame of the panel: its header, options and tabs.
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { CODE_KINDS, codeKindsFor } from '../report/details';
import type { PanelState } from '../report/protocol';
import { CostCurve } from './charts/cost-curve';
import { act, host, useView } from './host';
import { Banners } from './parts/banners';
import { ColumnList } from './parts/column-list';
import { Controls } from './parts/controls';
import { Toggle } from './parts/fields';
import { Header, UndoRedo } from './parts/header';
import { Menu, Tabs, type MenuItem } from './parts/navigation';
import { Failure } from './parts/notices';
import { reportHtml } from './report';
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

function exportMenu(props: SectionProps): MenuItem[][] {
  const { kind, source, hasScripts } = props.state;
  const ofAnalysis: MenuItem[] = [
    ['Save analysis…', () => act({ name: 'saveAnalysis' })],
    ['Edit analysis as text', () => act({ name: 'editSource' })],
  ];
  return [
    [
      ...(kind === 'fit' ? ofAnalysis.slice(0, source ? 2 : 1) : []),
      ['Save model…', () => act({ name: 'saveModel' })],
      ['Save report as HTML…', () => void reportHtml(props).then((html) => act({ name: 'saveReport', html }))],
    ],
    (['Markdown', 'CSV', 'LaTeX'] as const).map((format) => [
      `Copy table as ${format}`,
      () => act({ name: 'copyTable', format: format.toLowerCase() as Lowercase<typeof format> }),
    ]),
    codeKindsFor(hasScripts).map((code) => [CODE_KINDS[code].title, () => act({ name: 'exportCode', kind: code })]),
  ];
}

function tabsOf({ kind, result }: PanelState): string[] {
  if (kind === 'fit') return Object.keys(SECTIONS);
  const tested = result?.testMetrics ?? result?.crossValidation;
  return result ? ['Summary', 'Statistics', ...(tested ? ['Validation'] : []), 'Predict'] : [];
}

/** No error hides the control that cures it: those of Data and Validation need no result. */
function Section({ state, tab }: { state: PanelState; tab: string }): VNode | null {
  const { kind, result, problem, curve, busy, title } = state;
  const hasFailed = kind === 'fit' && problem !== null && problem.kind !== 'cancelled';
  const hasModel = Boolean(result?.coefficients.length);
  if (kind === 'fit' && tab === 'Validation' && !hasModel) return <Validation state={state} />;
  if (tab === 'Data') return <Data state={state} />;
  if (hasFailed) return <Data state={state} besideList={state.view.showsColumns} />;
  if (curve) return <CostCurve history={curve} height={320} />;
  if (!result) return busy ? <p class="note waiting">{`${busy} ${title}…`}</p> : null;
  // A run that diverged has only its curve and its path to show.
  const Shown = SECTIONS[hasModel || tab === 'Descent' ? tab : 'Summary'];
  return <Shown state={state} result={result} />;
}

function FitView({ state }: { state: PanelState }): VNode {
  const { kind, result, curve, busy, data } = state;
  const [chosenTab, setTab] = useView('tab');
  const [showsColumns, setShowsColumns] = useView('showsColumns');
  const tabs = tabsOf(state);
  const tab = tabs.includes(chosenTab) ? chosenTab : 'Summary';
  return (
    <>
      <Header state={state}>
        {kind === 'fit' && <UndoRedo {...state} />}
        {result && result.coefficients.length > 0 && <Menu label="Export" groups={exportMenu({ state, result })} />}
      </Header>
      <main class="stack">
        {kind === 'fit' && <Controls {...state} />}
        <Banners {...state} />
        {tabs.length > 0 && (
          <div class="tab-bar">
            <Tabs names={tabs} current={tab} choose={setTab} />
            {kind === 'fit' && tab !== 'Data' && <Toggle label="Columns" on={showsColumns} set={setShowsColumns} />}
          </div>
        )}
        <div class="beside">
          <div class="stack">
            <Failure state={state} />
            <div
              id="section"
              role={tabs.length ? 'tabpanel' : undefined}
              aria-labelledby={tabs.length ? `tab-${tab}` : undefined}
              class={busy && result && (tab === 'Data' || !curve) ? 'stale' : undefined}
            >
              <Section state={state} tab={tab} />
            </div>
          </div>
          {data && showsColumns && tab !== 'Data' && <ColumnList state={state} data={data} />}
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
