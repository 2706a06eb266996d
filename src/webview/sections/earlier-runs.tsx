// The runs of this panel side by side, each with a way back to it.
import type { VNode } from 'preact';
import { STATUS_WORDS } from '../../report/figures';
import { formatCount, formatNumber } from '../../report/format';
import { describeRun, isOutdated } from '../../report/runs';
import { edit } from '../host';
import { Headings, Scrolling } from '../parts/tables';
import type { SectionProps } from './props';

export function Runs({ state: { runs } }: SectionProps): VNode | null {
  if (runs.length < 2) return null;
  const [current] = runs;
  return (
    <div class="stack">
      <div class="heading">
        <h2>Runs</h2>
        <button class="quiet" onClick={() => edit({ type: 'clearRuns' })}>
          Clear earlier runs
        </button>
      </div>
      <Scrolling label="Runs">
        <Headings left={3} labels={['Run', 'Options', 'Status', 'Iterations', 'Final cost', 'Fit', 'Action']} />
        <tbody>
          {runs
            .toSorted((a, b) => b.number - a.number)
            .map((run) => (
              <tr key={run.number}>
                <th scope="row">{run.number}</th>
                <td class="left name">{describeRun(run, runs)}</td>
                <td class="left">{STATUS_WORDS[run.convergence.status]}</td>
                <td>{formatCount(run.convergence.iterations)}</td>
                <td>{formatNumber(run.convergence.finalCost, 5)}</td>
                <td>{run.score}</td>
                <td>
                  {run === current ? (
                    'shown'
                  ) : (
                    <button
                      class="link"
                      aria-label={
                        isOutdated(run, current)
                          ? `Repeat run ${run.number} on the new data`
                          : `Go back to run ${run.number}`
                      }
                      onClick={() => edit({ type: 'goBack', number: run.number })}
                    >
                      {isOutdated(run, current) ? 'Repeat' : 'Go back'}
                    </button>
                  )}
                </td>
              </tr>
            ))}
        </tbody>
      </Scrolling>
    </div>
  );
}
