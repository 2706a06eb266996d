import type { StoredCell } from '../kernels/texts';

/** A cell as plain data. Null is an empty one. */
export type Cell = number | string | null;

/** One spelling for a level or a name, however it was typed. */
export function normalize(text: string): string {
  const trimmed = text.trim();
  if (/^[ -~]*$/.test(trimmed)) return trimmed;
  // Full-width letters and no-break spaces come from keyboards and web pages, and mean the plain ones.
  const plain = trimmed.replace(/[\uff01-\uff5e\u00a0\u202f\u3000]/g, (sign) => sign.normalize('NFKC'));
  return plain.normalize('NFC').replace(/\r\n?/g, '\n');
}

export function plainCell(cell: StoredCell): Cell {
  return cell === null || typeof cell === 'number' ? cell : normalize(cell.text);
}
