// Where the bytes come from: a file that threads read side by side, or memory that they share.
import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { formatBytes, quote } from '../../report/format';
import { FitError } from '../../report/problem';

/** Bytes serve for virtual file systems, and text for unsaved documents. */
export type Input = {
  /** What messages call it. */
  name: string;
  /** What to read it as if it has no byte order mark and is not UTF-8. By default Windows-1252. */
  usualEncoding?: string;
} & ({ path: string } | { bytes: Uint8Array } | { text: string });

export type Source = { size: number } & ({ descriptor: number; modified: number } | { bytes: Uint8Array });

export function sourceOfBytes(bytes: Uint8Array): Source {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return { size: bytes.length, bytes: shared };
}

export function sourceOfDescriptor(descriptor: number): Source {
  const { size, mtimeMs } = fstatSync(descriptor);
  return { size, descriptor, modified: mtimeMs };
}

export function openSource(input: Input): Source {
  if ('bytes' in input) return sourceOfBytes(input.bytes);
  if ('text' in input) return sourceOfBytes(Buffer.from(input.text));
  const descriptor = openSync(input.path, 'r');
  const stats = fstatSync(descriptor);
  if (stats.isFile()) return sourceOfDescriptor(descriptor);
  try {
    if (!stats.isFIFO() && !stats.isSocket()) throw new FitError(`${quote(input.name)} is not a file.`);
    return sourceOfBytes(readFileSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}

export function closeSource(source: Source): void {
  if ('descriptor' in source) closeSync(source.descriptor);
}

function changed(): FitError {
  return new FitError('The file changed while it was being read. Fit again once it is saved.');
}

export function checkUnchanged(source: Source): void {
  if (!('descriptor' in source)) return;
  const { size, mtimeMs } = fstatSync(source.descriptor);
  if (size !== source.size || mtimeMs !== source.modified) throw changed();
}

/** Fills `into` as far as the source goes, and returns the number of bytes. */
export function readInto(source: Source, into: Uint8Array, offset: number): number {
  const wanted = Math.max(0, Math.min(into.length, source.size - offset));
  if ('bytes' in source) {
    into.set(source.bytes.subarray(offset, offset + wanted));
    return wanted;
  }
  for (let done = 0; done < wanted;) {
    const count = readSync(source.descriptor, into, done, wanted - done, offset + done);
    if (count === 0) throw changed();
    done += count;
  }
  return wanted;
}

export function readBytes(source: Source, offset: number, count: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(count, source.size - offset)));
  readInto(source, bytes, offset);
  return bytes;
}

/** A whole file of UTF-8. `kind` is what a file above the limit cannot be. */
export function readText(input: Input, mostBytes: number, kind: string): string {
  const source = openSource(input);
  try {
    if (source.size > mostBytes)
      throw new FitError(`${input.name} is larger than ${formatBytes(mostBytes)}, so it is no ${kind}.`);
    return new TextDecoder().decode(readBytes(source, 0, source.size));
  } finally {
    closeSource(source);
  }
}

/** Each chunk is overwritten by the next. */
export function* eachChunk(source: Source): Generator<Uint8Array> {
  const buffer = new Uint8Array(2 ** 18);
  for (let offset = 0; offset < source.size; offset += buffer.length)
    yield buffer.subarray(0, readInto(source, buffer, offset));
}
