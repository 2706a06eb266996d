// Results go to stdout, and everything else to stderr.
import { printable } from '../report/format';
import type { Cure, Notice } from '../report/problem';
import type { Listener } from '../report/result';
import { stepText } from '../report/text';
import { cureFlags } from './flags';

export function tell(kind: 'Note' | 'Error', message: string, cures: Cure[] = []): void {
  const flags = cures.map(cureFlags).filter(Boolean);
  process.stderr.write(`${kind}: ${printable(message)}\n${flags.length ? `  Try ${flags.join(', or ')}\n` : ''}`);
}

export function tellNotices(notices: Notice[]): void {
  for (const { code, message, cures } of notices) tell(code === 'diverged' ? 'Error' : 'Note', message, cures);
}

export function printJson(value: unknown): void {
  // JSON escapes the C0 controls only. Anything else that a terminal acts on can stand only inside a string.
  process.stdout.write(`${printable(JSON.stringify(value))}\n`);
}

export function report<Result extends { notices: Notice[] }>(
  result: Result,
  json: boolean | undefined,
  text: (result: Result) => string,
): void {
  tellNotices(result.notices);
  if (json) printJson(result);
  else process.stdout.write(`${text(result)}\n`);
}

export function listenerFor(logIterations: boolean): Listener {
  return logIterations ? { step: (step) => process.stderr.write(`${stepText(step)}\n`) } : {};
}
