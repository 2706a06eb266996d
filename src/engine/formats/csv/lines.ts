import { formatBytes } from '../../../report/format';
import { LIMITS } from '../../../report/limits';
import { FitError } from '../../../report/problem';
import { readBytes, type Source } from '../../platform/source';

const WINDOW_BYTES = 16384;

/** Where the first line after `offset` starts. It may lie inside quotes, which only a scan up to it can tell. */
export function nextLineStart(source: Source, offset: number): number {
  for (let at = offset; at < Math.min(source.size, offset + LIMITS.rowBytes); at += WINDOW_BYTES) {
    const found = /\r\n?|\n/.exec(readBytes(source, at, WINDOW_BYTES + 1).toString('latin1'));
    if (found && found.index < WINDOW_BYTES) return at + found.index + found[0].length;
  }
  return source.size;
}

export function rowTooLong(line: number): FitError {
  return new FitError(
    `Line ${line} is longer than ${formatBytes(LIMITS.rowBytes)}. Is this a table with one row per line?`,
  );
}
