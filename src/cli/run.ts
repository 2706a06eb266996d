// Repeats an analysis file.
import { dirname, resolve } from 'node:path';
import { commonReading, compare } from '../engine/app/compare';
import { readTable, readTestTable } from '../engine/formats/read';
import { readText, type Input } from '../engine/platform/source';
import { readAnalysisFile } from '../report/analysis-file';
import { checkOptions } from '../report/check-options';
import { modelLabel, type Comparison } from '../report/comparison';
import type { Cure } from '../report/problem';
import { comparisonText } from '../report/text';
import { inputOf, type Flags } from './commands';
import { listenerFor, printJson, tellFailure, tellNotices } from './output';

const MOST_BYTES = 16 * 2 ** 20;

/** `run` takes no options as flags, so a cure is spelled as the keys of the file. */
function cureKeys({ change = {} }: Cure): string {
  return Object.entries(change)
    .map(([name, value]) => (value === null ? `without "${name}"` : `"${name}": ${JSON.stringify(value)}`))
    .join(', ');
}

async function repeat(path: string): Promise<Comparison> {
  const file = inputOf(path);
  const { data, targetFile, testFile, models } = readAnalysisFile(
    readText(file, MOST_BYTES, 'analysis file'),
    file.name,
  );
  const beside = (relative: string): Input => inputOf(resolve(dirname(path), relative));
  const candidates = models.map(({ name, ...given }) => {
    const options = checkOptions(given);
    return { name, options, listener: listenerFor(options.logIterations) };
  });
  const table = await readTable(beside(data), commonReading(candidates), {
    targetFile: targetFile ? beside(targetFile) : undefined,
  });
  return compare(table, candidates, testFile ? await readTestTable(beside(testFile), table) : undefined);
}

function tellAllNotices({ models }: Comparison): void {
  models.forEach((model, i) => {
    const label = models.length > 1 ? `${modelLabel(model, i)}: ` : '';
    const notices = model.notices.map((notice) => ({ ...notice, message: label + notice.message }));
    tellNotices(notices, cureKeys);
  });
}

export async function runCommand(path: string, { json }: Flags): Promise<number> {
  try {
    const comparison = await repeat(path);
    tellAllNotices(comparison);
    if (json) printJson(comparison);
    else process.stdout.write(`${comparisonText(comparison)}\n`);
    return comparison.models.some(({ convergence }) => convergence.status === 'diverged') ? 1 : 0;
  } catch (error) {
    return tellFailure(error, cureKeys);
  }
}
