// Starts the threads that hold shards. It imports little, so that a program can start one before it loads the rest.
import { availableParallelism } from 'node:os';
import { kernelModule } from '../kernels/heap';
import { assetPath } from '../platform/assets';
import { cancelFlag } from '../platform/cancel';
import { startThread, type Thread } from '../platform/thread';
import type { ShardApi } from './shard';

/** Below this a thread takes longer to start than it saves. */
const BYTES_PER_THREAD = 12 * 2 ** 20;

const started: Thread<ShardApi>[] = [];

export function threadsFor(bytes: number): number {
  return Math.max(1, Math.min(availableParallelism(), 8, Math.floor(bytes / BYTES_PER_THREAD)));
}

function start(): Thread<ShardApi> {
  return startThread(assetPath('shard-worker.js'), { cancel: cancelFlag(), kernelModule: kernelModule() });
}

/** Starts the threads that a file of this size will ask for. */
export function startAhead(bytes: number): void {
  while (started.length + 1 < threadsFor(bytes)) started.push(start());
}

export function shardThread(): Thread<ShardApi> {
  return started.pop() ?? start();
}
