// What each command does. They return the exit code.
import { closeSync, promises, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fit } from '../engine/app/fit';
import type { Fit } from '../engine/explore/fitted';
import { readTable, readTestTable } from '../engine/formats/read';
import { minimize } from '../engine/minimize/minimize';
import { checkOutput, openScratchFile, withDescriptor } from '../engine/platform/files';
import { eachChunk, sourceOfDescriptor, type Input } from '../engine/platform/source';
import { evaluate } from '../engine/predict/evaluate';
import { isModelFile, readModel, writeModel } from '../engine/predict/model-file';
import { predict, type Predictions } from '../engine/predict/predict';
import type { Predictor } from '../engine/predict/predictor';
import type { CodeKind } from '../report/details';
import { equationText } from '../report/equation';
import { finiteOrNull, formatCount, plural, printable } from '../report/format';
import { describeModel } from '../report/models';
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

export const inputOf = (path: string): Input => ({ name: basename(path), path });
const maybe = (path: string | undefined): Input | undefined => (path === undefined ? undefined : inputOf(path));

function alreadyThere(path: string): FitError {
  return new FitError(`${path} already exists. Choose another name, or add --force to replace it.`);
}

async function exported(kind: CodeKind | 'equation', fitted: Fit, path: string): Promise<string> {
  if (kind === 'equation') return equationText(fitted.result);
  const { exportCode } = await import('../engine/export/code');
  return exportCode(kind, fitted.predictor!, { fit: fitted, path });
}

export async function fitCommand(data: string, flags: Flags): Promise<number> {
  const { save, targetFile, testFile, initialWeightsFile } = flags;
  const initialWeights = initialWeightsFile
    ? splitNumbers(readFileSync(initialWeightsFile, 'utf8'))
    : flags.initialWeights;
  const options = optionsOf({ ...flags, initialWeights });
  const inputs = [data, targetFile, testFile, initialWeightsFile].filter((path) => path !== undefined);
  if (save && checkOutput(save, inputs) && !flags.force && !isModelFile(inputOf(save))) throw alreadyThere(save);

  const table = await readTable(inputOf(data), options, { targetFile: maybe(targetFile) });
  const testTable = testFile ? await readTestTable(inputOf(testFile), table) : undefined;
  const fitted = await fit(table, options, listenerFor(options.logIterations), testTable);
  const { result, predictor } = fitted;
  if (save && predictor) {
    const text = writeModel({ predictor, options, report: result });
    await saveWhole(save, (draft) => promises.writeFile(draft, text));
  }
  const code = flags.export && predictor && (await exported(flags.export, fitted, data));
  report(result, flags.json, code ? () => code.trimEnd() : fitText);
  return predictor ? 0 : 1;
}

function predictionsJson({ model, target }: Predictor, { values, stride, rows }: Predictions): object {
  const column = (place: number): (number | null)[] =>
    Array.from({ length: rows }, (_, row) => finiteOrNull(values[row * stride + place]));
  const classes = target.levels;
  if (!classes) return { predictions: column(0), ...(stride > 1 && { lower: column(1), upper: column(2) }) };
  const predictions = column(0).map((k) => (k === null ? null : classes[k]));
  if (describeModel(model).target === 'two-classes')
    return { predictions, ...(stride > 1 && { probabilities: column(1) }) };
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
  const options = optionsOf(flags);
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
  const { predictor } = readModel(inputOf(model));
  const evaluation = await evaluate(predictor, inputOf(data), optionsOf(flags), maybe(flags.targetFile));
  report(evaluation, flags.json, evaluationText);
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
