import type { Remote } from '../../report/rpc';
import { sum } from '../algebra/matrix';
import { Shard } from './shard';
import { shardThread } from './shard-threads';
import type { Thread } from './thread';

export type ShardHandle = Shard | Remote<Shard>;

/** Where the i-th shard's rows start and end among all, given how many each has. */
export function shareOf(counts: number[], i: number): [start: number, end: number] {
  return [sum(counts.slice(0, i)), sum(counts.slice(0, i + 1))];
}

/** The shards of one table, in the order of the file. The first runs on this thread, so a small file starts none. */
export class Pool {
  readonly shards: ShardHandle[] = [new Shard()];
  private readonly threads: Thread<Shard>[] = [];

  get alive(): boolean {
    return this.threads.every((thread) => !thread.remote.$closed);
  }

  growTo(size: number): void {
    while (this.shards.length < size) {
      const thread = shardThread();
      this.threads.push(thread);
      this.shards.push(thread.remote);
    }
  }

  /** Runs a job on every shard at once. Even after a failure it waits for all, so that none is left busy. */
  async map<T>(job: (shard: ShardHandle, index: number) => T | Promise<T>): Promise<T[]> {
    if (this.shards.length === 1) return [await job(this.shards[0], 0)];
    const running: Promise<T>[] = [];
    // Last to first: the workers have their orders before this thread turns to its own share.
    for (let i = this.shards.length - 1; i >= 0; i--) running[i] = (async () => job(this.shards[i], i))();
    await Promise.allSettled(running);
    return Promise.all(running);
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }
}
