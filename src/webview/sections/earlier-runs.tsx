// The runs of this panel side by side, each with a way back to it.
import type { VNode } from 'preact';
import { STATUS_WORDS } from '../../report/figures';
import { formatCount, formatNumber } from '../../report/format';
import { changesTo } from '../choices';
import { change } from '../host';
import { Headings, Scrolling } from '../parts/tables';
import { describeRun } from '../runs';
import type { SectionProps } from './props';

export function Runs({ state, runs: { earlier, current, clear } }: SectionProps): VNode | null {
  if (!current || earlier.length === 0) return null;
  return (
    <div class="stack">
      <div class="heading">
        <h2>Runs</h2>
        <button class="quiet" onClick={clear}>
          Clear earlier runs
        </button>
      </div>
      <Scrolling label="Runs">
        <Headings left={3} labels={['Run', 'Options', 'Status', 'Iterations', 'Final cost', 'Fit', 'Action']} />
        <tbody>
          {[current, ...earlier].map((run) => (
            <tr key={run.number}>
              <th scope="row">{run.number}</th>
              <td class="left">{describeRun(run, run === current ? earlier[0] : current)}</td>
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
                    aria-label={`Go back to run ${run.number}`}
                    onClick={() => change(changesTo(state.options, run.options))}
                  >
                    Go back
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
