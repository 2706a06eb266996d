// An analysis as a short file, *.fit.json, which people also write by hand. It names files and options, and runs nothing.
import { closest, distance } from 'fastest-levenshtein';
import { analysisFileSchema, FORMAT, FORMAT_VERSION, OPTION_NAMES } from './analysis-schema';
import { checkOptions } from './check-options';
import { listOf, quote } from './format';
import { lastingOptions } from './lasting-options';
import { DEFAULTS, type OptionName, type Options } from './options';
import { FitError } from './problem';
import { parseWrittenJson } from './written-json';

export { analysisFileSchema };

export type ModelEntry = { name?: string } & Partial<Options>;

/** Paths are relative to the file, with forward slashes. Each model has all its options, the shared ones too. */
export interface AnalysisFile {
  data: string;
  targetFile?: string;
  testFile?: string;
  models: ModelEntry[];
}

type Fields = Record<string, unknown>;

const FILE_KEYS = Object.keys(analysisFileSchema.shape);
const MODEL_KEYS = ['name', ...OPTION_NAMES];

const isObject = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const withSlashes = (path: string): string => path.replaceAll('\\', '/');

function wayOutOfKey(key: string, known: string[]): string {
  if (key === 'formula') return 'Give "target" and "features" instead, as in "target": "y", "features": ["a", "a:b"].';
  if (key === 'name') return 'Move it into one of "models".';
  if (MODEL_KEYS.includes(key)) return 'Move it into "options", or into one of "models".';
  if (FILE_KEYS.includes(key)) return 'Move it to the top level.';
  const nearest = closest(key, known);
  if (distance(key.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, key.length / 3))
    return `Did you mean "${nearest}"?`;
  return `Remove it, or use ${listOf(known, Infinity, 'or')}.`;
}

/** `place` leads a message: the file's name, and where in it the value stands. */
function fieldsOf(value: unknown, known: string[], place: string): Fields {
  if (!isObject(value)) throw new FitError(`${place} must be an object, such as { "target": "price" }.`);
  const unknown = Object.keys(value).find((key) => !known.includes(key));
  if (unknown === undefined) return value;
  throw new FitError(`${place} has an unknown key, ${quote(unknown)}. ${wayOutOfKey(unknown, known)}`);
}

function checkValues(fields: Fields, place: string): void {
  try {
    checkOptions(fields, (name) => `${place}: "${name}"`);
  } catch (error) {
    // The fault is in a file, and not in how the program was called.
    throw error instanceof FitError ? new FitError(error.message) : error;
  }
}

function readModel(value: unknown, shared: Fields, place: string): ModelEntry {
  const own = fieldsOf(value, MODEL_KEYS, place);
  checkValues(own, place);
  if (own.name !== undefined && typeof own.name !== 'string')
    throw new FitError(`${place}: "name" must be a text in quotes.`);
  // Null returns a shared option to its default.
  return Object.fromEntries(Object.entries({ ...shared, ...own }).filter(([, each]) => each !== null));
}

function readPath(file: Fields, key: string, name: string): string {
  const path = file[key];
  if (typeof path !== 'string' || path.trim() === '')
    throw new FitError(`${name}: "${key}" must be the path of a file, such as "data/houses.csv".`);
  // In JSON, "data\test.csv" holds a tab.
  if (/\p{Cc}/u.test(path))
    throw new FitError(`${name}: "${key}" holds an escape such as \\t or \\n. Write the path with forward slashes.`);
  // One letter before the colon is a drive.
  if (/^\s*[a-z][a-z\d+.-]+:[\\/]/i.test(path))
    throw new FitError(
      `${name}: "${key}" is a URL, and an analysis names only files. Save the file, and give its path.`,
    );
  return withSlashes(path);
}

function checkFormat(json: unknown, name: string): void {
  if (!isObject(json) || json.format !== FORMAT)
    throw new FitError(`${name} is no analysis file. One starts with { "format": "${FORMAT}", "formatVersion": 1.`);
  const { formatVersion } = json;
  if (typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION)
    throw new FitError(`${name} has format version ${formatVersion}, from a newer Fit Regression. Update to open it.`);
  if (formatVersion !== FORMAT_VERSION) throw new FitError(`${name}: "formatVersion" must be ${FORMAT_VERSION}.`);
}

/** `name` is what messages call the file. */
export function readAnalysisFile(text: string, name: string): AnalysisFile {
  // A CSV that is given by mistake has no line to mend.
  const json = text.includes('{') ? parseWrittenJson(text, name) : undefined;
  checkFormat(json, name);
  const file = fieldsOf(json, FILE_KEYS, name);
  const paths: Omit<AnalysisFile, 'models'> = { data: readPath(file, 'data', name) };
  for (const key of ['targetFile', 'testFile'] as const)
    if (file[key] !== undefined) paths[key] = readPath(file, key, name);

  const { options = {}, models = [{}] } = file;
  const shared = fieldsOf(options, OPTION_NAMES, `${name}, "options"`);
  checkValues(shared, `${name}, "options"`);
  if (!Array.isArray(models) || models.length === 0)
    throw new FitError(`${name}: "models" must be a list of one model or more, such as [{ "target": "price" }].`);
  return { ...paths, models: models.map((model, i) => readModel(model, shared, `${name}, model ${i + 1}`)) };
}

/** Undefined where leaving the option out says the same. */
function writtenValue(model: ModelEntry, name: OptionName): unknown {
  const value = lastingOptions(model)[name];
  return value === DEFAULTS[name] ? undefined : value;
}

export function writeAnalysisFile({ data, targetFile, testFile, models }: AnalysisFile): string {
  const pick = (model: ModelEntry, names: OptionName[]): Fields =>
    Object.fromEntries(names.map((name) => [name, writtenValue(model, name)]));
  const isShared = (name: OptionName): boolean => {
    const [first, ...others] = models.map((model) => JSON.stringify(writtenValue(model, name)));
    return first !== undefined && others.length > 0 && others.every((other) => other === first);
  };
  const shared = OPTION_NAMES.filter(isShared);
  const own = OPTION_NAMES.filter((name) => !shared.includes(name));
  const file = {
    format: FORMAT,
    formatVersion: FORMAT_VERSION,
    data: withSlashes(data),
    targetFile: targetFile && withSlashes(targetFile),
    testFile: testFile && withSlashes(testFile),
    options: shared.length ? pick(models[0], shared) : undefined,
    models: models.length ? models.map((model) => ({ name: model.name, ...pick(model, own) })) : undefined,
  };
  // One value on each line, so that a diff shows just what changed.
  return `${JSON.stringify(file, undefined, 2)}\n`;
}
