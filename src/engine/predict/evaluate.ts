// A predictor's figures on rows whose target is known.
import { formatCount, plural } from '../../report/format';
import { FitError } from '../../report/problem';
import type { Evaluation, Metrics } from '../../report/result';
import { sum } from '../algebra/matrix';
import { cellNotices } from '../design/gaps';
import { sumGram, withTarget } from '../design/moments';
import { TRAINING_ROWS, type Frame, type Plan, type Rows } from '../design/plan';
import { linearLoss, varianceIn } from '../models/linear';
import { classMetrics, errorMetrics } from '../stats/metrics';
import { verdictsOf } from '../stats/verdicts';
import type { Table } from '../table/table';
import type { Pool } from '../workers/pool';
import { frameOf, parametersOf, planFor, type Predictor } from './predictor';

/** `frame` says where the predictor's terms are in the plan that the shards hold. */
export async function metricsOn(pool: Pool, rows: Rows, predictor: Predictor, frame: Frame): Promise<Metrics> {
  const parameters = parametersOf(predictor);
  const classes = predictor.target.levels?.length;
  if (classes) return classMetrics(pool, await verdictsOf({ pool, frame, classes }, rows, parameters), predictor.model);
  const [centre] = parameters;
  const measure = async (exact: boolean): Promise<[number, number]> => {
    const gram = await sumGram(pool, withTarget(frame, centre), rows, exact);
    const { cost } = await linearLoss(gram, centre).evaluate(parameters, 'precise');
    const { n, high } = gram;
    // In doubles the squared error is only as good as the largest products that it is a difference of.
    const spread = high.at(-1)! + sum(Array.from(parameters, (weight, j) => (j ? weight ** 2 * high[j * n + j] : 0)));
    return exact || 2 * cost > (1e-6 * spread) / high[0] ? [2 * cost, varianceIn(gram, n - 1)] : measure(true);
  };
  return errorMetrics(...(await measure(false)));
}

/** Leaves the table bound to the predictor's terms, or to `terms` if they are given. */
export async function evaluate(
  table: Table,
  predictor: Predictor,
  fitted?: { terms: Plan['terms']; frame: Frame },
): Promise<Evaluation> {
  const names: string[] = [];
  for (const { index, name } of table.columns) names[index] = name;
  const plan = planFor(
    predictor,
    table.name,
    Array.from(names, (name: string | undefined) => name ?? ''),
    true,
  );
  const notices = [...table.notices];
  for (const { name, kind, dateOrder } of [...predictor.variables, predictor.target]) {
    if (kind === 'category') continue;
    const column = table.get(name);
    await table.useAsNumbers(column, dateOrder);
    notices.push(...cellNotices({ column, isCategory: false }));
  }
  const { pool } = table;
  await pool.map((shard) => shard.keepComplete([]));
  await pool.map((shard) => shard.bind({ ...plan, terms: fitted?.terms ?? plan.terms }, true));
  const used = sum(await pool.map((shard) => shard.countRows(TRAINING_ROWS)));
  const why = 'a missing value, or a level or class that the model has not seen';
  if (used === 0) throw new FitError(`No row of ${table.name} can be scored: each has ${why}.`);
  if (used < table.rows) {
    notices.push({
      code: 'rows-dropped',
      message: `Left out ${formatCount(table.rows - used)} of ${plural(table.rows, 'row')} for ${why}.`,
    });
  }
  const metrics = await metricsOn(pool, TRAINING_ROWS, predictor, fitted?.frame ?? frameOf(predictor));
  return { file: table.name, rows: { read: table.rows, used }, metrics, notices };
}
