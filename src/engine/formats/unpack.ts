// Turns a packed, foreign-encoded or NumPy file into UTF-8 text. Loaded only when one is met.
import { closeSync, writeFileSync } from 'node:fs';
import { Readable, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DecodeStream, getEncoding } from 'encoding-sniffer';
import { formatBytes, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { openScratchFile } from '../platform/files';
import { readBytes, sourceOfBytes, sourceOfDescriptor, type Source } from '../platform/source';
import { npyLines } from './npy';

const CHUNK = 2 ** 20;
const KEPT_IN_MEMORY = 32 * 2 ** 20;
/** This much of a file tells how large all of it will be. */
const TELLING = 128 * 2 ** 20;

type Chunks = Iterable<string | Buffer> | AsyncIterable<string | Buffer>;

/** `done` is the share of the input that has been used. */
async function collect(chunks: Chunks, stopIfCancelled: () => void, done = (): number => 1): Promise<Source> {
  const held: Buffer[] = [];
  let descriptor: number | undefined;
  let size = 0;
  try {
    for await (const chunk of chunks) {
      stopIfCancelled();
      size += held[held.push(Buffer.from(chunk)) - 1].length;
      const farBeyond = size > TELLING && size / done() > 1.25 * LIMITS.unpackedBytes;
      if (size > LIMITS.unpackedBytes || farBeyond) {
        throw new FitError(
          `Unpacked, the file would pass ${formatBytes(LIMITS.unpackedBytes)}. Save it as a plain UTF-8 CSV.`,
        );
      }
      if (size <= KEPT_IN_MEMORY) continue;
      descriptor ??= openScratchFile();
      for (const part of held.splice(0)) writeFileSync(descriptor, part);
    }
  } catch (error) {
    if (descriptor !== undefined) closeSync(descriptor);
    throw error;
  }
  return descriptor === undefined ? sourceOfBytes(Buffer.concat(held)) : sourceOfDescriptor(descriptor);
}

function through(source: Source, transform: Transform): Chunks {
  function* chunks(): Generator<Buffer> {
    for (let offset = 0; offset < source.size; offset += CHUNK) yield readBytes(source, offset, CHUNK);
  }
  return Readable.from(chunks())
    .on('error', (error) => transform.destroy(error))
    .pipe(transform);
}

export async function gunzip(source: Source, stopIfCancelled: () => void): Promise<Source> {
  const unpacker = createGunzip({ chunkSize: CHUNK });
  try {
    return await collect(through(source, unpacker), stopIfCancelled, () => unpacker.bytesWritten / source.size);
  } catch (error) {
    if (!(error as { code?: string }).code?.startsWith('Z_')) throw error;
    throw new FitError('The gzip file is damaged or cut short. Copy or pack it again.');
  }
}

function isEncoding(label: string): boolean {
  try {
    return Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

export async function decode(
  source: Source,
  userEncoding: string | undefined,
  defaultEncoding: string | undefined,
  stopIfCancelled: () => void,
): Promise<{ source: Source; encoding: string }> {
  // Three bytes hold any byte order mark. Further on, the library would look for HTML tags.
  const options = { userEncoding, defaultEncoding, maxBytes: 3 };
  if (userEncoding !== undefined && !isEncoding(userEncoding)) {
    throw new FitError(
      `${quote(userEncoding)} is no known encoding. Try utf-8, utf-16le or windows-1252.`,
      [],
      'usage',
    );
  }
  const encoding = getEncoding(readBytes(source, 0, 3), options);
  return { source: await collect(through(source, new DecodeStream(options)), stopIfCancelled), encoding };
}

export function npyToText(source: Source, stopIfCancelled: () => void): Promise<Source> {
  return collect(npyLines(source), stopIfCancelled);
}
