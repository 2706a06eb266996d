// Writes the user's rows again with their predictions. Nearly all are copied byte for byte.
import { csvFields, isFormula } from '../formats/csv/fields';
import { RowWriter } from '../kernels/row-writer';
import type { Store } from '../kernels/store';
import { StoredText } from '../kernels/texts';
import { writeAt } from '../platform/files';
import { normalize } from '../table/cells';
import type { Mark } from '../table/numbers';
import type { RowSink } from './scoring';

export interface CsvTarget {
  descriptor: number;
  /** Where the next bytes go. */
  position: number;
  delimiter: string;
  /** Off where the file has another delimiter than the output. */
  copyRows: boolean;
  decimal: Mark;
}

/** ASCII letters and digits start no formula, which spares decoding most texts. */
const isLetterOrDigit = (byte: number): boolean => (byte > 64 && byte < 128) || (byte > 47 && byte < 58);

/** Serves the rows of one chunk. */
export class CsvRows implements RowSink {
  private readonly writer: RowWriter;
  private readonly labels: Buffer[];
  /** An empty note, and the end of the line. */
  private readonly ending: Buffer;
  private readonly formulas = new Set<number>();
  private readonly formulaColumns = new Set<number>();

  constructor(
    private readonly store: Store,
    private readonly target: CsvTarget,
    classes: string[] | undefined,
    private readonly figures: number,
  ) {
    const { delimiter, decimal, descriptor } = target;
    this.writer = new RowWriter(store, delimiter, decimal, (bytes) => {
      target.position += writeAt(descriptor, bytes, target.position);
    });
    this.labels = classes?.map((label) => Buffer.from(delimiter + csvFields([label], delimiter))) ?? [];
    this.ending = Buffer.from(`${delimiter}\n`);
    store.eachText((text) => {
      if (isLetterOrDigit(text.firstByte) || !isFormula(normalize(text.text))) return;
      this.formulas.add(text.id);
      this.formulaColumns.add(text.column);
    });
  }

  scored(row: number, values: Float64Array): void {
    const { writer, labels } = this;
    this.writeOriginal(row);
    if (labels.length) writer.write(labels[values[0]]);
    else writer.writeNumber(values[0]);
    for (let k = 1; k < values.length; k++) writer.writeNumber(values[k]);
    writer.write(this.ending);
  }

  flagged(row: number, why: string): void {
    const { delimiter } = this.target;
    this.writeOriginal(row);
    this.writer.write(Buffer.from(`${delimiter.repeat(this.figures + 2)}${csvFields([why], delimiter)}\n`));
  }

  flush(): void {
    this.writer.flush();
  }

  private writeOriginal(row: number): void {
    const { writer, target } = this;
    if (target.copyRows && !this.hasFormula(row) && writer.copyRow(row)) return;
    writer.write(Buffer.from(csvFields(writer.fieldsOf(row), target.delimiter)));
  }

  private hasFormula(row: number): boolean {
    if (this.formulas.size === 0) return false;
    return [...this.formulaColumns].some((column) => {
      const cell = this.store.columns[column].cell(row);
      return cell instanceof StoredText && this.formulas.has(cell.id);
    });
  }
}
