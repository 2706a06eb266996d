// Everything that can be asked of the rows. Each shard owns a range of the file, and answers with sums.
import type { Matrix, Vector } from '../algebra/matrix';
import { Categories } from '../design/categories';
import { gramOf, profileOf } from '../design/gram';
import { Pass } from '../design/pass';
import {
  plainFrame,
  USABLE_ROWS,
  type Category,
  type Frame,
  type Plan,
  type Rows,
  type Variable,
} from '../design/plan';
import { Selection } from '../design/selection';
import { leaveOutMissing, Terms, useAllRows, type Undefined } from '../design/terms';
import { classSums, marginRange, perceptronEpoch, type ClassSums } from '../models/class-sums';
import type { Epoch } from '../optimize/perceptron';
import { streamRange, type StreamJob, type StreamReport } from '../predict/stream';
import { residualsOf, type ResidualJob, type Residuals } from '../stats/residuals';
import { countWins } from '../stats/sorted';
import { shardVerdicts, type Verdicts } from '../stats/verdicts';
import type { DateOrder } from '../table/dates';
import { scanRange, type ScanJob, type ScanReport } from '../table/scan';
import { Store, type Cell } from '../table/store';
import { convertColumn, surveyColumns, type Survey, type SurveyJob } from '../table/survey';

export class Shard {
  private store!: Store;
  private categories!: Categories;
  private terms!: Terms;
  /** The top of the table's own memory. Each plan's lies above it. */
  private tableEnd = 0;

  scan(job: ScanJob, width: number): Promise<ScanReport> {
    this.store = new Store(width);
    return scanRange(this.store, job);
  }

  setColumn(column: number, cells: Cell[]): void {
    this.store.setColumn(column, cells);
  }

  truncate(rows: number): void {
    this.store.truncate(rows);
  }

  survey(job: SurveyJob, firstLine: number): Survey[] {
    this.store.firstLine = firstLine;
    this.categories = new Categories(this.store, job.missing);
    this.tableEnd = this.store.heap.kernels.mark();
    return surveyColumns(this.store, job);
  }

  lastRows(count: number): ReturnType<Store['lastRows']> {
    return this.store.lastRows(count);
  }

  column(column: number, every: number): Cell[] {
    return this.store.column(column, every);
  }

  numbersOf(column: number): Float64Array {
    return this.store.numbersOf(column);
  }

  convert(column: number, order?: DateOrder): void {
    this.categories.forget(column, order !== undefined);
    convertColumn(this.store, column, order);
  }

  countLevels(category: Category, rows: Rows): Map<string, number> | undefined {
    return this.categories.count(category, rows);
  }

  /** Starts a design: uses the rows that have a value in each of these columns, and returns how many do. */
  keepComplete(required: (Category & { isCategory: boolean })[]): number {
    const { store } = this;
    store.heap.kernels.release(this.tableEnd);
    useAllRows(store);
    for (const each of required) {
      store.heap.scoped(() =>
        leaveOutMissing(store, each.column, each.isCategory ? this.categories.mapOf(each) : undefined),
      );
    }
    return required.length ? this.countRows(USABLE_ROWS) : store.rows;
  }

  countRows(rows: Rows): number {
    let count = 0;
    this.select(rows, (selection) => (count += selection.count));
    return count;
  }

  classesOf(target: Variable): Float64Array {
    const classes = new Float64Array(this.countRows(USABLE_ROWS));
    const { heap } = this.store;
    heap.scoped(() => {
      const terms = new Terms(this.store, { variables: [], terms: [], target }, this.categories);
      const pass = new Pass(terms, plainFrame([]), USABLE_ROWS);
      pass.each((count) => classes.set(heap.doublesAt(terms.target, count), pass.rows));
    });
    return classes;
  }

  /** The group of each usable row. */
  groups(): number[] {
    const groups: number[] = [];
    this.select(USABLE_ROWS, (selection) => {
      for (let i = 0; i < selection.count; i++) groups.push(this.store.heap.bytes[selection.groupAddress(i)]);
    });
    return groups;
  }

  setGroups(groups: Uint8Array): void {
    let next = 0;
    this.select(USABLE_ROWS, (selection) => {
      for (let i = 0; i < selection.count; i++) selection.setGroup(i, groups[next++]);
    });
  }

  /** `strangers` says that some rows had no part in making the plan, and so may not fit it. */
  bind(plan: Plan, strangers: boolean): Undefined | undefined {
    this.terms = new Terms(this.store, plan, this.categories);
    if (strangers) this.terms.leaveOutUnknown();
    return this.terms.leaveOutUndefined();
  }

  profile(frame: Frame, rows: Rows): Float64Array {
    return this.pass(frame, rows, profileOf);
  }

  gram(frame: Frame, rows: Rows, exact: boolean): Matrix {
    return this.pass(frame, rows, (pass) => gramOf(pass, exact));
  }

  classSums(frame: Frame, rows: Rows, parameters: Vector, classes: number, hessian?: 'plain' | 'exact'): ClassSums {
    return this.pass(frame, rows, (pass) => classSums(pass, parameters, classes, hessian));
  }

  marginRange(frame: Frame, rows: Rows, direction: Vector, classes: number): [number, number] {
    return this.pass(frame, rows, (pass) => marginRange(pass, direction, classes));
  }

  perceptronEpoch(frame: Frame, rows: Rows, parameters: Vector): Epoch {
    return this.pass(frame, rows, (pass) => perceptronEpoch(pass, parameters));
  }

  verdicts(frame: Frame, rows: Rows, parameters: Vector, classes: number): Verdicts {
    return this.pass(frame, rows, (pass) => shardVerdicts(pass, parameters, classes));
  }

  countWins(higher: Vector, lowers: Vector[]): number {
    return countWins(this.store.heap, higher, lowers);
  }

  residuals(frame: Frame, rows: Rows, job: ResidualJob): Residuals {
    return this.pass(frame, rows, (pass) => residualsOf(pass, job));
  }

  predict(range: ScanJob, job: StreamJob): Promise<StreamReport> {
    return streamRange(range, job);
  }

  private select(rows: Rows, visit: (selection: Selection) => void): void {
    this.store.heap.scoped(() => {
      const selection = new Selection(this.store, rows);
      selection.each(() => visit(selection));
    });
  }

  private pass<T>(frame: Frame, rows: Rows, work: (pass: Pass) => T): T {
    return this.store.heap.scoped(() => work(new Pass(this.terms, frame, rows)));
  }
}
