// How a model reads a file that it was not fitted on.
import { listOf, quote } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError } from '../../report/problem';
import type { Variable } from '../design/plan';
import type { Expected } from '../formats/expected';
import { didYouMean, nameFinder } from '../table/names';
import type { Predictor } from './predictor';

export function expectedBy({ reading, variables, target }: Predictor, withTarget: boolean): Expected {
  const { delimiter, encoding, headerLine } = reading;
  const columns = [...variables, ...(withTarget ? [target] : [])].map(({ name, kind, decimal }) => ({
    name,
    decimal,
    verbatim: kind !== 'number',
  }));
  return { columns, delimiter, encoding, headerLine };
}

/** What the user chooses for this file. Codes for missing add to the model's own. */
export function readOptionsFor({ reading }: Predictor, chosen: ReadOptions): ReadOptions {
  return { ...chosen, missing: [...new Set([...reading.missing, ...(chosen.missing ?? [])])] };
}

/** Where each variable stands among a file's names. */
export function locate(variables: Variable[], file: string, names: string[]): number[] {
  const find = nameFinder(names);
  const absent = variables.filter(({ name }) => find(name) < 0).map(({ name }) => name);
  if (absent.length === 0) return variables.map(({ name }) => find(name));
  throw new FitError(
    `The model needs ${listOf(absent.map(quote))}, and ${file} has no such column. ${didYouMean(names, absent[0])}`,
  );
}
