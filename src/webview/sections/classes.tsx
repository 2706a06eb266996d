// The diagnostics of a classifier.
import type { VNode } from 'preact';
import type { ClassCurves } from '../../report/details';
import { formatCount, formatNumber, formatPercent, plural } from '../../report/format';
import type { FitResult } from '../../report/result';
import { Plot } from '../charts/plot';
import { diagonal } from '../charts/rows';
import { useView } from '../host';
import { Field } from '../parts/fields';
import { Headings, Scrolling } from '../parts/tables';

function Confusion({ counts, classes }: { counts: number[][]; classes: string[] }): VNode {
  return (
    <Scrolling label="Confusion matrix">
      <Headings labels={['Actual', ...classes.map((label) => `Predicted ${label}`)]} />
      <tbody class="confusion">
        {counts.map((row, k) => (
          <tr key={k}>
            <th scope="row">{classes[k]}</th>
            {row.map((count, l) => (
              <td key={l} class={k === l ? 'right' : count ? 'wrong' : undefined}>
                {formatCount(count)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Scrolling>
  );
}

export function ClassDiagnostics({
  result,
  confusion,
  curves,
}: {
  result: FitResult;
  confusion: number[][];
  curves?: ClassCurves;
}): VNode {
  const [percent, setPercent] = useView('threshold');
  const classes = result.classes!;
  const counts = curves?.thresholds[percent] ?? confusion;
  const [[trueNegatives, falsePositives], [falseNegatives, truePositives]] = counts;
  const share = (part: number, rest: number): number | null => (part + rest ? part / (part + rest) : null);
  const here = { x: share(falsePositives, trueNegatives)!, y: share(truePositives, falseNegatives) };
  const unit = { min: 0, max: 1 };
  return (
    <>
      <div class={classes.length > 3 ? 'stack across' : 'stack'}>
        <div class="heading">
          <h2>Confusion matrix</h2>
          <span class="note">Of the {plural(result.rows.used, 'training row')}</span>
        </div>
        <Confusion counts={counts} classes={classes} />
        {curves && (
          <>
            <Field label={`Predict ${classes[1]} from a probability of ${(percent / 100).toFixed(2)}`}>
              {(id) => (
                <input
                  id={id}
                  type="range"
                  min={0}
                  max={100}
                  value={percent}
                  onInput={(event) => setPercent(event.currentTarget.valueAsNumber)}
                />
              )}
            </Field>
            <p class="note" id="at-threshold">
              Accuracy {formatPercent(share(truePositives + trueNegatives, falsePositives + falseNegatives))}, precision{' '}
              {formatPercent(share(truePositives, falsePositives))}, recall {formatPercent(here.y)}
            </p>
          </>
        )}
      </div>
      {curves && (
        <>
          <Plot
            title="ROC curve"
            alt={`The area under it is ${formatNumber(result.metrics.auc)}.`}
            note="The nearer the top left corner, the better. The dot is the chosen threshold."
            x={{ title: 'False positive rate', ...unit }}
            y={{ title: 'True positive rate', ...unit }}
            series={[
              { dots: [here], color: 1, radius: 5 },
              { dots: curves.roc.map((point) => ({ x: point.falseRate, y: point.trueRate })), color: 0, line: 2 },
              diagonal([0, 1]),
            ]}
          />
          <Plot
            title="Calibration"
            alt={curves.calibration
              .map((bin) => `${formatPercent(bin.predicted)} predicted, ${formatPercent(bin.observed)} observed`)
              .join('; ')}
            note="On the diagonal, the probabilities mean what they say."
            x={{ title: 'Predicted probability', ...unit }}
            y={{ title: `Share that is ${classes[1]}`, ...unit }}
            series={[
              {
                dots: curves.calibration.map((bin) => ({
                  x: bin.predicted,
                  y: bin.observed,
                  tip: `${formatPercent(bin.observed)} of ${plural(bin.rows, 'row')}`,
                })),
                color: 0,
                line: 2,
                radius: 3.5,
              },
              diagonal([0, 1]),
            ]}
          />
        </>
      )}
    </>
  );
}
