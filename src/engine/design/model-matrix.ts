import type { UndefinedTerm } from './binding';
import type { PassJob } from './design-jobs';
import type { DesignRows } from './design-rows';
import type { PassScope } from './pass';
import type { Plan } from './plan';

/** A plan on the rows of a table. Only this can be asked for a pass, so no pass comes before its plan. */
export class ModelMatrix {
  private constructor(
    readonly rows: DesignRows,
    readonly plan: Plan,
    /** The first of the rows that were left out because a term has no value there. */
    readonly firstUndefined?: UndefinedTerm,
  ) {}

  static async bind(rows: DesignRows, plan: Plan): Promise<ModelMatrix> {
    return new ModelMatrix(rows, plan, await rows.bind(plan));
  }

  /** On all shards at once. */
  pass<Args, Result>(job: PassJob<Args, Result>, scope: PassScope, args: Args): Promise<Result[]> {
    return this.rows.run(job, { scope, args });
  }

  /** On one shard after another, each going on from the result of the one before. */
  async passInTurn<State>(job: PassJob<State, State>, scope: PassScope, start: State): Promise<State> {
    let state = start;
    for (const shard of this.rows.pool.shards)
      state = await shard.run(job, { id: this.rows.id, args: { scope, args: state } });
    return state;
  }
}
