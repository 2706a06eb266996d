import { RowGroups } from '../kernels/selection';
import { ShardColumn } from '../kernels/shard-column';
import { tallyColumn, translate } from '../kernels/tally';
import { plainCell } from '../table/cells';
import type { Shard } from '../table/shard';
import { levelCoder } from './level-codes';
import type { BoundVariable } from './plan';

interface Values {
  /** NaN where a row has no value. */
  column: ShardColumn;
  complete: boolean;
}

/** What one design owns in a shard: the group of each row, and the columns that it has converted. */
export class ShardDesign {
  readonly groups: RowGroups;
  private readonly known = new Map<string, Values>();
  private readonly borrowed: ShardColumn[] = [];

  constructor(readonly shard: Shard) {
    this.groups = new RowGroups(shard.store);
  }

  /** The variable's value in each row, or NaN. */
  valuesOf(variable: BoundVariable): Values {
    const key = JSON.stringify(variable);
    if (!this.known.has(key)) this.known.set(key, variable.levels ? this.encode(variable) : this.convert(variable));
    return this.known.get(key)!;
  }

  /** Leaves out the rows in which the variable has no value. */
  require(variable: BoundVariable): ShardColumn {
    const { column, complete } = this.valuesOf(variable);
    if (!complete) this.groups.leaveOutMissing(column);
    return column;
  }

  release(): void {
    this.groups.giveBack();
    for (const column of this.borrowed) column.giveBack();
  }

  private convert({ column: index, kind, dateOrder = 'day-first' }: BoundVariable): Values {
    const { store, surveys } = this.shard;
    const { numbers, numbersAsText } = surveys[index];
    const complete = kind === 'number' && numbers === store.rows;
    if (kind === 'number' && numbersAsText.count === 0) return { column: store.columns[index], complete };
    const column = this.borrow();
    column.setConverted(store.columns[index], kind === 'number' ? kind : dateOrder);
    return { column, complete };
  }

  private encode(variable: BoundVariable): Values {
    const cells = this.shard.store.columns[variable.column];
    const tally = tallyColumn(cells, Infinity)!;
    const codeOf = levelCoder(variable, this.shard.missing);
    const codes = tally.cells.map((cell) => codeOf(plainCell(cell)));
    const complete = !codes.includes(NaN);
    // A target of 0 and 1 holds its codes already.
    const isCode = (code: number, i: number): boolean =>
      typeof tally.cells[i] === 'number' ? tally.cells[i] === code : Number.isNaN(code);
    if (codes.every(isCode)) return { column: cells, complete };
    const column = this.borrow();
    translate(cells, tally, codes, column);
    return { column, complete };
  }

  private borrow(): ShardColumn {
    const column = ShardColumn.borrow(this.shard.store);
    this.borrowed.push(column);
    return column;
  }
}
