// The editor's handle on a session. Jobs run one after another, and a dead worker is replaced.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Listener } from '../../report/result';
import type { Remote } from '../../report/rpc';
import { assetPath } from '../platform/assets';
import { cancelled } from '../platform/cancel';
import { startThread, type Thread } from '../platform/thread';
import type { Session } from './session';

/** What a job lasts as long as, from the shortest: a fit its options, a read its files, and Predict its panel. */
const LIFETIMES = ['options', 'files', 'panel'] as const;
type Lifetime = (typeof LIFETIMES)[number];

interface Job {
  lifetime: Lifetime;
  cancelled: boolean;
}

export class SessionClient {
  private thread?: Thread<Session>;
  private readonly flag = new Int32Array(new SharedArrayBuffer(4));
  /** The first is running. */
  private readonly jobs: Job[] = [];
  private tail: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(private readonly listener: Required<Listener>) {}

  run<T>(work: (session: Remote<Session>) => Promise<T>, lifetime: Lifetime = 'options'): Promise<T> {
    const job = { lifetime, cancelled: this.closed };
    this.jobs.push(job);
    const done = this.tail.then(async () => {
      try {
        if (job.cancelled) throw cancelled();
        Atomics.store(this.flag, 0, 0);
        if (!this.thread || this.thread.remote.$closed)
          this.thread = startThread(assetPath('session-worker.js'), { cancel: this.flag }, this.listener);
        return await work(this.thread.remote);
      } finally {
        this.jobs.shift();
      }
    });
    this.tail = done.catch(() => undefined);
    return done;
  }

  /** Cancels the jobs that last no longer than what has ended. */
  cancel(ended: Lifetime = 'panel'): void {
    for (const job of this.jobs) job.cancelled ||= LIFETIMES.indexOf(job.lifetime) <= LIFETIMES.indexOf(ended);
    if (this.jobs[0]?.cancelled) Atomics.store(this.flag, 0, 1);
  }

  async close(): Promise<void> {
    this.closed = true;
    this.cancel();
    // A job that is writing a file gets a moment to remove its draft.
    await Promise.race([this.tail, sleep(this.jobs[0]?.lifetime === 'panel' ? 2000 : 100, undefined, { ref: false })]);
    await this.thread?.stop();
  }
}
