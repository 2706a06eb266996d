// A NumPy array as the lines of a CSV.
import { parse } from 'npyjs';
import { formatBytes } from '../../report/format';
import { LIMITS } from '../../report/limits';
import { FitError } from '../../report/problem';
import { readBytes, type Source } from '../platform/source';

/** Characters that are handed on at a time. */
const CHUNK = 2 ** 20;

export function* npyLines(source: Source): Generator<string> {
  const refuse = (why: string): FitError => new FitError(`This .npy file ${why}. Save one table of plain numbers.`);
  if (source.size > LIMITS.npyBytes) throw refuse(`is larger than ${formatBytes(LIMITS.npyBytes)}`);
  let array: ReturnType<typeof parse>;
  try {
    array = parse(readBytes(source, 0, source.size).buffer as ArrayBuffer);
  } catch {
    throw refuse('is damaged, big-endian, or holds objects or records');
  }
  const values = array.data as unknown as ArrayLike<number | bigint | boolean | string>;
  const [rows, columns = 1] = array.shape;
  if (array.shape.length < 1 || array.shape.length > 2) throw refuse(`has ${array.shape.length} dimensions`);
  if (!/^[iufb]/.test(array.dtype)) throw refuse('holds text or complex numbers');
  if (values.length < rows * columns || columns < 1) throw refuse('is cut short');
  const [rowStep, columnStep] = array.fortranOrder ? [1, rows] : [columns, 1];
  let text = `${Array.from({ length: columns }, (_, j) => `x${j + 1}`).join(',')}\n`;
  for (let row = 0; row < rows; row++) {
    for (let j = 0; j < columns; j++)
      text += `${values[row * rowStep + j * columnStep]}${j + 1 < columns ? ',' : '\n'}`;
    if (text.length < CHUNK) continue;
    yield text;
    text = '';
  }
  yield text;
}
