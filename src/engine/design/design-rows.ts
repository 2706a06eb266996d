import { sum } from '../algebra/arrays';
import type { Spot } from '../table/evidence';
import { joinLevels, type LevelCounts, type LevelRule } from '../table/levels';
import { shareOf, type Pool } from '../table/pool';
import type { UndefinedTerm } from './binding';
import { DESIGN_JOBS, type DesignJob } from './design-jobs';
import type { BoundVariable, Plan } from './plan';
import { USABLE_ROWS, type Subset } from './subsets';

let lastId = 0;

/** The rows of a table as one design uses them. At first all are training rows. They take memory until `release`. */
export class DesignRows {
  readonly id = ++lastId;

  constructor(readonly pool: Pool) {}

  /** Leaves out the rows in which one of the variables has no value, and returns how many are still usable. */
  async require(variables: BoundVariable[]): Promise<number> {
    return sum(await this.run(DESIGN_JOBS.require, variables));
  }

  async count(subset: Subset): Promise<number> {
    return sum(await this.run(DESIGN_JOBS.countRows, subset));
  }

  /** Undefined where there are too many to count. */
  async countLevels(column: number, rule: LevelRule, subset: Subset): Promise<LevelCounts | undefined> {
    return joinLevels(await this.run(DESIGN_JOBS.countLevels, { column, rule, subset }));
  }

  /** The first usable row in which the variable has no value, by its index in the table. */
  async firstWithoutValue(variable: BoundVariable): Promise<(Spot & { row: number }) | undefined> {
    let rowsBefore = 0;
    for (const { rows, found } of await this.run(DESIGN_JOBS.firstWithoutValue, variable)) {
      if (found) return { ...found, row: rowsBefore + found.row };
      rowsBefore += rows;
    }
    return undefined;
  }

  /** The index of the class of each usable row. */
  async classes(target: BoundVariable): Promise<Uint8Array> {
    return Buffer.concat(await this.run(DESIGN_JOBS.classes, target));
  }

  /** The group of each usable row. */
  async groups(): Promise<Uint8Array> {
    return Buffer.concat(await this.run(DESIGN_JOBS.groups, undefined));
  }

  async setGroups(groups: Uint8Array): Promise<void> {
    const counts = await this.run(DESIGN_JOBS.countRows, USABLE_ROWS);
    await this.pool.runEach(DESIGN_JOBS.setGroups, (i) => ({ id: this.id, args: groups.slice(...shareOf(counts, i)) }));
  }

  /** Leaves out the rows that the plan has no values for, and returns the first where that is due to a term. */
  async bind(plan: Plan): Promise<UndefinedTerm | undefined> {
    return (await this.run(DESIGN_JOBS.bind, plan)).find(Boolean);
  }

  async release(): Promise<void> {
    // A dead shard has nothing left to give back.
    if (this.pool.alive) await this.pool.run(DESIGN_JOBS.release, this.id);
  }

  run<Args, Result>(job: DesignJob<Args, Result>, args: Args): Promise<Result[]> {
    return this.pool.run(job, { id: this.id, args });
  }
}
