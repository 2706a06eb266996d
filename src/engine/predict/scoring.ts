// Predictions for the rows that one shard holds, or the reason why a row has none.
import { bindPlan } from '../design/binding';
import { levelRuleOf } from '../design/level-codes';
import { Pass, type ShardMatrix } from '../design/pass';
import type { Plan } from '../design/plan';
import { ShardDesign } from '../design/shard-design';
import { TRAINING_ROWS } from '../design/subsets';
import { plainCell } from '../table/cells';
import { levelOf } from '../table/levels';
import { isPlaceholder } from '../table/missing';
import type { Shard } from '../table/shard';
import { frameOf, type Predictor } from './predictor';
import { blockScorer, figureNames } from './scorers';

/** Where a row's predictions go. The first of `values` is the number or the index of the class; `figureNames` names the rest. */
export interface RowSink {
  scored(row: number, values: Float64Array): void;
  flagged(row: number, why: string): void;
}

function whyLeftOut({ store, missing }: Shard, plan: Plan, matrix: ShardMatrix, row: number): string {
  const variable = plan.variables.find((_, v) => Number.isNaN(matrix.variables[v].value(row)));
  if (!variable) return 'a term has no value, such as the log of 0';
  const { name, kind, column } = variable;
  const text = levelOf(plainCell(store.columns[column].cell(row)), levelRuleOf(variable), missing);
  if (text === undefined || (kind !== 'category' && isPlaceholder(text))) return `missing ${name}`;
  return kind === 'category' ? `unseen level of ${name}` : `not a ${kind} in ${name}`;
}

/** Hands every row to the sink, in order. */
export function scoreRows(shard: Shard, plan: Plan, predictor: Predictor, criticalValue: number, sink: RowSink): void {
  const { matrix } = bindPlan(new ShardDesign(shard), plan);
  const pass = new Pass(matrix, { frame: frameOf(predictor), subset: TRAINING_ROWS });
  const scoreBlock = blockScorer(pass, predictor, criticalValue);
  const values = new Float64Array(1 + figureNames(predictor).length);

  // The pass skips the rows that are left out, but they must come out in their turn.
  let next = 0;
  const flagUpTo = (end: number): void => {
    for (; next < end; next++) sink.flagged(next, whyLeftOut(shard, plan, matrix, next));
  };
  pass.each((count) => {
    const scoreRow = scoreBlock();
    for (let i = 0; i < count; i++, next++) {
      flagUpTo(pass.selection.row(i));
      if (scoreRow(i, values)) sink.scored(next, values);
      else sink.flagged(next, 'its values are too large');
    }
  });
  flagUpTo(shard.store.rows);
}
