import { isUtf8 } from 'node:buffer';
import { FitError } from '../../report/problem';
import { stopIfCancelled } from '../platform/cancel';
import { closeSource, eachChunk, openSource, readBytes, type Input, type Source } from '../platform/source';
import type { Extent } from '../table/table';

const NOT_TEXT: [signature: string, what: string][] = [
  ['PK\x03\x04', 'a workbook or a zip archive'],
  ['\xd0\xcf\x11\xe0', 'an Excel 97 workbook'],
  ['PAR1\x15', 'a Parquet file'],
  ['%PDF-', 'a PDF'],
  ['SQLite format', 'a SQLite database'],
];

/** A stray zero byte does not make a file binary. */
function looksBinary(head: Buffer): boolean {
  return head.includes(0) && head.filter((byte) => byte < 9).length > head.length / 100;
}

/** A file as UTF-8, whatever it was on disk. */
export class Text {
  encoding = 'UTF-8';
  form: Extent['form'] = 'text';
  private decoded = false;

  /** What to read it as if it has no byte order mark and is not UTF-8. */
  private usualEncoding?: string;

  private constructor(public source: Source) {}

  /** `modelEncoding` is that of the file that a model was fitted on. */
  static async open(input: Input, encoding: string | undefined, modelEncoding?: string): Promise<Text> {
    const text = new Text(openSource(input));
    try {
      await text.unpack();
      if (!('text' in input)) await text.decodeByHead(encoding, [modelEncoding, input.usualEncoding]);
      return text;
    } catch (error) {
      text.close();
      throw error;
    }
  }

  /** For a file that has turned out not to be UTF-8. False if it has been decoded before. */
  async decode(encoding?: string): Promise<boolean> {
    if (this.decoded) return false;
    const result = await (await import('./unpack')).decode(this.source, encoding, this.usualEncoding, stopIfCancelled);
    this.replace(result.source);
    this.encoding = result.encoding;
    return (this.decoded = true);
  }

  close(): void {
    closeSource(this.source);
  }

  private async unpack(): Promise<void> {
    if (this.startsWith('\x1f\x8b')) {
      this.replace(await (await import('./unpack')).gunzip(this.source, stopIfCancelled));
      this.form = 'gzip';
    }
    if (this.startsWith('\x93NUMPY')) {
      this.replace(await (await import('./unpack')).npyToText(this.source, stopIfCancelled));
      this.form = 'arrays';
    }

    const what = NOT_TEXT.find(([signature]) => this.startsWith(signature))?.[1];
    if (what) throw new FitError(`This is ${what}, not a text file. Save the table as CSV, and fit that.`);
  }

  /** The scanner checks the cells of the rest as it meets them. */
  private async decodeByHead(chosen: string | undefined, usual: (string | undefined)[]): Promise<void> {
    const head = this.head();
    // UTF-16 shows by its zero bytes, which no other encoding has.
    const wide = looksBinary(head);
    this.usualEncoding = usual.find((name) => name && !/^utf-?8$/i.test(name) && /^utf-16/i.test(name) === wide);
    const whole = head.length === this.source.size ? head.length : head.findLastIndex((byte) => byte < 128) + 1;
    const isOther = !isUtf8(head.subarray(0, whole)) || (wide && this.usualEncoding !== undefined);
    if (chosen !== undefined || isOther) await this.decode(chosen);
    if (looksBinary(this.head())) {
      throw new FitError('This is a binary file, or UTF-16 without its mark. Save it as CSV, or name its encoding.', [
        { label: 'Read as UTF-16', change: { encoding: 'utf-16le' } },
      ]);
    }
  }

  private head(): Buffer {
    return readBytes(this.source, 0, 65536);
  }

  startsWith(signature: string): boolean {
    return readBytes(this.source, 0, signature.length).toString('latin1') === signature;
  }

  private replace(source: Source): void {
    closeSource(this.source);
    this.source = source;
  }
}

/** How a file is kept on disk. */
export type Storage = Pick<Text, 'encoding' | 'form'>;

function isAllUtf8(source: Source): boolean {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for (const chunk of eachChunk(source)) decoder.decode(chunk, { stream: true });
    decoder.decode();
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** Looks at every byte, also those of titles and comments: an editor that saves the file must keep them all. */
export async function storageOf(input: Input, chosenEncoding: string | undefined): Promise<Storage> {
  const text = await Text.open(input, chosenEncoding);
  try {
    if (!isAllUtf8(text.source)) await text.decode();
    return { encoding: text.encoding, form: text.form };
  } finally {
    text.close();
  }
}
