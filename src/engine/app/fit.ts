// The whole story: a table becomes a design, the design an estimate, and the estimate a result.
import { hasCost } from '../../report/models';
import type { Options } from '../../report/options';
import { FitError } from '../../report/problem';
import type { DataSummary, FitResult, Listener } from '../../report/result';
import { withDesign, type Design } from '../design/design';
import { baselinesOf, type BoundVariable } from '../design/plan';
import { estimate } from '../estimation/estimate';
import type { Fit } from '../explore/fitted';
import { assess } from '../inference/assess';
import { holdoutOf } from '../predict/holdout';
import { predictorOf } from '../predict/predictor';
import type { Table } from '../table/table';

function dataOf({ table: { summary }, lost }: Design): DataSummary {
  const columns = summary.columns.map((each) => (lost.has(each.name) ? { ...each, lost: lost.get(each.name) } : each));
  return { ...summary, columns };
}

async function fitDesign(design: Design, options: Options, listener: Listener, testTable?: Table): Promise<Fit> {
  const estimated = await estimate(design, options, listener);
  const { parameterization, regression, solution } = estimated;
  const assessment = solution.convergence.status === 'diverged' ? undefined : await assess(estimated);
  const predictor = assessment && predictorOf(estimated, assessment.covariance);
  const holdout = predictor && (await holdoutOf(estimated, predictor, testTable));
  const result: FitResult = {
    file: design.table.name,
    model: design.model,
    target: design.target.name,
    classes: design.classes,
    rest: design.plan.target.rest,
    features: design.features,
    lambda: regression?.lambda ?? 0,
    l1Ratio: options.l1Ratio,
    rows: { ...design.rows, test: holdout?.rows },
    coefficients: assessment?.coefficients ?? [],
    baselines: baselinesOf(design.plan),
    withheld: assessment?.withheld,
    convergence: { ...solution.convergence, history: holdout?.history ?? solution.convergence.history },
    metrics: assessment?.metrics ?? {},
    testMetrics: holdout?.metrics,
    crossValidation: estimated.crossValidation,
    notices: [solution, estimated, parameterization.basis, assessment, design, holdout].flatMap(
      (part) => part?.notices ?? [],
    ),
    data: dataOf(design),
  };
  return { ...estimated, result, options, assessment, predictor };
}

/**
 * Any number of fits can live on one table. Each takes some memory there until `releaseFit`. A row is left out too if
 * it has no value in one of `others`, the variables of the models that this one is compared with.
 */
export async function fit(
  table: Table,
  given: Options,
  listener: Listener = {},
  testTable?: Table,
  others: BoundVariable[] = [],
): Promise<Fit> {
  const options = hasCost(given.model) ? given : { ...given, lambda: 0 };
  if (testTable && options.testFraction)
    throw new FitError('Choose a test file or a test fraction, not both.', [], 'usage');
  return withDesign(table, options, (design) => fitDesign(design, options, listener, testTable), others);
}
