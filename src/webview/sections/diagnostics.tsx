import type { VNode } from 'preact';
import type { RowPoint } from '../../report/details';
import { formatCount, formatNumber, plural } from '../../report/format';
import type { FitResult } from '../../report/result';
import { Plot } from '../charts/plot';
import { diagonal, FitPicture, rowSeries } from '../charts/rows';
import { act, host, useDetail } from '../host';
import { Headings, Loaded, Scrolling } from '../parts/tables';
import { ClassDiagnostics } from './classes';
import type { SectionProps } from './props';

function Residuals({ result: { target, metrics }, points }: { result: FitResult; points: RowPoint[] }): VNode {
  const worst = points.reduce((a, b) => (Math.abs(b.residual) > Math.abs(a.residual) ? b : a));
  return (
    <>
      <Plot
        title="Predicted against actual"
        alt={`The typical distance from the diagonal is ${formatNumber(metrics.rmse)}.`}
        note="A perfect fit lies on the diagonal."
        x={{ title: `Actual ${target}` }}
        y={{ title: 'Predicted' }}
        series={[
          rowSeries(
            points,
            (point) => point.actual,
            (point) => point.fitted,
          ),
          diagonal(points.map((point) => point.actual)),
        ]}
      />
      <Plot
        title="Residuals against fitted"
        alt={`The largest residual is ${formatNumber(worst.residual)}, on line ${worst.line}.`}
        note="A bend calls for a derived term, and a funnel for a log."
        x={{ title: 'Fitted' }}
        y={{ title: 'Residual' }}
        marks={[{ y: 0 }]}
        series={[
          rowSeries(
            points,
            (point) => point.fitted,
            (point) => point.residual,
          ),
        ]}
      />
      <Plot
        title="Normal Q-Q"
        alt={`The most extreme residual is ${formatNumber(worst.standardized, 3)} standard deviations, where ${formatNumber(worst.expected, 3)} is expected.`}
        note="Normal errors lie on the diagonal. The intervals rely on that in a small file."
        x={{ title: 'Normal quantile' }}
        y={{ title: 'Standardized residual' }}
        series={[
          rowSeries(
            points,
            (point) => point.expected!,
            (point) => point.standardized,
          ),
          diagonal(points.map((point) => point.expected!)),
        ]}
      />
    </>
  );
}

function Influence({
  result: { classes },
  points,
  influential,
}: {
  result: FitResult;
  points: RowPoint[];
  influential: RowPoint[];
}): VNode {
  return (
    <>
      <Plot
        title="Influence by Cook's distance"
        alt={`Line ${influential[0].line} has the most, ${formatNumber(influential[0].cook, 3)}.`}
        note="How far the fit would move without the row. Above 0.5 deserves a look."
        x={{ title: 'Line', counts: true }}
        y={{ title: "Cook's distance", min: 0 }}
        marks={[{ y: 0.5 }]}
        series={[
          {
            ...rowSeries(
              influential.slice(0, 5),
              (point) => point.line,
              (point) => point.cook!,
            ),
            color: 1,
            shape: 1,
            radius: 5,
            opacity: 1,
          },
          rowSeries(
            points,
            (point) => point.line,
            (point) => point.cook!,
          ),
        ]}
      />
      <div class="stack">
        <div class="heading">
          <h2>Most influential rows</h2>
        </div>
        <Scrolling label="Most influential rows">
          <Headings labels={['Row', "Cook's distance", 'Actual', classes ? `P(${classes[1]})` : 'Predicted']} />
          <tbody>
            {influential.slice(0, 8).map(({ line, cook, actual, fitted }) => (
              <tr key={line}>
                <th scope="row">
                  <button class="link keep" onClick={() => act({ name: 'openLine', line })}>
                    Line {line}
                  </button>
                </th>
                <td>{formatNumber(cook, 3)}</td>
                <td>{classes?.[actual] ?? formatNumber(actual)}</td>
                <td>{formatNumber(fitted)}</td>
              </tr>
            ))}
          </tbody>
        </Scrolling>
      </div>
    </>
  );
}

export function Diagnostics({ state, result: latest, whole }: SectionProps): VNode {
  // The pictures belong to the result that they were asked for, which may be the one before.
  const detail = useDetail(String(state.serial), Boolean(state.busy), async () => ({
    result: latest,
    diagnostics: await host.diagnostics(),
  }));
  return (
    <Loaded detail={detail}>
      {({ result, diagnostics }) => {
        const { points, influential, confusion, curves } = diagnostics;
        const dotted = !confusion || diagnostics.surface || influential.length > 0;
        const sample = `The dots are ${formatCount(points.length)} of the ${plural(result.rows.used, 'row')}: an even sample, and the most extreme. All figures use every row. `;
        return (
          <div class="stack">
            {dotted && (
              <p class="note">
                {points.length < result.rows.used && sample}
                {!whole && 'Click a dot to open its line in the file.'}
              </p>
            )}
            <div class="columns">
              <FitPicture result={result} diagnostics={diagnostics} height={260} />
              {confusion ? (
                <ClassDiagnostics result={result} confusion={confusion} curves={curves} />
              ) : (
                <Residuals result={result} points={points} />
              )}
              {influential.length > 0 && <Influence result={result} points={points} influential={influential} />}
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}
