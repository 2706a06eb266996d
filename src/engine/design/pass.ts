// One walk over a shard's rows. Terms are made block by block on the way, so the model matrix is never held whole.
import { scratchColumns, type BlockColumn, type ScratchColumn } from '../kernels/block-column';
import type { Heap } from '../kernels/heap';
import type { TargetBlock } from '../kernels/losses';
import { MatrixBlock } from '../kernels/matrix-block';
import { SelectedColumns } from '../kernels/selected-columns';
import { Selection, type RowGroups, type Subset } from '../kernels/selection';
import type { ShardColumn } from '../kernels/shard-column';
import type { Store } from '../kernels/store';
import type { Frame } from './frame';
import { isPlain, type Term, type TermFactor } from './plan';

/** A plan's terms on the rows of one shard. */
export interface ShardMatrix {
  store: Store;
  groups: RowGroups;
  terms: Term[];
  variables: ShardColumn[];
  target?: ShardColumn;
}

export interface PassScope {
  frame: Frame;
  subset: Subset;
  /** With this, the target less this centre is the last column of the matrix. */
  targetCentre?: number;
}

export class Pass implements TargetBlock {
  readonly store: Store;
  readonly heap: Heap;
  readonly selection: Selection;
  /** The rows of the current block, and of those before it. */
  count = 0;
  rowsBefore = 0;
  /** The weight of each row: 1, or 0 beyond the frame's reach and for the padding after an odd last row. */
  readonly weights: ScratchColumn;
  readonly variables: BlockColumn[];
  /** Where a plan has no target, this means nothing. */
  readonly target: BlockColumn;
  /** The values of the frame's terms, neither centred nor scaled. */
  readonly terms: BlockColumn[];
  readonly matrix: MatrixBlock;
  private readonly selected: SelectedColumns;
  private readonly derived: { factors: TermFactor[]; column: ScratchColumn }[] = [];
  private readonly spare: ScratchColumn;
  private readonly frame: Frame;

  constructor(source: ShardMatrix, { frame, subset, targetCentre }: PassScope) {
    const { heap } = source.store;
    this.store = source.store;
    this.heap = heap;
    this.frame = frame;
    this.selection = new Selection(source.groups, subset);
    [this.weights, this.spare] = scratchColumns(heap, 2);
    this.weights.values.fill(1);
    this.selected = new SelectedColumns(heap, source.target ? [...source.variables, source.target] : source.variables);
    this.variables = this.selected.columns.slice(0, source.variables.length);
    this.target = source.target ? this.selected.columns.at(-1)! : this.weights;
    this.terms = frame.terms.map((term) => this.columnOf(source.terms[term]));

    const columns = [this.weights, ...this.terms];
    this.matrix =
      targetCentre === undefined
        ? new MatrixBlock(heap, columns, frame.centres, frame.scales)
        : new MatrixBlock(
            heap,
            [...columns, this.target],
            Float64Array.of(...frame.centres, targetCentre),
            Float64Array.of(...frame.scales, 1),
          );
  }

  /** Calls `visit` for each block that has rows of the subset. */
  each(visit: (count: number) => void): void {
    const { selection } = this;
    while (selection.next()) {
      const count = (this.count = selection.count);
      this.selected.moveTo(selection);
      for (const { factors, column } of this.derived) this.derive(factors, column);
      if (this.frame.reaches) this.weighByReach(this.frame.reaches);
      this.matrix.advance(count);
      if (count % 2) this.weights.values[count] = 0;
      visit(count);
      if (count % 2) this.weights.values[count] = 1;
      this.rowsBefore += count;
    }
  }

  /** Of the i-th row of the current block. */
  line(i: number): number {
    return this.store.lineOf(this.selection.row(i));
  }

  private weighByReach(reaches: Float64Array): void {
    const weights = this.weights.values.fill(1);
    this.terms.forEach(({ values }, j) => {
      const [centre, reach] = [this.frame.centres[j + 1], reaches[j + 1]];
      for (let i = 0; i < this.count; i++) if (Math.abs(values[i] - centre) > reach) weights[i] = 0;
    });
  }

  private columnOf(term: Term): BlockColumn {
    if (isPlain(term)) return this.variables[term.factors[0].variable];
    const [column] = scratchColumns(this.heap, 1);
    this.derived.push({ factors: term.factors, column });
    return column;
  }

  private derive(factors: TermFactor[], out: ScratchColumn): void {
    let product = this.valuesOf(factors[0], out);
    for (let k = 1; k < factors.length; k++) {
      out.setProduct(product, this.valuesOf(factors[k], this.spare), this.count);
      product = out;
    }
  }

  /** The variable itself if the factor leaves it as it is, and otherwise `out`. */
  private valuesOf({ variable, level, power, transform }: TermFactor, out: ScratchColumn): BlockColumn {
    const { count } = this;
    const values = this.variables[variable];
    if (level !== undefined) out.setIndicator(values, level, count);
    else if (transform === 'sqrt') out.setSquareRoot(values, count);
    else if (transform === 'log') out.setMapped(values, Math.log, count);
    else if (power === 2) out.setProduct(values, values, count);
    else if (power !== undefined) out.setMapped(values, (value) => value ** power, count);
    else return values;
    return out;
  }
}
