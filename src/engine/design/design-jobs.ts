// What a shard can be asked about a design. Each design has an id, so that several can live on one table.
import { LEFT_OUT } from '../kernels/selection';
import { tallySubset } from '../kernels/tally';
import { plainCell } from '../table/cells';
import { COUNTED_CELLS, levelsIn, type LevelRule } from '../table/levels';
import { shardJob, type Job, type Shard } from '../table/shard';
import { bindPlan } from './binding';
import { Pass, type PassScope, type ShardMatrix } from './pass';
import type { BoundVariable, Plan } from './plan';
import { ShardDesign } from './shard-design';
import { USABLE_ROWS, type Subset } from './subsets';

export type DesignJob<Args, Result> = Job<{ id: number; args: Args }, Result>;
export type PassJob<Args, Result> = DesignJob<{ scope: PassScope; args: Args }, Result>;

const designsByShard = new WeakMap<Shard, Map<number, ShardDesign>>();
const matrices = new WeakMap<ShardDesign, ShardMatrix>();

function designsOf(shard: Shard): Map<number, ShardDesign> {
  if (!designsByShard.has(shard)) designsByShard.set(shard, new Map());
  return designsByShard.get(shard)!;
}

function designJob<Args, Result>(
  name: string,
  run: (design: ShardDesign, args: Args) => Result,
): DesignJob<Args, Result> {
  return shardJob(name, (shard, { id, args }) => {
    const designs = designsOf(shard);
    if (!designs.has(id)) designs.set(id, new ShardDesign(shard));
    return run(designs.get(id)!, args);
  });
}

/** A job that walks the rows of a model matrix. Whatever it allocates is given back afterwards. */
export function passJob<Args, Result>(name: string, run: (pass: Pass, args: Args) => Result): PassJob<Args, Result> {
  return designJob(name, (design, { scope, args }) =>
    design.shard.store.heap.scoped(() => run(new Pass(matrices.get(design)!, scope), args)),
  );
}

/** The entries of the usable rows, of an array that has one for every row. */
function ofUsableRows(design: ShardDesign, values: Float64Array | Uint8Array): Uint8Array {
  const usable = new Uint8Array(design.groups.count(USABLE_ROWS));
  const groups = design.groups.values;
  for (let row = 0, i = 0; row < groups.length; row++) if (groups[row] !== LEFT_OUT) usable[i++] = values[row];
  return usable;
}

export const DESIGN_JOBS = {
  require: designJob('require', (design, variables: BoundVariable[]) => {
    for (const variable of variables) design.require(variable);
    return design.groups.count(USABLE_ROWS);
  }),

  countRows: designJob('countRows', (design, subset: Subset) => design.groups.count(subset)),

  countLevels: designJob(
    'countSubsetLevels',
    ({ shard, groups }, { column, rule, subset }: { column: number; rule: LevelRule; subset: Subset }) =>
      levelsIn(tallySubset(shard.store.columns[column], groups, subset, COUNTED_CELLS), rule, shard.missing),
  ),

  firstWithoutValue: designJob('firstWithoutValue', (design, variable: BoundVariable) => {
    const { store } = design.shard;
    const values = design.valuesOf(variable).column.toArray();
    const groups = design.groups.values;
    const row = values.findIndex((value, at) => Number.isNaN(value) && groups[at] !== LEFT_OUT);
    const cell = row < 0 ? null : plainCell(store.columns[variable.column].cell(row));
    return { rows: store.rows, found: row < 0 ? undefined : { row, line: store.lineOf(row), text: String(cell) } };
  }),

  classes: designJob('classes', (design, target: BoundVariable) =>
    ofUsableRows(design, design.valuesOf(target).column.toArray()),
  ),

  groups: designJob('groups', (design) => ofUsableRows(design, design.groups.values.slice())),

  setGroups: designJob('setGroups', (design, usable: Uint8Array) => {
    const groups = design.groups.values;
    for (let row = 0, i = 0; row < groups.length; row++) if (groups[row] !== LEFT_OUT) groups[row] = usable[i++];
  }),

  bind: designJob('bind', (design, plan: Plan) => {
    const { matrix, firstUndefined } = bindPlan(design, plan);
    matrices.set(design, matrix);
    return firstUndefined;
  }),

  release: shardJob('release', (shard, id: number) => {
    designsOf(shard).get(id)?.release();
    designsOf(shard).delete(id);
  }),
};
