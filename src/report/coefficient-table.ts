// The columns and cells of the table of coefficients.
import { formatNumber, formatPValue, parameterName } from './format';
import { describeModel } from './models';
import type { Coefficient, FitResult } from './result';

export interface TableColumn {
  key: keyof Coefficient;
  label: string;
  help: string;
  format(value: number | null | undefined): string;
}

/** The columns of the coefficient table that have a value. */
export function coefficientColumns({ model, coefficients }: FitResult): TableColumn[] {
  const column = (
    key: keyof Coefficient,
    label: string,
    help: string,
    format = (value?: number | null): string => formatNumber(value),
  ): TableColumn => {
    return { key, label, help, format };
  };
  const { score, likelihood } = describeModel(model);
  return [
    column(
      'estimate',
      'Estimate',
      `The change in the ${score} for one more unit of the term, with the others held fixed.`,
    ),
    column(
      'standardized',
      'Standardized',
      'The weight that the solver works on: per standard deviation of the term, unless standardizing is off.',
    ),
    column('stdError', 'Std. error', 'By how much the estimate would typically differ in another sample.'),
    column(
      'statistic',
      likelihood?.statistic ?? '',
      'The estimate in standard errors. Beyond about ±2, chance is an unlikely cause.',
      (value) => formatNumber(value, 3),
    ),
    column(
      'pValue',
      'p-value',
      'The chance of an estimate this far from zero if the term had no effect.',
      formatPValue,
    ),
    column('ciLow', '2.5%', 'The lower end of the 95% confidence interval.'),
    column('ciHigh', '97.5%', 'The upper end of the 95% confidence interval.'),
    column(
      'oddsRatio',
      'Odds ratio',
      'The factor by which one more unit of the term multiplies the odds of the positive class.',
    ),
    column(
      'vif',
      'VIF',
      'How much overlap with the other terms inflates the variance of the estimate. Above 10, its own effect is hard to tell.',
      (value) => formatNumber(value, 3),
    ),
  ].filter(({ key }) => coefficients.some((coefficient) => typeof coefficient[key] === 'number'));
}

/** The header, then a row of text for each coefficient. */
export function coefficientCells(result: FitResult, format?: (value: number) => string): string[][] {
  const columns = coefficientColumns(result);
  const cell = (column: TableColumn, value: number | null | undefined): string => {
    if (!format) return column.format(value);
    return typeof value === 'number' ? format(value) : '';
  };
  return [
    ['Term', ...columns.map((column) => column.label)],
    ...result.coefficients.map((row) => [
      parameterName(row),
      ...columns.map((column) => cell(column, row[column.key] as number | null)),
    ]),
  ];
}
