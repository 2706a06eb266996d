// A fit's figures on held-out rows or on a test file, and their loss at each point of the curve.
import { aboutFile, inSideFile, type Notice } from '../../report/problem';
import type { HistoryPoint, Metrics } from '../../report/result';
import { range } from '../algebra/arrays';
import { DesignRows } from '../design/design-rows';
import { TEST_ROWS, TRAINING_ROWS, type Subset } from '../design/subsets';
import type { Estimate } from '../estimation/estimate';
import { lossOn, type ModelSpec } from '../estimation/loss';
import { testMetrics } from '../inference/metrics';
import type { Table } from '../table/table';
import { evaluateOn } from './evaluate';
import { withTerms, type Predictor } from './predictor';

export interface Holdout {
  rows: number;
  metrics: Metrics;
  history: HistoryPoint[];
  notices: Notice[];
}

async function historyOn({ regression, solution }: Estimate, spec: ModelSpec, subset: Subset): Promise<HistoryPoint[]> {
  if (!regression) return solution.convergence.history;
  const loss = await lossOn({ ...spec, exact: regression.spec.exact }, subset);
  const history: HistoryPoint[] = [];
  for (const { parameters, ...point } of solution.history.visits) {
    const { cost } = await loss.evaluate(regression.coordinates.toWorking(parameters), 'precise');
    history.push({ ...point, testCost: Number.isFinite(cost) ? cost : undefined });
  }
  return history;
}

async function onTestFile(estimate: Estimate, predictor: Predictor, table: Table): Promise<Holdout> {
  const rows = new DesignRows(table.pool);
  try {
    // The curve needs every term, as it passes through weights that end at zero.
    const { evaluation, spec } = await evaluateOn(table, rows, withTerms(predictor, range(predictor.terms.length)));
    return {
      rows: evaluation.rows.used,
      metrics: evaluation.metrics,
      history: await historyOn(estimate, spec, TRAINING_ROWS),
      notices: evaluation.notices.map((notice) => aboutFile(notice, table.name, 'test')),
    };
  } finally {
    await rows.release();
  }
}

/** Undefined where there is nothing to test on. */
export async function holdoutOf(
  estimate: Estimate,
  predictor: Predictor,
  testTable?: Table,
): Promise<Holdout | undefined> {
  if (testTable) return inSideFile(testTable.name, 'test', onTestFile(estimate, predictor, testTable));
  const { design, spec } = estimate.parameterization;
  if (!design.rows.test) return undefined;
  return {
    rows: design.rows.test,
    metrics: await testMetrics(spec, TEST_ROWS, estimate.solution.parameters),
    history: await historyOn(estimate, spec, TEST_ROWS),
    notices: [],
  };
}
