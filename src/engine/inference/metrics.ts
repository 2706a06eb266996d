// How well a model does on some rows. This gathers the sums, and the model's family makes figures of them.
import type { Metrics } from '../../report/result';
import { sum } from '../algebra/arrays';
import type { Vector } from '../algebra/vector';
import { plainFrame } from '../design/frame';
import { Layout } from '../design/layout';
import { profilesOf } from '../design/moments';
import { TRAINING_ROWS, type Subset } from '../design/subsets';
import type { Estimate } from '../estimation/estimate';
import { familyOf, meanLossAt, type ModelSpec } from '../estimation/loss';
import { penaltyCost } from '../estimation/penalty';
import type { Regression } from '../estimation/regression';
import type { Solution } from '../estimation/solution';
import { LEARNERS } from '../families';
import { isFamily, type FitSummary } from '../likelihood/family';
import { areaUnderCurve, tallyClasses } from './class-tally';
import { fTail } from './distributions';

type Baseline = Omit<FitSummary, 'meanLoss' | 'freeParameters'>;

async function summarizeClasses(spec: ModelSpec, subset: Subset, parameters: Vector): Promise<Baseline> {
  const tally = await tallyClasses(spec, subset, parameters);
  const sizes = tally.confusion.map(sum);
  const rows = sum(sizes);
  const entropy = -sum(sizes.map((size) => (size ? (size / rows) * Math.log(size / rows) : 0)));
  const auc = isFamily(LEARNERS[spec.model]) ? await areaUnderCurve(spec, tally) : undefined;
  return { rows, nullLoss: entropy, confusion: tally.confusion, auc };
}

/** The model without features predicts these rows' own mean. */
async function summarizeNumbers(spec: ModelSpec, subset: Subset): Promise<Baseline> {
  const [, target] = await profilesOf(spec.matrix, [], subset);
  const mean = target.least === target.most ? target.least : target.sum / target.count;
  const interceptOnly = { ...spec, frame: plainFrame([]), layout: new Layout(1, 1), targetCentre: mean };
  return {
    rows: target.count,
    nullLoss: await meanLossAt(interceptOnly, subset, Float64Array.of(familyOf(spec).link(mean))),
  };
}

/** On rows that the model was not fitted to. */
export async function testMetrics(spec: ModelSpec, subset: Subset, parameters: Vector): Promise<Metrics> {
  const learner = LEARNERS[spec.model];
  const baseline = spec.classes
    ? await summarizeClasses(spec, subset, parameters)
    : await summarizeNumbers(spec, subset);
  return learner.metrics({
    ...baseline,
    meanLoss: isFamily(learner) ? await meanLossAt(spec, subset, parameters) : NaN,
  });
}

async function trainingLoss(
  { lambda, family, loss, penalty }: Regression,
  { parameters, convergence }: Solution,
): Promise<number> {
  // The solver's cost knows digits that the rounded parameters do not, and it saves a pass over the rows.
  if (lambda === 0 || family.loss !== 'least-squares') return convergence.finalCost! - penaltyCost(penalty, parameters);
  return (await loss.evaluate(parameters, 'precise')).cost;
}

async function trainingBaseline({ design, family, basis, spec, loss }: Regression): Promise<Baseline> {
  const interceptOnly = spec.layout.zeros();
  interceptOnly[0] = family.link(basis.targetMean);
  return { rows: design.rows.used, nullLoss: (await loss.evaluate(interceptOnly, 'precise')).cost };
}

/** `freeParameters` is NaN where they cannot be counted, which withholds the figures that need them. */
export async function trainingMetrics(
  { parameterization: { spec }, regression, solution }: Estimate,
  freeParameters: number,
): Promise<Metrics> {
  const baseline = spec.classes
    ? await summarizeClasses(spec, TRAINING_ROWS, solution.parameters)
    : await trainingBaseline(regression!);
  const meanLoss = regression ? await trainingLoss(regression, solution) : NaN;
  const metrics = LEARNERS[spec.model].metrics({ ...baseline, meanLoss, freeParameters });
  const { fStatistic, residualDf } = metrics;
  if (fStatistic === undefined) return metrics;
  // Not in the family, which every shard loads: the distributions would delay each thread's start.
  return { ...metrics, fPValue: fStatistic === null ? null : fTail(fStatistic, freeParameters - 1, residualDf!) };
}
