// A saved model: the predictor, the options that made it, and its report.
import * as z from 'zod/mini';
import { lastingOptions } from '../../report/lasting-options';
import { describeModel } from '../../report/models';
import { DEFAULTS, optionsSchema } from '../../report/options';
import { FitError } from '../../report/problem';
import { resultSchema } from '../../report/result';
import type { Variable } from '../design/plan';
import { LEARNERS } from '../families';
import { closeSource, openSource, readBytes, readText, type Input } from '../platform/source';
import { fromVersion1, version1Schema } from './model-file-v1';
import type { Predictor } from './predictor';
import { predictorSchema } from './predictor-schema';

const FORMAT = 'fit-regression-model';
/** A file of any earlier version must still open. Raise this only together with a migration. */
const FORMAT_VERSION = 2;
const MOST_BYTES = 500 * 2 ** 20;

const modelFileSchema = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  predictor: predictorSchema,
  options: optionsSchema,
  report: resultSchema,
});

/** For the editor, which checks a file of any version as it is typed. */
export const anyModelFileSchema = z.extend(modelFileSchema, {
  formatVersion: z.literal([1, FORMAT_VERSION]),
  predictor: z.partial(predictorSchema, { reading: true }),
});

export type SavedModel = Omit<z.infer<typeof modelFileSchema>, 'format' | 'formatVersion'>;

/** The same fit gives the same text, so the duration is left at 0. */
export function writeModel({ predictor, options, report }: SavedModel): string {
  const file = modelFileSchema.parse({
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    predictor,
    options: { ...DEFAULTS, ...lastingOptions(options) },
    report: { ...report, convergence: { ...report.convergence, seconds: 0 } },
  });
  // A list of numbers, or a small record, reads better on one line. No JSON string holds a raw line break.
  const text = JSON.stringify(file, undefined, 2).replace(/\n +(?=-?\d)|(?<=\d)\n *(?=\])/g, ' ');
  return `${text}\n`;
}

/** What the schema cannot say: that the parts fit each other. */
function mismatchIn({ model, target, variables, terms, weights, intervals }: Predictor): string | undefined {
  const levelled = ({ kind, levels }: Variable): boolean => (kind === 'category') === Boolean(levels?.length);
  if (![target, ...variables].every(levelled)) return 'levels';
  const classes = target.levels?.length ?? 0;
  const fitting = terms.every(({ factors }) =>
    factors.every(({ variable, level }) => {
      const levels = variables[variable]?.levels;
      return (
        variable < variables.length && (levels ? level !== undefined && level < levels.length : level === undefined)
      );
    }),
  );
  if (!fitting) return 'terms';
  const takesClasses = { numbers: classes === 0, 'two-classes': classes === 2, classes: classes >= 2 };
  if (!takesClasses[describeModel(model).target]) return 'target';
  const outputs = [false, true].map((penalized) => LEARNERS[model].outputs(classes, penalized));
  if (!outputs.includes(weights.length) || weights.some((row) => row.length !== terms.length + 1)) return 'weights';
  const rows = intervals?.inverseFactor;
  return rows && (rows.length !== terms.length + 1 || rows.some((row, i) => row.length !== i + 1))
    ? 'intervals'
    : undefined;
}

export function isModelFile(input: Input): boolean {
  const source = openSource(input);
  try {
    return readBytes(source, 0, 100).includes(`"${FORMAT}"`);
  } finally {
    closeSource(source);
  }
}

export function readModel(input: Input): SavedModel {
  const text = readText(input, MOST_BYTES, 'saved model');
  const damaged = (why: string): FitError =>
    new FitError(`The model ${input.name} is damaged: ${why}. Restore it, or fit and save it again.`);
  if (!text.includes(`"${FORMAT}"`))
    throw new FitError(`${input.name} is no model saved by Fit Regression. Fit a file and save its model first.`);
  let json: { formatVersion?: unknown } | null;
  try {
    json = JSON.parse(text) as typeof json;
  } catch {
    throw damaged('it is not complete JSON');
  }
  if (typeof json?.formatVersion === 'number' && json.formatVersion > FORMAT_VERSION) {
    throw new FitError(
      `${input.name} has format version ${json.formatVersion}, from a newer Fit Regression. Update to open it.`,
    );
  }
  const parse = <Schema extends z.ZodMiniType>(schema: Schema): z.infer<Schema> => {
    const checked = schema.safeParse(json);
    if (checked.success) return checked.data;
    throw damaged(`"${checked.error.issues[0].path.join('.')}" is missing or wrong`);
  };
  const model = json?.formatVersion === 1 ? fromVersion1(parse(version1Schema)) : parse(modelFileSchema);
  const mismatch = mismatchIn(model.predictor);
  if (mismatch) throw damaged(`its ${mismatch} do not fit the rest`);
  return model;
}
