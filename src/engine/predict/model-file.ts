// A saved model: the predictor, the options that made it, and its report.
import * as z from 'zod/mini';
import { formatBytes } from '../../report/format';
import { optionsSchema } from '../../report/options';
import { FitError } from '../../report/problem';
import { resultSchema } from '../../report/result';
import { closeSource, openSource, readBytes, type Input } from '../table/source';
import { predictorSchema, type NamedVariable, type Predictor } from './predictor';

const FORMAT = 'fit-regression-model';
/** A file of any earlier version must still open. Raise this only together with a migration. */
const FORMAT_VERSION = 1;
const MOST_BYTES = 500 * 2 ** 20;

export const modelFileSchema = z.object({
  format: z.literal(FORMAT),
  formatVersion: z.literal(FORMAT_VERSION),
  predictor: predictorSchema,
  options: optionsSchema,
  report: resultSchema,
});

export type SavedModel = Omit<z.infer<typeof modelFileSchema>, 'format' | 'formatVersion'>;

export function writeModel({ predictor, options, report }: SavedModel): string {
  const file = modelFileSchema.parse({ format: FORMAT, formatVersion: FORMAT_VERSION, predictor, options, report });
  // A list of numbers, or a small record, reads better on one line. No JSON string holds a raw line break.
  const text = JSON.stringify(file, undefined, 2).replace(/\n +(?=-?\d)|(?<=\d)\n *(?=\])/g, ' ');
  return `${text}\n`;
}

/** What the schema cannot say: that the parts fit each other. */
function mismatchIn({ model, target, variables, terms, weights, intervals }: Predictor): string | undefined {
  const levelled = ({ kind, levels }: NamedVariable): boolean => (kind === 'category') === Boolean(levels?.length);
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
  if (model === 'linear' ? classes > 0 : classes < 2 || (model !== 'multinomial' && classes > 2)) return 'target';
  const outputs = model === 'multinomial' ? [classes - 1, classes] : [1];
  if (!outputs.includes(weights.length) || weights.some((row) => row.length !== terms.length + 1)) return 'weights';
  const rows = intervals?.inverseFactor;
  return rows && (rows.length !== terms.length + 1 || rows.some((row, i) => row.length !== i + 1))
    ? 'intervals'
    : undefined;
}

function readText(input: Input): string {
  const source = openSource(input);
  try {
    if (source.size > MOST_BYTES)
      throw new FitError(`${input.name} is larger than ${formatBytes(MOST_BYTES)}, so it is no saved model.`);
    return new TextDecoder().decode(readBytes(source, 0, source.size));
  } finally {
    closeSource(source);
  }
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
  const text = readText(input);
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
  const checked = modelFileSchema.safeParse(json);
  if (!checked.success) throw damaged(`"${checked.error.issues[0].path.join('.')}" is missing or wrong`);
  const mismatch = mismatchIn(checked.data.predictor);
  if (mismatch) throw damaged(`its ${mismatch} do not fit the rest`);
  return checked.data;
}
