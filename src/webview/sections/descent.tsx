// How the solver got there: its path, other rates, and earlier runs.
import type { VNode } from 'preact';
import type { ParameterPaths, RateComparison } from '../../report/details';
import { formatCount, formatDecimal, formatNumber, formatShort } from '../../report/format';
import { logistic } from '../../report/logistic';
import { hasCost } from '../../report/models';
import { DASHES } from '../charts/config';
import { costDots } from '../charts/cost-curve';
import { Playback } from '../charts/playback';
import { Plot } from '../charts/plot';
import { FitPicture } from '../charts/rows';
import { change, host, useDetail, useView } from '../host';
import { Select } from '../parts/fields';
import { Loaded } from '../parts/tables';
import { Runs } from './earlier-runs';
import type { SectionProps } from './props';

const onSample = (rows: number | undefined): string =>
  rows ? `Drawn from a sample of ${formatCount(rows)} rows.` : '';

function Contours({ state, result, names, ready }: SectionProps & { names: string[]; ready: boolean }): VNode {
  const [kept, setKept] = useView('axes');
  const usual = names.length === 2 ? [0, 1] : [1, 2];
  const wanted = kept.map((name) => names.indexOf(name));
  const pair = wanted.length === 2 && !wanted.includes(-1) ? wanted : usual;
  const detail = useDetail(`${state.serial} ${String(pair)}`, Boolean(state.busy) || !ready, async () => {
    const landscape = await host.landscape(pair[0], pair[1]);
    return {
      result,
      landscape,
      diagnostics: landscape.lines && result.coefficients.length ? await host.diagnostics() : undefined,
    };
  });
  const choose = (axis: number, name: string): void => {
    const next = pair.map((at) => names[at]);
    setKept(next.includes(name) ? (next[axis] === name ? next : next.toReversed()) : next.with(axis, name));
  };
  return (
    <div class="stack">
      {names.length > 2 && (
        <div class="controls">
          {['Across', 'Up'].map((label, axis) => (
            <Select
              key={label}
              wide
              label={label}
              value={names[pair[axis]]}
              choices={names}
              set={(name) => choose(axis, name)}
            />
          ))}
        </div>
      )}
      <Loaded detail={detail}>
        {({ result: shown, landscape, diagnostics }) => {
          const lineAt =
            (step: number) =>
            (x: number): number => {
              const [intercept, slope] = landscape.lines![step];
              return shown.classes ? logistic(intercept + slope * x) : intercept + slope * x;
            };
          return (
            <Playback
              landscape={landscape}
              note={`${names.length > 2 ? 'The contours hold the other parameters at their final values. ' : ''}${onSample(landscape.sampledRows)}`}
              companion={
                diagnostics &&
                ((step) => (
                  <FitPicture result={shown} diagnostics={diagnostics} curve={lineAt(step)} start={lineAt(0)} />
                ))
              }
            />
          );
        }}
      </Loaded>
    </div>
  );
}

function Paths({ paths, iterations, names, epochs }: ParameterPaths & { epochs: boolean }): VNode {
  return (
    <Plot
      title="Each parameter's path"
      alt={paths.map(({ name, values }) => `${name} ends at ${formatNumber(values.at(-1))}`).join('; ')}
      note={
        paths.length < names.length
          ? `The ${paths.length} that moved most. Click a name to hide it.`
          : 'Click a name to hide it.'
      }
      height={290}
      x={{ title: epochs ? 'Epoch' : 'Iteration', counts: true, log: !epochs }}
      y={{ title: 'Standardized value' }}
      series={paths.map(({ name, values }, k) => ({
        label: name,
        dots: values.map((y, i) => ({ x: iterations[i], y })),
        color: k,
        line: 1.75,
        dash: DASHES[k % 4],
      }))}
    />
  );
}

function Rates({ trials, best, largestStable, sampledRows }: RateComparison): VNode {
  const start = trials[0].history[0].cost;
  const remark = (rate: number, diverged: boolean): string =>
    [diverged && 'diverges', rate === best && 'best', rate === largestStable && 'largest stable']
      .filter(Boolean)
      .join(', ');
  return (
    <div class="stack">
      <Plot
        title="Learning rates compared"
        alt={`The best is ${formatDecimal(best)}, and the largest stable one ${formatDecimal(largestStable)}.`}
        note={onSample(sampledRows)}
        height={290}
        x={{ title: 'Iteration', counts: true, log: true }}
        y={{ title: 'Cost', min: 0, max: 1.5 * start }}
        series={trials.map(({ rate, diverged, history }, k) => ({
          label: `${formatShort(rate)}${remark(rate, diverged) && ` (${remark(rate, diverged)})`}`,
          dots: costDots(history).map(({ x, y }) => ({ x, y: Math.min(y!, 100 * start) })),
          color: k,
          line: rate === best ? 3 : 1.5,
          dash: rate === best ? [] : DASHES[1 + (k % 3)],
        }))}
      />
      <div class="row">
        <button onClick={() => change({ learningRate: best })}>Use rate {formatShort(best)}</button>
      </div>
    </div>
  );
}

function RateFinder({ state }: SectionProps): VNode {
  const [wanted, setWanted] = useView('comparesRates');
  const detail = useDetail(String(state.serial), Boolean(state.busy) || !wanted, () => host.compareRates());
  if (wanted) return <Loaded detail={detail}>{(comparison) => <Rates {...comparison} />}</Loaded>;
  return (
    <div class="invitation">
      <p>See six learning rates side by side, from one that crawls to one that diverges.</p>
      <button class="primary" onClick={() => setWanted(true)}>
        Compare rates
      </button>
    </div>
  );
}

export function Descent(props: SectionProps): VNode {
  const { state, result } = props;
  const detail = useDetail(String(state.serial), Boolean(state.busy), () => host.paths());
  const epochs = !hasCost(result.model);
  const names = detail.value?.names ?? [];
  return (
    <div class="stack">
      {!epochs && names.length > 1 && <Contours {...props} names={names} ready={detail.current} />}
      <div class={epochs ? undefined : 'columns'}>
        <Loaded detail={detail}>{(paths) => <Paths {...paths} epochs={epochs} />}</Loaded>
        {!epochs && <RateFinder {...props} />}
      </div>
      <Runs {...props} />
    </div>
  );
}
