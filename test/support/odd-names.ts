import Papa from 'papaparse';
import { TRIAL } from './helpers';

/** The trial, with names and levels that would break or take over code that did not quote them. */
export const ODD_LEVELS = { east: `a"); print('\\n') #`, north: "O'Neil -- `x` ${1} é😀", west: '<b>|*_</b>\n=1+1' };
export const ODD_NAMES = ['do"se\\', "ma'ss; DROP", '__proto__', 'a_ge $1 {x}%'];

const [header, ...rows] = Papa.parse<string[]>(TRIAL.trim()).data;
export const ODD_ROWS = rows.map((row) => row.map((cell): string => ODD_LEVELS[cell] ?? cell));
export const ODD_HEADER = [...ODD_NAMES, ...header.slice(4)];
export const ODD_TRIAL = Papa.unparse([ODD_HEADER, ...ODD_ROWS], { newline: '\n' });

const derived = [
  ...ODD_NAMES,
  `log(${ODD_NAMES[0]})`,
  `sqrt(${ODD_NAMES[3]})`,
  `${ODD_NAMES[0]}^3`,
  `${ODD_NAMES[0]}:${ODD_NAMES[2]}`,
];

export const ODD_MODELS = {
  linear: { target: 'yield', features: derived },
  logistic: { target: 'cured', features: ODD_NAMES },
  multinomial: { target: ODD_NAMES[2], features: ['yield', ODD_NAMES[0]] },
  perceptron: { target: 'cured', features: ODD_NAMES, model: 'perceptron', epochs: 7 },
} as const as Record<string, object>;
