// Writes the user's rows again with their predictions. Nearly all are copied byte for byte.
import { stringify } from 'csv-stringify/sync';
import { writeAt } from '../files';
import { TEXT_BYTES } from '../kernels/layout';
import { readNumber, type Mark } from '../table/cells';
import { splitRecord } from '../table/head';
import { cellsOf, type Block, type Store } from '../table/store';
import type { RowSink } from './scoring';

export interface CsvTarget {
  descriptor: number;
  position: number;
  delimiter: string;
  /** Off where the file has another delimiter than the output. */
  copyRows: boolean;
  decimal: Mark;
}

function isFormula(text: string): boolean {
  return /^\s*[=+\-@＝＋－＠]./s.test(text) && !readNumber(text.trim());
}

/** One line of CSV, without its end. A leading apostrophe keeps a spreadsheet from running a cell as a formula. */
export function csvFields(fields: string[], delimiter: string): string {
  const safe = fields.map((text) => (isFormula(text) ? `'${text}` : text));
  return stringify([safe], { delimiter, eof: false, quoted_match: /[\r\n]/ });
}

const BUFFER_BYTES = 2 ** 18;

/** Serves the rows of one chunk. */
export class CsvRows implements RowSink {
  private readonly start: number;
  private at: number;
  private readonly separator: number;
  private readonly mark: number;
  private readonly labels: Buffer[];
  private readonly formulas = new Set<number>();
  private readonly formulaColumns = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly target: CsvTarget,
    classes: string[] | undefined,
    private readonly figures: number,
  ) {
    this.at = this.start = store.heap.allocate(BUFFER_BYTES + 32 * (figures + 2));
    this.separator = target.delimiter.charCodeAt(0);
    this.mark = target.decimal.charCodeAt(0);
    this.labels = classes?.map((label) => Buffer.from(target.delimiter + csvFields([label], target.delimiter))) ?? [];
    store.eachText((record, column) => {
      // Letters and digits start no formula, and spare the decoding.
      const first = store.heap.bytes[record + TEXT_BYTES];
      if ((first > 64 && first < 128) || (first > 47 && first < 58) || !isFormula(store.text(record))) return;
      this.formulas.add(record);
      this.formulaColumns.add(column);
    });
  }

  scored(block: Block, row: number, values: Float64Array): void {
    const { heap } = this.store;
    this.original(block, row);
    if (this.labels.length) this.write(this.labels[values[0]]);
    for (let k = this.labels.length ? 1 : 0; k < values.length; k++)
      this.at = heap.kernels.writeNumber(this.at, this.separator, values[k], this.mark);
    heap.bytes[this.at++] = this.separator;
    heap.bytes[this.at++] = 10;
  }

  flagged(block: Block, row: number, why: string): void {
    const { delimiter } = this.target;
    this.original(block, row);
    this.write(Buffer.from(`${delimiter.repeat(this.figures + 2)}${csvFields([why], delimiter)}\n`));
  }

  flush(): void {
    this.target.position += writeAt(
      this.target.descriptor,
      this.store.heap.bytes.subarray(this.start, this.at),
      this.target.position,
    );
    this.at = this.start;
  }

  private original(block: Block, row: number): void {
    const { heap, width } = this.store;
    const span = block.spans / 4 + 3 * row;
    const start = heap.ints[span];
    const surplus = heap.ints[span + 2] - width;
    // Many programs end each row with a separator.
    const end = heap.ints[span + 1] - Number(surplus === 1);
    const regular = surplus === 0 || (surplus === 1 && heap.bytes[end] === this.separator);
    if (this.target.copyRows && regular && end - start < BUFFER_BYTES && !this.hasFormula(block, row)) {
      if (this.at + end - start > this.start + BUFFER_BYTES) this.flush();
      this.at = heap.kernels.writeBytes(this.at, start, end);
      return;
    }
    heap.kernels.seek(start, 0);
    const fields = splitRecord(heap);
    this.write(
      Buffer.from(
        csvFields(
          Array.from({ length: width }, (_, j) => fields[j] ?? ''),
          this.target.delimiter,
        ),
      ),
    );
  }

  private hasFormula(block: Block, row: number): boolean {
    if (this.formulas.size === 0) return false;
    const { ints, doubles } = this.store.heap;
    return [...this.formulaColumns].some((column) => {
      const cell = cellsOf(block, column) + 8 * row;
      return Number.isNaN(doubles[cell / 8]) && this.formulas.has(ints[cell / 4]);
    });
  }

  private write(text: Buffer): void {
    if (this.at + text.length > this.start + BUFFER_BYTES) this.flush();
    if (text.length > BUFFER_BYTES) {
      this.target.position += writeAt(this.target.descriptor, text, this.target.position);
    } else {
      this.store.heap.bytes.set(text, this.at);
      this.at += text.length;
    }
  }
}
