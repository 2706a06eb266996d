// From a solution to its figures.
import { aboutFile, inSideFile, type Notice } from '../../report/problem';
import type { Coefficient, HistoryPoint, Metrics } from '../../report/result';
import { TEST_ROWS, TRAINING_ROWS } from '../design/plan';
import { varianceIn } from '../models/linear';
import type { Solution } from '../models/solve';
import type { Task } from '../models/task';
import { evaluate, metricsOn } from '../predict/evaluate';
import { predictorOf, type Predictor } from '../predict/predictor';
import type { Table } from '../table/table';
import { coefficientsOf, reasonToWithhold, uncertaintyOf, type Uncertainty } from './coefficients';
import { classMetrics, linearMetrics } from './metrics';
import { verdictsOf } from './verdicts';
import { leakNotices } from './warnings';

export interface Assessment {
  coefficients: Coefficient[];
  withheld?: string;
  metrics: Metrics;
  notices: Notice[];
  predictor: Predictor;
  uncertainty?: Uncertainty;
}

export interface Test {
  rows: number;
  metrics: Metrics;
  history: HistoryPoint[];
  notices: Notice[];
}

async function trainingMetrics(task: Task, { parameters, convergence }: Solution, free: number): Promise<Metrics> {
  const { classifier, design, gram } = task;
  if (classifier)
    return classMetrics(classifier.pool, await verdictsOf(classifier, TRAINING_ROWS, parameters), design.model, free);
  // Without a penalty the solver's cost is the loss, and it knows digits that the rounded parameters do not.
  const loss = task.lambda === 0 ? convergence.finalCost! : (await task.loss.evaluate(parameters, 'precise')).cost;
  return linearMetrics(2 * loss, varianceIn(gram, gram.n - 1), design.rows.used, free);
}

export async function assess(task: Task, solution: Solution): Promise<Assessment> {
  const withheld = reasonToWithhold(task, solution);
  const uncertainty = withheld ? undefined : uncertaintyOf(task, solution);
  const metrics = await trainingMetrics(task, solution, withheld ? NaN : task.size);
  return {
    coefficients: coefficientsOf(task, solution, uncertainty),
    withheld,
    metrics,
    notices: leakNotices(task, solution, metrics.r2),
    predictor: predictorOf(task, solution.parameters, uncertainty),
    uncertainty,
  };
}

/** The figures on held-out rows, and their loss at each point of the curve. */
export async function test(
  task: Task,
  solution: Solution,
  predictor: Predictor,
  testTable?: Table,
): Promise<Test | undefined> {
  const { design, frame, coordinates } = task;
  let tested: Omit<Test, 'history'>;
  if (testTable) {
    const { rows, metrics, notices } = await inSideFile(
      testTable.name,
      'test',
      evaluate(testTable, predictor, { terms: design.plan.terms, frame }),
    );
    tested = {
      rows: rows.used,
      metrics,
      notices: notices.map((notice) => aboutFile(notice, testTable.name, 'test')),
    };
  } else if (design.rows.test) {
    tested = {
      rows: design.rows.test,
      metrics: await metricsOn(design.table.pool, TEST_ROWS, predictor, frame),
      notices: [],
    };
  } else {
    return undefined;
  }
  if (design.model === 'perceptron') return { ...tested, history: solution.convergence.history };
  const loss = await (testTable ? task.lossOn(TRAINING_ROWS, testTable.pool) : task.lossOn(TEST_ROWS));
  const history: HistoryPoint[] = [];
  for (const { parameters, ...point } of solution.history.visits) {
    const { cost } = await loss.evaluate(coordinates.toEngine(parameters), 'precise');
    history.push({ ...point, testCost: Number.isFinite(cost) ? cost : undefined });
  }
  return { ...tested, history };
}
