// From the scores of a block of rows to predictions.
import { describeModel } from '../../report/models';
import { range } from '../algebra/arrays';
import type { Pass } from '../design/pass';
import { LEARNERS } from '../families';
import { crossEntropy } from '../kernels/losses';
import { Scores } from '../likelihood/scores';
import { parametersOf, type Predictor } from './predictor';

/** What a prediction has beside the number or the class. */
export function figureNames({ model, target, intervals }: Predictor): string[] {
  const { target: takes, likelihood } = describeModel(model);
  if (takes === 'numbers') return intervals ? ['lower_95', 'upper_95'] : [];
  if (!likelihood) return [];
  return target.levels!.slice(takes === 'two-classes' ? 1 : 0).map((label) => `probability_${label}`);
}

/** Writes the number or the index of the class, and then the figures. False if the row's values are too large for that. */
export type RowScorer = (i: number, values: Float64Array) => boolean;

/** Works out the current block, and returns what reads its rows. */
export type BlockScorer = () => RowScorer;

function numberScorer(pass: Pass, scores: Scores, predictor: Predictor, criticalValue: number): BlockScorer {
  const { intervals } = predictor;
  const learner = LEARNERS[predictor.model];
  const [distances] = scores.newColumns(1);
  const inverseFactor = intervals?.inverseFactor.map((row) => Float64Array.from(row));
  const measureDistances = inverseFactor && pass.matrix.squaredNormer(inverseFactor, distances);
  return () => {
    scores.compute();
    measureDistances?.();
    const [scoreOf, distanceOf] = [scores.outputs[0].values.slice(), distances.values.slice()];
    return (i, values) => {
      values[0] = learner.mean(scoreOf[i]);
      if (!intervals) return Number.isFinite(values[0]);
      const halfWidth = criticalValue * Math.sqrt(intervals.variance * (1 + distanceOf[i] / intervals.rows));
      values[1] = values[0] - halfWidth;
      values[2] = values[0] + halfWidth;
      return Number.isFinite(values[1] + values[2]);
    };
  };
}

function twoClassScorer(scores: Scores, predictor: Predictor): BlockScorer {
  const learner = LEARNERS[predictor.model];
  return () => {
    scores.compute();
    const scoreOf = scores.outputs[0].values.slice();
    return (i, values) => {
      values[0] = Number(scoreOf[i] >= 0);
      if (values.length > 1) values[1] = learner.mean(scoreOf[i]);
      return Number.isFinite(scoreOf[i]);
    };
  };
}

function softmaxScorer(pass: Pass, scores: Scores): BlockScorer {
  const classes = scores.byClass.length;
  const [slopes, probabilities] = [scores.newColumns(classes), scores.newColumns(classes)];
  return () => {
    scores.compute();
    crossEntropy(pass, scores.byClass, slopes, probabilities);
    const predicted = range(pass.count).map(scores.classifier());
    const probabilityOf = probabilities.map((column) => column.values.slice());
    return (i, values) => {
      values[0] = predicted[i];
      for (let k = 0; k < classes; k++) values[k + 1] = probabilityOf[k][i];
      return Number.isFinite(values[classes]);
    };
  };
}

/**
 * `criticalValue` is the half-width of an interval in standard errors. A block's values are copied, as writing its rows
 * may grow the heap.
 */
export function blockScorer(pass: Pass, predictor: Predictor, criticalValue: number): BlockScorer {
  const scores = new Scores(pass, parametersOf(predictor), predictor.target.levels?.length ?? 0);
  const { target } = describeModel(predictor.model);
  if (target === 'numbers') return numberScorer(pass, scores, predictor, criticalValue);
  return target === 'two-classes' ? twoClassScorer(scores, predictor) : softmaxScorer(pass, scores);
}
