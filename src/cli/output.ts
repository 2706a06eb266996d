// Results go to stdout, and everything else to stderr.
import { printable } from '../report/format';
import { problemOf, type Cure, type Notice } from '../report/problem';
import type { Listener } from '../report/result';
import { stepText } from '../report/text';
import { cureFlags } from './flags';

/** How the user would apply a cure, or nothing. */
type Spelling = (cure: Cure) => string;

export function tell(kind: 'Note' | 'Error', message: string, cures: Cure[] = [], spell: Spelling = cureFlags): void {
  const ways = printable(cures.map(spell).filter(Boolean).join(', or '));
  process.stderr.write(`${kind}: ${printable(message)}\n${ways ? `  Try ${ways}\n` : ''}`);
}

export function tellNotices(notices: Notice[], spell?: Spelling): void {
  for (const { code, message, cures } of notices) tell(code === 'diverged' ? 'Error' : 'Note', message, cures, spell);
}

/** Returns the exit code. */
export function tellFailure(error: unknown, spell?: Spelling): number {
  const { kind, message, cures } = problemOf(error);
  tell('Error', message, cures, spell);
  return kind === 'usage' ? 2 : 1;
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
