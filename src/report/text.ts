// Results as plain text, for the terminal, the log and the chat tool.
import { coefficientCells } from './coefficient-table';
import { modelLabel, type Comparison } from './comparison';
import { equationsOf } from './equation';
import { convergenceFigures, metricFigures, STATUS_WORDS } from './figures';
import { formatNumber, formatPValue, printable } from './format';
import type { Convergence, Evaluation, FitResult, Metrics, Minimum, Step } from './result';
import { describeRows, describeScoredRows, modelName, verdictOf } from './summary';

/** The first column to the left, and the others to the right. */
function aligned(cells: string[][]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => row[j].length)));
  return rows.map((row) =>
    row
      .map((text, j) => (j ? text.padStart(widths[j]) : text.padEnd(widths[j])))
      .join('  ')
      .trimEnd(),
  );
}

function paragraphs(...parts: string[][]): string {
  return parts
    .filter((lines) => lines.length)
    .map((lines) => lines.map(printable).join('\n'))
    .join('\n\n');
}

function metricLines(metrics: Metrics, test?: Metrics): string[] {
  const rows = metricFigures(metrics, test).map((figure) => [figure.label, figure.text, figure.test ?? '']);
  return rows.length ? aligned(test ? [['', 'Training', 'Test'], ...rows] : rows) : [];
}

function convergenceLines(convergence: Convergence): string[] {
  return aligned([
    ['Status', STATUS_WORDS[convergence.status]],
    ...convergenceFigures(convergence).map(({ label, text }) => [label, text]),
  ]);
}

function equationLines(result: FitResult): string[] {
  const { lines, isWhole } = equationsOf(result, { terms: 12, classes: 6 });
  return isWhole ? lines : [...lines, 'This is cut short. The panel and --export equation give the whole equation.'];
}

/** `mostRows` cuts the table of coefficients short. */
export function fitText(result: FitResult, mostRows = Infinity): string {
  const { coefficients, withheld, classes } = result;
  const positive = classes?.length === 2 ? `, positive class ${classes[1]}` : '';
  return paragraphs(
    [`${modelName(result)} of ${result.target}${positive}, on ${describeRows(result)}`, verdictOf(result)],
    coefficients.length
      ? [
          ...aligned(coefficientCells({ ...result, coefficients: coefficients.slice(0, mostRows) })),
          ...(withheld ? [withheld] : []),
        ]
      : [],
    equationLines(result),
    metricLines(result.metrics, result.testMetrics),
    convergenceLines(result.convergence),
  );
}

function testLines({ models, tests }: Comparison): string[] {
  const rows = models.map((model, i) => {
    const test = tests[i];
    const kind = model.metrics.residualDf ? 'F' : 'χ²';
    const cells = test ? [kind, String(test.df), formatNumber(test.statistic), formatPValue(test.pValue)] : [];
    return [modelLabel(model, i), formatNumber(model.metrics.aic, 6), ...[0, 1, 2, 3].map((j) => cells[j] ?? '')];
  });
  const untested = 'A test needs two nested models of one kind and target, at their optimum without a penalty.';
  return [
    'Each model against the one before',
    ...aligned([['', 'AIC', 'Test', 'df', 'Statistic', 'p'], ...rows]),
    ...(tests.includes(null, 1) ? [untested] : []),
  ];
}

export function comparisonText(comparison: Comparison): string {
  const { models } = comparison;
  const summaries = models.map((model, i) =>
    models.length > 1 || model.name ? `== ${printable(modelLabel(model, i))} ==\n${fitText(model)}` : fitText(model),
  );
  return [...summaries, ...(models.length > 1 ? [paragraphs(testLines(comparison))] : [])].join('\n\n');
}

export function evaluationText(evaluation: Evaluation): string {
  return paragraphs([describeScoredRows(evaluation)], metricLines(evaluation.metrics));
}

export function minimumText({ point, convergence }: Minimum): string {
  const rows = Object.entries(point).map(([name, value]) => [name, formatNumber(value, 7)]);
  return paragraphs(rows.length ? aligned([['Variable', 'Value'], ...rows]) : [], convergenceLines(convergence));
}

export function stepText({ iteration, cost, step, weights, bias }: Step): string {
  const list = (values: number[]): string =>
    [...values.slice(0, 20).map((value) => formatNumber(value, 6)), ...(values.length > 20 ? ['…'] : [])].join(', ');
  const b = bias.length > 1 ? `, b = [${list(bias)}]` : bias.length ? `, b = ${list(bias)}` : '';
  return `Iteration ${iteration}: w = [${list(weights)}]${b}, step = ${formatNumber(step, 3)}, cost = ${formatNumber(cost, 8)}`;
}
