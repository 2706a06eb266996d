import { freemem, totalmem } from 'node:os';
import { LIMITS } from '../../report/limits';

/** The most bytes that one table may take. */
export function memoryLimit(): number {
  // Linux grants memory that it does not have, and then kills the process. Other systems refuse it, or swap.
  const free = process.platform === 'linux' ? LIMITS.freeMemoryShare * freemem() : Infinity;
  return Math.min(free, LIMITS.memoryShare * Math.min(totalmem(), process.constrainedMemory() || Infinity));
}
