// The fitted equation, with the digits that its predictions need.
import { formatShort, printable } from './format';
import { describeModel, hasCost } from './models';
import type { Coefficient, FitResult } from './result';

const FEWEST_DIGITS = 4;
/** Further digits are the noise of arithmetic. */
const MOST_DIGITS = 15;
/** It moves a probability by 0.001 at most. */
const SCORE_TOLERANCE = 0.002;

const SIGNS = { shown: { minus: '−', times: '·', atLeast: '≥' }, typed: { minus: '-', times: '*', atLeast: '>=' } };

export interface Equations {
  /** One for each output. */
  lines: string[];
  /** Whether no term and no class is left out. */
  isWhole: boolean;
}

/** By how much rounding the coefficients may move a prediction. */
function toleranceOf({ model, classes, coefficients, metrics }: FitResult): number {
  // On unscaled terms a perceptron's score has no unit of its own, and its ties are exact.
  if (!hasCost(model) && coefficients.every((row) => row.standardized === row.estimate)) return 0;
  if (classes) return SCORE_TOLERANCE;
  // A hundredth of the model's own error, but for a perfect fit a millionth of the target's spread.
  const rmse = metrics.rmse ?? 0;
  const spread = rmse / Math.sqrt(Math.max(1 - (metrics.r2 ?? 0), Number.EPSILON));
  return Math.max(rmse / 100, spread / 1e6);
}

/** The shortest text of an estimate that moves a prediction by `allowed` at most, and by how much it does. */
function rounded({ estimate, termSize }: Coefficient, allowed: number): { text: string; error: number } {
  // Models that were saved without the sizes of their terms get all their digits.
  for (let digits = FEWEST_DIGITS; termSize && digits < MOST_DIGITS; digits++) {
    const text = formatShort(estimate!, digits);
    const error = Math.abs(Number(text) - estimate!) * termSize;
    if (error <= allowed) return { text, error };
  }
  return { text: formatShort(estimate!, MOST_DIGITS), error: 0 };
}

/** Each estimate's share of the tolerance shrinks until the errors, added up, are within it. */
function estimateTexts(rows: Coefficient[], tolerance: number): string[] {
  for (let allowed = tolerance; ; allowed /= 2) {
    const all = rows.map((row) => rounded(row, allowed));
    if (all.reduce((total, { error }) => total + error, 0) <= tolerance) return all.map(({ text }) => text);
  }
}

/** Each output's intercept, and then its terms that have a weight. */
function rowsByOutput(coefficients: Coefficient[]): Coefficient[][] {
  const outputs = new Map<string | undefined, Coefficient[]>();
  for (const row of coefficients) {
    if (!outputs.has(row.class)) outputs.set(row.class, [row]);
    else if (row.estimate) outputs.get(row.class)!.push(row);
  }
  return [...outputs.values()];
}

export function equationsOf(
  result: FitResult,
  most = { terms: Infinity, classes: Infinity },
  { minus, times, atLeast } = SIGNS.shown,
): Equations {
  const { model, target, classes = [], coefficients } = result;
  const tolerance = toleranceOf(result);
  const outputs = rowsByOutput(coefficients);
  const hasBaseline = coefficients[0]?.class !== classes[0];
  const isCut = (rows: Coefficient[]): boolean => rows.length - 1 > most.terms;

  const lines = outputs.slice(0, most.classes).map((rows) => {
    const [intercept, ...weights] = estimateTexts(rows, tolerance);
    const parts = weights.slice(0, most.terms).map((text, j) => {
      const signed = text.startsWith('-') ? `${minus} ${text.slice(1)}` : `+ ${text}`;
      return `${signed}${times}${rows[j + 1].term}`;
    });
    const sum = [intercept.replace(/^-/, minus), ...parts, ...(isCut(rows) ? ['+ …'] : [])].join(' ');
    const left = describeModel(model).equation(
      target,
      rows[0].class ?? classes[1],
      hasBaseline ? classes[0] : undefined,
    );
    return hasCost(model) ? `${left} = ${sum}` : `${left} where ${sum} ${atLeast} 0`;
  });
  return { lines, isWhole: outputs.length <= most.classes && !outputs.some(isCut) };
}

/** The whole equation for pasting elsewhere, in the signs that programs and spreadsheets take. */
export function equationText(result: FitResult): string {
  return equationsOf(result, undefined, SIGNS.typed).lines.map(printable).join('\n');
}
