import type { ComponentChildren, VNode } from 'preact';
import { convergenceFigures, STATUS_WORDS, type Figure } from '../../report/figures';
import { formatSeconds } from '../../report/format';
import type { Convergence } from '../../report/result';
import type { Detail } from '../host';

/** A table that may be wider or taller than its place. The keyboard can scroll it. */
export function Scrolling({
  label,
  short,
  children,
}: {
  label: string;
  short?: boolean;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={short ? 'scrolling short' : 'scrolling'} role="group" aria-label={label} tabIndex={0}>
      <table aria-label={label}>{children}</table>
    </div>
  );
}

export function Headings({
  labels,
  left = 1,
}: {
  labels: (string | { label: string; help: string })[];
  left?: number;
}): VNode {
  return (
    <thead>
      <tr>
        {labels.map((each, j) => (
          <th
            key={j}
            scope="col"
            class={j < left ? 'left' : undefined}
            title={typeof each === 'string' ? undefined : each.help}
          >
            {typeof each === 'string' ? each : each.label}
          </th>
        ))}
      </tr>
    </thead>
  );
}

interface MetricTableProps {
  figures: Figure[];
  /** The heading of the second column of values, if there is one. */
  beside?: string;
}

export function MetricTable({ figures, beside }: MetricTableProps): VNode {
  return (
    <Scrolling label="Figures of the fit">
      <Headings labels={['Figure', ...(beside ? ['Training', beside] : ['Value'])]} />
      <tbody>
        {figures.map(({ label, help, text, test }) => (
          <tr key={label} title={help}>
            <th scope="row">{label}</th>
            <td>{text}</td>
            {beside && <td>{test}</td>}
          </tr>
        ))}
      </tbody>
    </Scrolling>
  );
}

export function Figures({ figures, large }: { figures: Figure[]; large?: boolean }): VNode {
  return (
    <dl class={large ? 'figures large' : 'figures'}>
      {figures.map(({ label, text, help, test }) => (
        <div key={label} title={help}>
          <dt>{label}</dt>
          <dd>
            {text}
            {test && <span class="note"> test {test}</span>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ConvergenceFigures({ convergence }: { convergence: Convergence }): VNode {
  const status = {
    label: 'Status',
    text: STATUS_WORDS[convergence.status],
    help: 'Converged means that the parameters are at the optimum.',
  };
  const duration = {
    label: 'Duration',
    text: formatSeconds(convergence.seconds),
    help: "The solver's time, without reading the file.",
  };
  const [iterations, ...costs] = convergenceFigures(convergence);
  return (
    <section aria-label="Convergence">
      <Figures figures={[status, iterations, ...(convergence.seconds ? [duration] : []), ...costs]} />
    </section>
  );
}

/** Shows a detail once it is there. While the next is on its way, the last one stays, dimmed. */
export function Loaded<T>({
  detail: { value, error, current },
  children,
}: {
  detail: Detail<T>;
  children: (value: T) => ComponentChildren;
}): VNode {
  if (error) return <p class="note">{error}</p>;
  return (
    <div aria-busy={!current}>
      {value === undefined ? <p class="note waiting">Working it out…</p> : children(value)}
    </div>
  );
}
