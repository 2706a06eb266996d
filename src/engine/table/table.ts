import { goToLine } from '../../report/cures';
import { quote } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { DataSummary } from '../../report/result';
import type { Pool } from '../workers/pool';
import type { Column } from './columns';
import type { DateOrder } from './dates';
import { verdict } from './evidence';
import { didYouMean, findName } from './names';
import type { Survey } from './survey';

/** Refuses a column whose numbers could be read two ways. */
export function checkMark(name: string, survey: Survey, mark: Column['mark']): void {
  const { unclear } = survey.marks;
  if (mark || !unclear) return;
  throw new FitError(
    `${quote(unclear.text)} on line ${unclear.line}, in column ${quote(name)}, is ambiguous: nothing in the file ` +
      'tells whether it has a decimal mark or a thousands separator. Choose the decimal mark.',
    [
      { label: 'Decimal point', change: { decimal: '.' } },
      { label: 'Decimal comma', change: { decimal: ',' } },
      goToLine(unclear.line),
    ],
  );
}

/** `usual` is the order of the file that a model was fitted on. */
export function dateOrderOf(
  name: string,
  { dateOrder }: Survey,
  chosen?: DateOrder,
  usual?: DateOrder,
): DateOrder | undefined {
  const order = chosen ?? verdict<DateOrder>(dateOrder, 'day-first', 'month-first') ?? usual;
  if (order || !dateOrder.unclear) return order;
  const { text, line } = dateOrder.unclear;
  throw new FitError(
    `The date ${quote(text)} on line ${line}, in column ${quote(name)}, is ambiguous: does the day or the month come first?`,
    [
      { label: 'Day first', change: { dateOrder: 'day-first' } },
      { label: 'Month first', change: { dateOrder: 'month-first' } },
      goToLine(line),
    ],
  );
}

/** Where the rows stand in the file, for a script that reads it again. */
export interface Extent {
  firstLine: number;
  /** The line of the totals, if there are any. */
  endLine?: number;
  /** The fields of a row. */
  width: number;
  form: 'text' | 'gzip' | 'arrays';
}

/** A file that has been read. Its rows stay with the shards. */
export class Table {
  private readonly converted = new Set<Column>();

  constructor(
    readonly name: string,
    readonly pool: Pool,
    readonly columns: Column[],
    readonly summary: DataSummary,
    readonly notices: Notice[],
    readonly extent: Extent,
    readonly options: ReadOptions,
  ) {}

  get rows(): number {
    return this.summary.rows;
  }

  get names(): string[] {
    return this.columns.map((column) => column.name);
  }

  find(name: string): Column | undefined {
    return this.columns[findName(this.names, name)];
  }

  get(name: string): Column {
    const column = this.find(name);
    if (column) return column;
    throw new FitError(`${this.name} has no column ${quote(name)}. ${didYouMean(this.names, name)}`);
  }

  /** Undefined where the dates read the same under either order. */
  dateOrder({ name, survey }: Column, usual?: DateOrder): DateOrder | undefined {
    return dateOrderOf(name, survey, this.options.dateOrder, usual);
  }

  /** Makes the cells of a column numbers where they can be: "$1,200" becomes 1200, and a date its days. */
  async useAsNumbers(column: Column, usualOrder?: DateOrder): Promise<void> {
    const { name, survey, index, kind } = column;
    if (this.converted.has(column)) return;
    checkMark(name, survey, column.mark);
    const order = kind === 'date' ? (this.dateOrder(column, usualOrder) ?? 'day-first') : undefined;
    if (order || survey.convertible) await this.pool.map((shard) => shard.convert(index, order));
    this.converted.add(column);
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
