// Format version 1 kept how its file was read only in the options and the report.
import * as z from 'zod/mini';
import { INTERCEPT } from '../../report/format';
import { optionsSchema } from '../../report/options';
import { resultSchema } from '../../report/result';
import type { Variable } from '../design/plan';
import { typicalSize } from '../inference/coefficients';
import type { Predictor } from './predictor';
import { predictorSchema } from './predictor-schema';

export const version1Schema = z.object({
  predictor: z.omit(predictorSchema, { reading: true }),
  options: optionsSchema,
  report: resultSchema,
});

type Version1 = z.infer<typeof version1Schema>;

export function fromVersion1({ predictor, options, report }: Version1): Version1 & { predictor: Predictor } {
  const { delimiter, encoding, headerLine } = report.data;
  // A point in the report may have been mere custom.
  const decimal = options.decimal ?? (report.data.decimal === ',' ? ',' : undefined);
  const migrate = (variable: Variable): Variable => {
    // Any level that looked like a number was that number, even in a column of words.
    if (variable.kind === 'category') return { ...variable, byValue: true, decimal };
    return variable.kind === 'number' ? { ...variable, decimal } : variable;
  };
  const sizes = new Map(predictor.terms.map(({ name, centre, scale }) => [name, typicalSize(centre, scale)]));
  // Without standardizing, a perceptron's terms kept no centre and scale.
  const knowsSizes = predictor.terms.some(({ centre, scale }) => centre !== 0 || scale !== 1);
  const coefficients = report.coefficients.map((row) =>
    knowsSizes ? { ...row, termSize: row.term === INTERCEPT ? 1 : sizes.get(row.term) } : row,
  );
  return {
    predictor: {
      ...predictor,
      reading: { delimiter, encoding, headerLine, missing: options.missing ?? [] },
      target: migrate(predictor.target),
      variables: predictor.variables.map(migrate),
    },
    options,
    report: { ...report, coefficients },
  };
}
