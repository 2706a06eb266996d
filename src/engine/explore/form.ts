// The panel's form that predicts one row.
import type { FormField, RowPrediction } from '../../report/details';
import { formatShort } from '../../report/format';
import { predictValues } from '../predict/predict';
import type { Predictor } from '../predict/predictor';
import { formatDate } from '../table/dates';

/** A variable starts at its mean, worked back from a term that it alone makes. */
export function formFields({ variables, terms }: Predictor): FormField[] {
  return variables.map(({ name, kind, levels }, variable) => {
    if (levels) return { name, levels, example: levels[0] };
    const term = terms.find(({ factors }) => factors.length === 1 && factors[0].variable === variable);
    if (!term) return { name, example: '' };
    const [{ power = 1, transform }] = term.factors;
    const typical = transform === 'log' ? Math.exp(term.centre) : term.centre ** (transform ? 2 : 1 / power);
    if (!Number.isFinite(typical)) return { name, example: '' };
    return { name, example: kind === 'date' ? formatDate(Math.round(typical)) : formatShort(typical, 4) };
  });
}

export async function predictRow(predictor: Predictor, typed: string[]): Promise<RowPrediction> {
  const { values, firstReason } = await predictValues(predictor, [typed]);
  if (firstReason) return { reason: firstReason };
  const [first, ...figures] = values;
  const classes = predictor.target.levels;
  if (!classes)
    return { value: first, interval: figures.length ? [figures[0], figures[1]] : undefined, probabilities: [] };
  const all = predictor.model === 'logistic' ? [1 - figures[0], figures[0]] : figures;
  return { value: classes[first], probabilities: all.map((value, k) => ({ label: classes[k], value })) };
}
