// What each command does. They return the exit code.
import { closeSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { exportCode } from '../engine/export/code';
import { checkOutput, openScratchFile, withDescriptor } from '../engine/files';
import { fit } from '../engine/fit';
import { minimize } from '../engine/minimize/minimize';
import { evaluate } from '../engine/predict/evaluate';
import { isModelFile, readModel, writeModel } from '../engine/predict/model-file';
import { predict, type Predictions } from '../engine/predict/predict';
import type { Predictor } from '../engine/predict/predictor';
import { readTable } from '../engine/table/read';
import { eachChunk, sourceOfDescriptor, type Input } from '../engine/table/source';
import type { CodeKind } from '../report/details';
import { equationText } from '../report/equation';
import { finiteOrNull, formatCount, plural, printable } from '../report/format';
import { splitNumbers } from '../report/options';
import { FitError } from '../report/problem';
import { evaluationText, fitText, minimumText } from '../report/text';
import { optionsOf } from './flags';
import { listenerFor, printJson, report, tellNotices } from './output';
import { saveWhole } from './saving';

export interface Flags {
  json?: boolean;
  force?: boolean;
  save?: string;
  export?: CodeKind | 'equation';
  output?: string;
  targetFile?: string;
  testFile?: string;
  initialWeights?: unknown;
  initialWeightsFile?: string;
  gradient?: string;
  start?: string;
}

const inputOf = (path: string): Input => ({ name: basename(path), path });
const maybe = (path: string | undefined): Input | undefined => (path === undefined ? undefined : inputOf(path));

function alreadyThere(path: string): FitError {
  return new FitError(`${path} already exists. Choose another name, or add --force to replace it.`);
}

export async function fitCommand(data: string, flags: Flags): Promise<number> {
  const { save, targetFile, testFile, initialWeightsFile } = flags;
  const initialWeights = initialWeightsFile
    ? splitNumbers(readFileSync(initialWeightsFile, 'utf8'))
    : flags.initialWeights;
  const options = optionsOf({ ...flags, initialWeights });
  const inputs = [data, targetFile, testFile, initialWeightsFile].filter((path) => path !== undefined);
  if (save && checkOutput(save, inputs) && !flags.force && !isModelFile(inputOf(save))) throw alreadyThere(save);

  const table = await readTable(inputOf(data), options, maybe(targetFile));
  const testTable = testFile ? await readTable(inputOf(testFile), { ...options, headerLine: undefined }) : undefined;
  const fitted = await fit(table, options, listenerFor(options.logIterations), testTable);
  const { result, assessment } = fitted;
  if (save && assessment) {
    const text = writeModel({ predictor: assessment.predictor, options, report: result });
    await saveWhole(save, (draft) => writeFile(draft, text));
  }
  const code =
    flags.export === 'equation'
      ? equationText(result)
      : flags.export &&
        assessment &&
        (await exportCode(flags.export, assessment.predictor, { fit: fitted, path: data }));
  report(result, flags.json, code ? () => code.trimEnd() : fitText);
  return assessment ? 0 : 1;
}

function predictionsJson({ model, target }: Predictor, { values, stride, rows }: Predictions): object {
  const column = (place: number): (number | null)[] =>
    Array.from({ length: rows }, (_, row) => finiteOrNull(values[row * stride + place]));
  const classes = target.levels;
  if (!classes) return { predictions: column(0), ...(stride > 1 && { lower: column(1), upper: column(2) }) };
  const predictions = column(0).map((k) => (k === null ? null : classes[k]));
  if (model !== 'multinomial') return { predictions, ...(stride > 1 && { probabilities: column(1) }) };
  const probabilities = predictions.map((label, row) =>
    label === null ? null : [...values.subarray(row * stride + 1, (row + 1) * stride)],
  );
  return { predictions, classes, probabilities };
}

async function printFile(descriptor: number): Promise<void> {
  const source = sourceOfDescriptor(descriptor);
  if (process.stdout.isTTY) {
    process.stdout.write(readFileSync(descriptor, 'utf8').replace(/[^\n\t]+/g, printable));
    return;
  }
  for (const bytes of eachChunk(source)) await new Promise((resolve) => process.stdout.write(bytes, resolve));
}

export async function predictCommand(model: string, data: string, flags: Flags): Promise<number> {
  const { output, json } = flags;
  const saved = readModel(inputOf(model));
  const options = optionsOf({ missing: saved.options.missing, ...flags });
  if (output && checkOutput(output, [model, data]) && !flags.force) throw alreadyThere(output);
  const run = (descriptor?: number): Promise<Predictions> =>
    predict(saved.predictor, inputOf(data), options, { descriptor, collect: json });
  // Even stdout gets the CSV whole or not at all.
  const scratch = output || json ? undefined : openScratchFile();
  const predictions = await (output ? saveWhole(output, (draft) => withDescriptor(draft, run)) : run(scratch));
  tellNotices(predictions.notices);
  if (json) {
    printJson(predictionsJson(saved.predictor, predictions));
  } else if (scratch === undefined) {
    const { rows, flagged } = predictions;
    process.stdout.write(
      `Predicted ${formatCount(rows - flagged)} of ${plural(rows, 'row')} into ${printable(output!)}\n`,
    );
  } else {
    await printFile(scratch);
    closeSync(scratch);
  }
  return 0;
}

export async function evaluateCommand(model: string, data: string, flags: Flags): Promise<number> {
  const saved = readModel(inputOf(model));
  const table = await readTable(
    inputOf(data),
    optionsOf({ missing: saved.options.missing, ...flags }),
    maybe(flags.targetFile),
  );
  report(await evaluate(table, saved.predictor), flags.json, evaluationText);
  return 0;
}

export async function minimizeCommand(formula: string | undefined, flags: Flags): Promise<number> {
  const { gradient, start = '' } = flags;
  if ((formula === undefined) === (gradient === undefined))
    throw new FitError('Give either a function or --gradient.', [], 'usage');
  const options = optionsOf(flags);
  const request = { ...options, formula: (formula ?? gradient)!, isGradient: formula === undefined, start };
  const { result } = await minimize(request, listenerFor(options.logIterations));
  report(result, flags.json, minimumText);
  return result.convergence.status === 'diverged' ? 1 : 0;
}
