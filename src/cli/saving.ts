import { rmSync } from 'node:fs';
import { writeWhole } from '../engine/platform/files';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Writes a file whole or not at all. Ctrl+C ends the program as usual, but removes the draft first. */
export function saveWhole<T>(path: string, fill: (draft: string) => Promise<T>): Promise<T> {
  return writeWhole(path, (draft) => {
    const stopListening = (): void => INTERRUPTS.forEach((signal) => process.off(signal, interrupt));
    const interrupt = (signal: NodeJS.Signals): void => {
      rmSync(draft, { force: true });
      stopListening();
      process.kill(process.pid, signal);
    };
    for (const signal of INTERRUPTS) process.on(signal, interrupt);
    return fill(draft).finally(stopListening);
  });
}
