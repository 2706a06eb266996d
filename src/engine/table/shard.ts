// A shard owns a range of a file's rows on one thread, and answers with sums.
import type { Store } from '../kernels/store';
import { MissingCodes } from './missing';
import type { Mark } from './numbers';
import { surveyColumns, type Survey } from './survey';

/** Work for a shard. Its arguments and its result are plain data, and another thread finds it by its name. */
export interface Job<Args, Result> {
  name: string;
  run(shard: Shard, args: Args): Result | Promise<Result>;
}

/** Every job must also stand in the list of `app/shard-jobs.ts`. */
export function shardJob<Args, Result>(name: string, run: Job<Args, Result>['run']): Job<Args, Result> {
  return { name, run };
}

export class Shard {
  /** A format fills these two. */
  store!: Store;
  missing = new MissingCodes();
  /** Of its own rows, by column. */
  surveys: Survey[] = [];

  /** Settles what each cell means, once all are there. */
  survey(marks: (Mark | undefined)[]): Survey[] {
    this.store.blank(this.missing.numbers);
    this.surveys = surveyColumns(this.store, marks, this.missing);
    return this.surveys;
  }

  async run<Args, Result>(job: Job<Args, Result>, args: Args): Promise<Result> {
    return job.run(this, args);
  }
}

/** What the thread of a shard offers. */
export interface ShardApi {
  run(job: string, args: unknown): unknown;
}
