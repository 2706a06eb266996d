import type { Vector } from '../algebra/matrix';
import { stopIfCancelled } from '../workers/cancel';
import type { Observer } from './history';

export interface Epoch {
  parameters: Vector;
  mistakes: number;
}

/** Runs epochs until one makes no mistake, or until they run out. */
export async function runEpochs(
  epoch: (parameters: Vector) => Promise<Epoch>,
  start: Vector,
  most: number,
  observe: Observer,
): Promise<Epoch> {
  let last: Epoch = { parameters: start, mistakes: Infinity };
  for (let done = 0; done < most && last.mistakes > 0; done++) {
    stopIfCancelled();
    last = await epoch(last.parameters);
    observe(last.mistakes, last.parameters);
  }
  return last;
}
