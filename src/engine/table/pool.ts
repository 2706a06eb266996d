import { sum } from '../algebra/arrays';
import type { Thread } from '../platform/thread';
import { Shard, type Job, type ShardApi } from './shard';
import { shardThread } from './shard-threads';

/** Where the i-th shard's rows start and end among all, given how many each has. */
export function shareOf(counts: number[], i: number): [start: number, end: number] {
  return [sum(counts.slice(0, i)), sum(counts.slice(0, i + 1))];
}

/** The shards of one table, in the order of the file. The first runs on this thread, so a small file starts none. */
export class Pool {
  readonly shards: Pick<Shard, 'run'>[] = [new Shard()];
  private readonly threads: Thread<ShardApi>[] = [];

  get alive(): boolean {
    return this.threads.every((thread) => !thread.remote.$closed);
  }

  growTo(size: number): void {
    while (this.shards.length < size) {
      const thread = shardThread();
      this.threads.push(thread);
      this.shards.push({ run: (job, args) => thread.remote.run(job.name, args) as never });
    }
  }

  /** Runs a job on every shard at once. */
  run<Args, Result>(job: Job<Args, Result>, args: Args): Promise<Result[]> {
    return this.runEach(job, () => args);
  }

  /** The same with arguments for each shard. Even after a failure it waits for all, so that none is left busy. */
  async runEach<Args, Result>(job: Job<Args, Result>, argsOf: (shard: number) => Args): Promise<Result[]> {
    if (this.shards.length === 1) return [await this.shards[0].run(job, argsOf(0))];
    const running: Promise<Result>[] = [];
    // Last to first: the workers have their orders before this thread turns to its own share.
    for (let i = this.shards.length - 1; i >= 0; i--) running[i] = this.shards[i].run(job, argsOf(i));
    await Promise.allSettled(running);
    return Promise.all(running);
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map((thread) => thread.stop()));
  }
}
