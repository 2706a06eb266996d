// The panel's form that predicts one row.
import type { FormField, RowPrediction } from '../../report/details';
import { formatShort, quote } from '../../report/format';
import { describeModel } from '../../report/models';
import type { Variable } from '../design/plan';
import { predictValues } from '../predict/predict';
import { neededPart, type Predictor } from '../predict/predictor';
import { normalize } from '../table/cells';
import { formatDate } from '../table/dates';
import { readNumber } from '../table/numbers';

/** Its mean, worked back from a term that it alone makes. */
function typicalValue({ terms }: Predictor, variable: number): number {
  const term = terms.find(({ factors }) => factors.length === 1 && factors[0].variable === variable);
  if (!term) return NaN;
  const [{ power = 1, transform }] = term.factors;
  return transform === 'log' ? Math.exp(term.centre) : term.centre ** (transform ? 2 : 1 / power);
}

/** One for each variable that a prediction needs. */
export function formFields(whole: Predictor): FormField[] {
  return neededPart(whole).variables.map((variable) => {
    const { name, kind, levels, decimal = '.' } = variable;
    if (levels) return { name, levels, example: levels[0] };
    const typical = typicalValue(whole, whole.variables.indexOf(variable));
    if (!Number.isFinite(typical)) return { name, example: '' };
    return {
      name,
      example: kind === 'date' ? formatDate(Math.round(typical)) : formatShort(typical, 4).replace('.', decimal),
    };
  });
}

/** A typed number with a decimal point. Each field stands alone: the model settles what its own text leaves open. */
function respell(typed: string, { kind, decimal = '.' }: Variable): { text: string; remark?: string } {
  const number = kind === 'number' ? readNumber(normalize(typed)) : undefined;
  if (!number) return { text: typed };
  const other = number[decimal === '.' ? ',' : '.'];
  if (Number.isNaN(number[decimal])) return { text: String(other) };
  const text = String(number[decimal]);
  // Whoever meant a decimal mark would be off by a factor of a thousand.
  const readsAsThousands = Math.abs(number[decimal]) > Math.abs(other);
  return { text, remark: readsAsThousands ? `${quote(typed)} counts as ${text}, as in the fitted file.` : undefined };
}

/** `typed` has a text for each of the form's fields. */
export async function predictRow(whole: Predictor, typed: string[]): Promise<RowPrediction> {
  const predictor = neededPart(whole);
  const fields = predictor.variables.map((variable, i) => respell(typed[i], variable));
  const { values, firstReason } = await predictValues(predictor, [fields.map((field) => field.text)]);
  if (firstReason) return { reason: firstReason };

  const remark = fields.find((field) => field.remark)?.remark;
  const [first, ...figures] = values;
  const classes = predictor.target.levels;
  if (!classes)
    return { value: first, interval: figures.length ? [figures[0], figures[1]] : undefined, probabilities: [], remark };
  const hasOnlyPositive = describeModel(predictor.model).target === 'two-classes' && figures.length > 0;
  const probabilities = hasOnlyPositive ? [1 - figures[0], figures[0]] : figures;
  return {
    value: classes[first],
    probabilities: probabilities.map((value, k) => ({ label: classes[k], value })),
    remark,
  };
}
