import type { VNode } from 'preact';
import { formatCount, formatNumber } from '../../report/format';
import type { HistoryPoint } from '../../report/result';
import { useView } from '../host';
import { Toggle } from '../parts/fields';
import { DASHES, type Dot, type Series } from './config';
import { Plot } from './plot';

export const costDots = (history: HistoryPoint[]): Dot[] =>
  history.map(({ iteration, cost }) => ({ x: iteration, y: cost }));

interface Props {
  history: HistoryPoint[];
  label?: string;
  earlier?: { label: string; history: HistoryPoint[] }[];
  height?: number;
}

export function CostCurve({ history, label, earlier = [], height }: Props): VNode {
  const [logX, setLogX] = useView('logX');
  const [wantLogY, setLogY] = useView('logY');
  const [first, last] = [history.at(0), history.at(-1)];
  const epochs = first?.phase === 'perceptron';
  const positive = history.every((point) => point.cost >= 0);
  const logY = wantLogY && positive && !epochs;

  const turn = history.findIndex((point) => point.phase === 'newton');
  const descent = turn < 0 ? history : history.slice(0, turn);
  const newton = turn < 0 ? [] : history.slice(Math.max(0, turn - 1));
  const tested = history
    .filter((point) => point.testCost !== undefined)
    .map(({ iteration, testCost }) => ({ x: iteration, y: testCost! }));
  const all: Series[] = [
    {
      label: earlier.length && label ? label : 'Gradient descent',
      dots: costDots(descent),
      color: 0,
      line: 2,
      radius: descent.length < 30 ? 2 : 0,
    },
    { label: "Newton's method", dots: costDots(newton), color: 1, line: 2, radius: 3, front: true },
    { label: 'Test rows', dots: tested, color: 2, line: 2, dash: DASHES[1] },
    ...earlier.map((run, i): Series => ({
      label: run.label,
      dots: costDots(run.history),
      color: 3 + (i % 4),
      line: 1.25,
      dash: DASHES[1 + (i % 3)],
    })),
  ];
  const series = all
    .filter((each) => each.dots.length)
    .map((each) => (logY ? { ...each, dots: each.dots.filter((dot) => dot.y! > 0) } : each));
  // On a linear axis, a run that blew up would flatten everything else. It leaves by the top instead.
  const start = Math.max(first?.cost ?? 0, ...earlier.map((run) => run.history[0]?.cost ?? 0));
  const overshot = !logY && start > 0 && series.some((each) => each.dots.some((dot) => dot.y! > 3 * start));
  const [unit, measure] = epochs ? ['Epoch', 'Mistakes'] : ['Iteration', 'Cost'];
  return (
    <Plot
      title={epochs ? 'Mistakes per epoch' : 'Cost curve'}
      alt={
        first && last
          ? `${measure} goes from ${formatNumber(first.cost)} to ${formatNumber(last.cost)} by ${unit.toLowerCase()} ${formatCount(last.iteration)}.`
          : 'No iterations yet.'
      }
      x={{ title: unit, counts: true, log: logX && !epochs, min: epochs ? 1 : undefined }}
      y={{ title: measure, log: logY, counts: epochs, max: overshot ? 3 * start : undefined }}
      series={series}
      marks={turn > 0 ? [{ x: history[turn - 1].iteration, label: 'Newton takes over' }] : []}
      height={height}
    >
      {!epochs && <Toggle label="Log x" on={logX} set={setLogX} />}
      {!epochs && positive && <Toggle label="Log y" on={logY} set={setLogY} />}
    </Plot>
  );
}
