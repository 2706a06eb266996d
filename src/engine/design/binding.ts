// Puts a plan on the rows of one shard.
import { range } from '../algebra/arrays';
import { LEFT_OUT } from '../kernels/selection';
import { plainFrame } from './frame';
import { Pass, type ShardMatrix } from './pass';
import { isIndicator, isPlain, type Plan } from './plan';
import type { ShardDesign } from './shard-design';
import { USABLE_ROWS } from './subsets';

/** A row where a derived term has no value, such as the log of 0. */
export interface UndefinedTerm {
  line: number;
  term: number;
}

function leaveOutUndefined(matrix: ShardMatrix): UndefinedTerm | undefined {
  const derived = range(matrix.terms.length).filter((j) => !isPlain(matrix.terms[j]) && !isIndicator(matrix.terms[j]));
  if (derived.length === 0) return undefined;
  let first: UndefinedTerm | undefined;
  matrix.store.heap.scoped(() => {
    const pass = new Pass(matrix, { frame: plainFrame(derived), subset: USABLE_ROWS });
    const groups = matrix.groups.values;
    pass.each((count) =>
      pass.terms.forEach(({ values }, k) => {
        for (let i = 0; i < count; i++) {
          if (Number.isFinite(values[i])) continue;
          if (!first || pass.line(i) < first.line) first = { line: pass.line(i), term: derived[k] };
          groups[pass.selection.row(i)] = LEFT_OUT;
        }
      }),
    );
  });
  return first;
}

/** Leaves out each row for which a variable or a term has no value. */
export function bindPlan(design: ShardDesign, plan: Plan): { matrix: ShardMatrix; firstUndefined?: UndefinedTerm } {
  const matrix = {
    store: design.shard.store,
    groups: design.groups,
    terms: plan.terms,
    variables: plan.variables.map((variable) => design.require(variable)),
    target: plan.target && design.require(plan.target),
  };
  return { matrix, firstUndefined: leaveOutUndefined(matrix) };
}
