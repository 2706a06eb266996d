import { closeSync, ftruncateSync } from 'node:fs';
import { range } from '../algebra/arrays';
import { csvFields } from '../formats/csv/fields';
import { commonMark } from '../formats/csv/marks';
import type { Attempt } from '../formats/csv/settle';
import type { Text } from '../formats/text';
import { openScratchFile, writeAt } from '../platform/files';
import { eachChunk } from '../platform/source';
import { nameColumns } from '../table/names';
import type { CsvTarget } from './csv-rows';
import type { Predictor } from './predictor';
import { figureNames } from './scorers';

/** The file of predictions. The first shard writes into it, and each other into a part that is appended at the end. */
export class CsvOutput {
  private readonly parts: number[];

  constructor(
    private readonly descriptor: number,
    shards: number,
  ) {
    this.parts = range(shards - 1).map(() => openScratchFile());
  }

  /** Writes the header, and returns where each shard's rows go. It may be called again, to start over. */
  start(predictor: Predictor, text: Text, { dialect, marks }: Attempt): CsvTarget[] {
    const copyRows = dialect.delimiter !== ' ';
    const delimiter = copyRows ? dialect.delimiter : ',';
    const names = nameColumns(dialect.names, dialect.width);
    const added = [`predicted_${predictor.target.name}`, ...figureNames(predictor), 'note'];
    const unique = nameColumns([...names, ...added], names.length + added.length).slice(names.length);
    // Excel reads UTF-8 only with a mark, and a file that came from it had one or another encoding.
    const byteOrderMark = text.encoding !== 'UTF-8' || text.startsWith('\xef\xbb\xbf') ? '\ufeff' : '';
    const header = `${byteOrderMark}${csvFields([...(dialect.names ?? names), ...unique], delimiter)}\n`;
    const position = writeAt(this.descriptor, Buffer.from(header), 0);
    const layout = { delimiter, copyRows, decimal: delimiter === ',' ? '.' : commonMark(marks) } as const;
    return [
      { ...layout, descriptor: this.descriptor, position },
      ...this.parts.map((descriptor) => ({ ...layout, descriptor, position: 0 })),
    ];
  }

  /** `ends` says where each shard's rows end. */
  finish([firstEnd, ...ends]: number[]): void {
    let position = firstEnd;
    this.parts.forEach((descriptor, i) => {
      for (const bytes of eachChunk({ descriptor, size: ends[i], modified: 0 }))
        position += writeAt(this.descriptor, bytes, position);
    });
    ftruncateSync(this.descriptor, position);
  }

  close(): void {
    for (const descriptor of this.parts) closeSync(descriptor);
  }
}
