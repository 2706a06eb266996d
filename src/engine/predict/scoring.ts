// Predictions for the rows that one shard holds.
import { BLOCK_GROUPS, COLUMN_BYTES, LEFT_OUT } from '../kernels/layout';
import { Pass } from '../design/pass';
import { TRAINING_ROWS } from '../design/plan';
import type { Terms } from '../design/terms';
import { ClassScores } from '../models/class-scores';
import { isMissing } from '../table/cells';
import { cellsOf, type Block } from '../table/store';
import { frameOf, parametersOf, type Predictor } from './predictor';

/** Where a row's predictions go. The first of `values` is the number or the index of the class; `figureNames` names the rest. */
export interface RowSink {
  scored(block: Block, row: number, values: Float64Array): void;
  flagged(block: Block, row: number, why: string): void;
}

export function figureNames({ model, target, intervals }: Predictor): string[] {
  if (model === 'linear') return intervals ? ['lower_95', 'upper_95'] : [];
  if (model === 'perceptron') return [];
  return target.levels!.slice(model === 'logistic' ? 1 : 0).map((label) => `probability_${label}`);
}

interface Scorer {
  block(): void;
  row(i: number, values: Float64Array): void;
}

function linearScorer(pass: Pass, predictor: Predictor, reach: number): Scorer {
  const { heap, n } = pass;
  const { intervals } = predictor;
  const [scores, distances] = [heap.columns(), heap.columns()];
  const score = pass.scorer(parametersOf(predictor), scores);
  const inverse = new Float64Array(intervals ? n * n : 0);
  intervals?.inverseFactor.forEach((row, i) => inverse.set(row, i * n));
  const measure = pass.leverager(inverse, distances);
  return {
    block() {
      score();
      measure();
    },
    row(i, values) {
      const { doubles } = heap;
      values[0] = doubles[scores / 8 + i];
      if (!intervals) return;
      const half = reach * Math.sqrt(intervals.variance * (1 + doubles[distances / 8 + i] / intervals.rows));
      values[1] = values[0] - half;
      values[2] = values[0] + half;
    },
  };
}

function classScorer(pass: Pass, predictor: Predictor): Scorer {
  const scores = new ClassScores(pass, parametersOf(predictor), predictor.target.levels!.length);
  return {
    block() {
      scores.score();
      scores.softmax();
    },
    row(i, values) {
      values[0] = scores.predicted(i);
      const skipped = scores.classes - values.length;
      for (let k = 1; k < values.length; k++)
        values[k] = pass.heap.doubles[(scores.probabilities + (k + skipped) * COLUMN_BYTES) / 8 + i];
    },
  };
}

function whyFlagged(terms: Terms, predictor: Predictor, block: Block, row: number): string {
  const at = terms.firstUnknown(block, row);
  if (at < 0) return 'a term has no value, such as the log of 0';
  const { name, kind } = predictor.variables[at];
  const cell = terms.store.cellAt(cellsOf(block, terms.plan.variables[at].column) + 8 * row);
  if (cell === null || isMissing(String(cell))) return `missing ${name}`;
  return kind === 'category' ? `unseen level of ${name}` : `not a ${kind} in ${name}`;
}

/** Hands every row to the sink, in order. `reach` is the half-width of an interval in standard errors. */
export function scoreRows(terms: Terms, predictor: Predictor, reach: number, sink: RowSink): void {
  const { store } = terms;
  const pass = new Pass(terms, frameOf(predictor), TRAINING_ROWS);
  const scorer = predictor.model === 'linear' ? linearScorer(pass, predictor, reach) : classScorer(pass, predictor);
  const values = new Float64Array(1 + figureNames(predictor).length);
  const hand = (block: Block): void => {
    for (let row = 0, i = 0; row < block.rows; row++) {
      if (store.heap.bytes[block.address + BLOCK_GROUPS + row] === LEFT_OUT) {
        sink.flagged(block, row, whyFlagged(terms, predictor, block, row));
        continue;
      }
      scorer.row(i++, values);
      if (Number.isFinite(values[0] + values[values.length - 1])) sink.scored(block, row, values);
      else sink.flagged(block, row, 'its values are too large');
    }
  };
  // The pass skips a block without a usable row, but its rows must come out in their turn.
  let next = 0;
  pass.each(() => {
    while (store.blocks[next] !== pass.selection.block) hand(store.blocks[next++]);
    scorer.block();
    hand(store.blocks[next++]);
  });
  store.blocks.slice(next).forEach(hand);
}
