// The flags, and how they map to options.
import { Option, type Command } from 'commander';
import { checkOptions } from '../report/check-options';
import { listOf, printable } from '../report/format';
import { describeModel, hasCost, MINIMIZE_TOLERANCE, MODEL_NAMES } from '../report/models';
import { MODELS, numberOrText, splitNumbers, type OptionName, type Options } from '../report/options';
import type { Cure } from '../report/problem';

type Flag = [name: OptionName, value: string, help: string, read?: (text: string) => unknown];

const DELIMITER_WORDS = new Map([
  ['tab', '\t'],
  ['\\t', '\t'],
  ['space', ' '],
  ['comma', ','],
  ['semicolon', ';'],
  ['pipe', '|'],
]);

/** Split at commas, but not inside double quotes, for a name that holds one. */
function splitNames(text: string): string[] {
  const parts = text.match(/\s*"(?:[^"]|"")*"\s*(?=,|$)|[^,]+/g) ?? [];
  return parts
    .map((part) => part.trim().replace(/^"(.*)"$/s, (_, inner: string) => inner.replaceAll('""', '"')))
    .filter(Boolean);
}

export const READ_FLAGS: Flag[] = [
  [
    'delimiter',
    '<char>',
    'the separator: a character, tab or space (default: detected)',
    (text) => DELIMITER_WORDS.get(text) ?? text,
  ],
  [
    'decimal',
    '<mark>',
    'the decimal mark: . or , (default: detected)',
    (text) => (text === 'comma' ? ',' : text === 'point' ? '.' : text),
  ],
  ['encoding', '<name>', 'such as utf-8, utf-16le or windows-1251 (default: detected)'],
  ['headerLine', '<line>', 'the line of the header, or 0 for none (default: detected)', numberOrText],
  ['missing', '<a,b>', 'more spellings of a missing value, such as -999', splitNames],
  ['dateOrder', '<order>', 'day-first or month-first (default: detected)'],
  ['keepTotals', '', 'keep last rows that look like totals'],
  ['threads', '<n>', "(default: by the cores and the file's size)", numberOrText],
];

const TOLERANCES = [
  ...MODEL_NAMES.filter(hasCost).map(
    (model) => `${describeModel(model).likelihood!.tolerance.toExponential()} ${model}`,
  ),
  `${MINIMIZE_TOLERANCE.toExponential()} minimize`,
];

export const DESCENT_FLAGS: Flag[] = [
  ['learningRate', '<rate>', 'the step size of gradient descent (default: 0.1)', numberOrText],
  ['tolerance', '<size>', `when descent stops (default: ${TOLERANCES.join(', ')})`, numberOrText],
  ['maxIterations', '<n>', 'the most steps of descent (default: 10000000)', numberOrText],
  ['logIterations', '', 'print iterations 1…9, 10, 20…90, 100… to stderr'],
];

export const FIT_FLAGS: Flag[] = [
  ['target', '<column>', 'what to predict (default: the last column)'],
  [
    'features',
    '<a,b>',
    'columns and terms such as a^2, log(a), sqrt(a), a:b (default: all usable columns)',
    splitNames,
  ],
  ['include', '<a,b>', 'more features', splitNames],
  ['exclude', '<a,b>', 'features to leave out', splitNames],
  ['categorical', '<a,b>', 'treat these columns as categories', splitNames],
  ['numeric', '<a,b>', 'treat these columns as numbers', splitNames],
  ['positive', '<class>', 'the positive class, against the rest'],
  ['model', '<model>', `${listOf([...MODELS], Infinity, 'or')} (default: auto)`],
  ['solver', '<solver>', 'auto, gradient-descent or newton (default: auto)'],
  ['lambda', '<λ>', 'the strength of the penalty, or cv to choose it (default: 0)', numberOrText],
  ['l1Ratio', '<ρ>', 'from 0 for ridge to 1 for lasso (default: 0)', numberOrText],
  ['epochs', '<n>', 'the most passes of the perceptron (default: 100)', numberOrText],
  ['initialWeights', '<1,2>', "where descent starts, in the file's units", splitNumbers],
  ['initialBias', '<b>', "the intercept to start from, in the file's units", numberOrText],
  ['testFraction', '<share>', 'hold out this share of the rows', numberOrText],
  ['folds', '<k>', 'for --lambda cv (default: 10)', numberOrText],
  ['seed', '<n>', 'for the test rows and the folds (default: 1)', numberOrText],
];

const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export function addFlags(command: Command, ...groups: Flag[][]): Command {
  for (const [name, value, help, read] of groups.flat()) {
    const option = new Option(`${flagOf(name)} ${value}`.trim(), help);
    // A list that is given twice adds up.
    if (read === splitNames) option.argParser((text, before?: string[]) => [...(before ?? []), ...splitNames(text)]);
    else if (read) option.argParser(read);
    command.addOption(option);
  }
  return command;
}

export function optionsOf(flags: object): Options {
  return checkOptions(flags, flagOf);
}

/** The flags that would apply a cure, ready to paste into a shell. */
export function cureFlags({ change = {} }: Cure): string {
  const word = (value: unknown): string => {
    const names = Array.isArray(value)
      ? value.map((name) => (/[,"]/.test(String(name)) ? `"${String(name).replaceAll('"', '""')}"` : String(name)))
      : [value];
    const text = printable(names.join(','));
    return /^[\w.,:+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
  };
  const flags = Object.entries(change).map(([name, value]) => {
    if (name === 'standardize') return 'without --no-standardize';
    if (value === true) return flagOf(name);
    return value === null ? `without ${flagOf(name)}` : `${flagOf(name)} ${word(value)}`;
  });
  return flags.join(' ');
}
