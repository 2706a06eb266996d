import { csv } from './helpers';

/** Two towns that differ in one letter. Line 4 has a word for a number: mended, it reads 3. */
export const towns = (first = 'Mälmo', second = 'Mölmo') =>
  csv('x,town,y', [
    [1, first, 2],
    [2, second, 7],
    ['three', first, 5],
    [4, second, 12],
    [5, first, 11],
    [6, second, 15],
    [7, first, 13],
    [8, second, 21],
    [9, first, 19],
    [10, second, 23],
    [11, first, 21],
    [12, second, 28],
  ]);

export const mended = (text: string) => text.replace('three', '3');
/** Each character as one byte, which for ä and ö is Windows-1252. */
export const bytewise = (text: string) => Buffer.from(text, 'latin1');
