// The questions that a column raises when its cells can be read in two ways.
import { goToLine } from '../../report/cures';
import { quote } from '../../report/format';
import { FitError, type Cure } from '../../report/problem';
import type { DateOrder } from './dates';
import { majorityOf, type Spot } from './evidence';
import type { Mark } from './numbers';
import type { Survey } from './survey';

const ORDERS: Cure[] = [
  { label: 'Day first', change: { dateOrder: 'day-first' } },
  { label: 'Month first', change: { dateOrder: 'month-first' } },
];

export const describeSpot = ({ text, line }: Spot): string => `${quote(text)} on line ${line}`;

/** Refuses a column whose numbers could be read two ways. */
export function checkMark(name: string, survey: Survey, mark: Mark | undefined): void {
  const spot = survey.marks.ambiguous.first;
  if (mark || !spot) return;
  throw new FitError(
    `${describeSpot(spot)}, in column ${quote(name)}, is ambiguous: nothing in the file ` +
      'tells whether it has a decimal mark or a thousands separator. Choose the decimal mark.',
    [
      { label: 'Decimal point', change: { decimal: '.' } },
      { label: 'Decimal comma', change: { decimal: ',' } },
      goToLine(spot.line),
    ],
  );
}

/**
 * The user's choice, or else what the column's cells agree on, or else the `usual` order: that of the file that a model
 * was fitted on. Undefined where all dates read the same under either order.
 */
export function chooseDateOrder(
  name: string,
  { dateOrders }: Survey,
  chosen: DateOrder | undefined,
  usual?: DateOrder,
): DateOrder | undefined {
  if (chosen) return chosen;
  const dayFirst = dateOrders.only['day-first'].first;
  const monthFirst = dateOrders.only['month-first'].first;
  if (dayFirst && monthFirst) {
    if (usual) return usual;
    const oddOne = majorityOf(dateOrders) === 'day-first' ? monthFirst : dayFirst;
    throw new FitError(
      `Column ${quote(name)} mixes two orders: ${describeSpot(dayFirst)} has the day first, and ` +
        `${describeSpot(monthFirst)} the month. Write all dates alike, or choose an order and do without the others.`,
      [goToLine(oddOne.line), ...ORDERS],
    );
  }
  const order = majorityOf(dateOrders) ?? usual;
  const spot = dateOrders.ambiguous.first;
  if (order || !spot) return order;
  throw new FitError(
    `The date ${describeSpot(spot)}, in column ${quote(name)}, is ambiguous: does the day or the month come first?`,
    [...ORDERS, goToLine(spot.line)],
  );
}
