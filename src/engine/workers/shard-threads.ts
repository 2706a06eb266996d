// Starts the threads that hold shards. It imports little, so that a program can start one before it loads the rest.
import { availableParallelism } from 'node:os';
import { assetPath } from './assets';
import { cancelFlag } from './cancel';
import { kernelModule } from './heap';
import type { Shard } from './shard';
import { startThread, type Thread } from './thread';

/** Below this a thread takes longer to start than it saves. */
const BYTES_PER_THREAD = 12 * 2 ** 20;

const started: Thread<Shard>[] = [];

export function threadsFor(bytes: number): number {
  return Math.max(1, Math.min(availableParallelism(), 8, Math.floor(bytes / BYTES_PER_THREAD)));
}

function start(): Thread<Shard> {
  return startThread(assetPath('shard-worker.js'), { cancel: cancelFlag(), kernels: kernelModule() });
}

/** Starts the threads that a file of this size will ask for. */
export function startAhead(bytes: number): void {
  while (started.length + 1 < threadsFor(bytes)) started.push(start());
}

export function shardThread(): Thread<Shard> {
  return started.pop() ?? start();
}
