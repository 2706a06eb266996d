import type { VNode } from 'preact';
import { metricFigures } from '../../report/figures';
import { formatNumber, INTERCEPT, parameterName } from '../../report/format';
import type { FitResult } from '../../report/result';
import { Plot } from '../charts/plot';
import { CoefficientTable } from '../parts/coefficients';
import { MetricTable } from '../parts/tables';
import type { SectionProps } from './props';

const MOST_SHOWN = 25;

function CoefficientPlot({ coefficients }: FitResult): VNode | null {
  const terms = coefficients.filter((row) => row.term !== INTERCEPT && row.standardized !== null);
  if (terms.length === 0) return null;
  const rows = terms.toSorted((a, b) => Math.abs(b.standardized!) - Math.abs(a.standardized!)).slice(0, MOST_SHOWN);
  const spans = rows.flatMap(({ ciLow, ciHigh, estimate, standardized }, y) => {
    if (ciLow === null || ciHigh === null || !estimate) return [];
    const [low, high] = [ciLow, ciHigh].map((end) => (end * standardized!) / estimate);
    const tip = `95% interval: ${formatNumber(low)} to ${formatNumber(high)}`;
    return [
      { x: low, y, tip },
      { x: high, y, tip },
      { x: high, y: null },
    ];
  });
  const dots = rows.map((row, y) => ({
    x: row.standardized!,
    y,
    tip: `${parameterName(row)}: ${formatNumber(row.standardized)}`,
  }));
  return (
    <Plot
      title={spans.length ? 'Weights and their 95% intervals' : 'Weights'}
      alt={`The largest is that of ${dots[0].tip}. The table has them all.`}
      note={[
        terms.length > rows.length && `The ${MOST_SHOWN} largest.`,
        spans.length > 0 && 'An interval that crosses zero leaves the direction of the effect open.',
      ]
        .filter(Boolean)
        .join(' ')}
      height={60 + 22 * Math.max(4, rows.length)}
      x={{ title: 'Standardized weight' }}
      y={{ title: '', names: rows.map(parameterName), min: -0.6, max: rows.length - 0.4, reverse: true }}
      marks={[{ x: 0 }]}
      series={[
        { dots, color: 0, radius: 4 },
        { dots: spans, color: 0, line: 2 },
        { dots: [{ x: 0, y: 0, tip: 'No effect' }], color: 'muted', radius: 0 },
      ]}
    />
  );
}

export function Statistics({ result, whole }: SectionProps): VNode {
  return (
    <div class="stack">
      <CoefficientTable result={result} whole={whole} />
      {result.withheld && <p class="note">{result.withheld}</p>}
      <div class="columns">
        <MetricTable
          figures={metricFigures(result.metrics, result.testMetrics)}
          beside={result.testMetrics && 'Test'}
        />
        <CoefficientPlot {...result} />
      </div>
    </div>
  );
}
