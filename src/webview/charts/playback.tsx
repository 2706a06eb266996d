// The solver's path over the cost, to play and to step through.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Landscape } from '../../report/details';
import { formatCount, formatNumber } from '../../report/format';
import type { Series } from './config';
import { bowlLevels, contourDots } from './contours';
import { Plot } from './plot';

interface Props {
  landscape: Landscape;
  note?: string;
  /** A second picture that follows the step. */
  companion?: (step: number) => ComponentChildren;
}

export function Playback({ landscape, note, companion }: Props): VNode {
  const { axes, costs, path } = landscape;
  const end = path.length - 1;
  const [chosen, setStep] = useState(Infinity);
  const [playing, setPlaying] = useState(false);
  const step = Math.min(chosen, end);
  useEffect(() => setStep(Infinity), [landscape]);
  useEffect(() => {
    if (!playing) return undefined;
    // The early steps are the long ones, so they get more time.
    const timer = setTimeout(
      () => (step < end ? setStep(step + 1 + Math.floor(step / 60)) : setPlaying(false)),
      step < 25 ? 130 : 45,
    );
    return () => clearTimeout(timer);
  }, [playing, step, end]);

  const ground = useMemo((): Series => {
    if (axes.length === 1)
      return { dots: costs.map((y, i) => ({ x: axes[0].values[i], y })), color: 'muted', line: 1.5 };
    return { dots: contourDots(axes, costs, bowlLevels(costs)), color: 'muted', line: 1, opacity: 0.7 };
  }, [landscape]);
  const walked = path.slice(0, step + 1).map((point) => ({
    ...point,
    tip: `Iteration ${formatCount(point.iteration)}, cost ${formatNumber(point.cost, 5)}`,
  }));
  const turn = walked.findIndex((point) => point.phase === 'newton');
  const here = path[step];
  const [x, y = { title: 'Cost' }] = axes.map(({ name, values }) => ({
    title: name,
    min: values[0],
    max: values.at(-1),
  }));
  const go = (to: number): void => {
    setPlaying(false);
    setStep(Math.max(0, to));
  };
  return (
    <>
      <div class={companion ? 'columns' : undefined}>
        <Plot
          title={axes.length === 1 ? 'The path along the curve' : 'The path over the contours of the cost'}
          alt={`From ${formatNumber(path[0].x)}, ${formatNumber(path[0].y)} to ${formatNumber(path[end].x)}, ${formatNumber(path[end].y)}.`}
          note={note}
          height={290}
          x={x}
          y={y}
          series={[
            { dots: [walked[step]], color: 'text', radius: 5 },
            { dots: turn < 0 ? [] : walked.slice(Math.max(0, turn - 1)), color: 1, line: 1.5, radius: 2.5 },
            { dots: turn < 0 ? walked : walked.slice(0, turn), color: 0, line: 1.5, radius: 2.5 },
            ground,
          ]}
        />
        {companion?.(step)}
      </div>
      <div class="row player">
        <button
          class="primary"
          onClick={() => {
            if (!playing && step === end) setStep(0);
            setPlaying(!playing);
          }}
        >
          {playing ? 'Pause' : 'Play'}
        </button>
        <button onClick={() => go(step - 1)}>Back</button>
        <button onClick={() => go(step === end ? 0 : step + 1)}>Step</button>
        <input
          type="range"
          aria-label="Iteration"
          aria-valuetext={String(here.iteration)}
          min={0}
          max={end}
          value={step}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <output>
          Iteration {formatCount(here.iteration)}, cost {formatNumber(here.cost, 5)}
        </output>
      </div>
    </>
  );
}
