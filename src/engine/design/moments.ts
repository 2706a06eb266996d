// Means, spreads and the Gram matrix of the z-scored terms: all that a linear fit needs of the rows.
import { quote } from '../../report/format';
import { FitError } from '../../report/problem';
import { range, sum } from '../algebra/arrays';
import type { Matrix } from '../algebra/matrix';
import type { Vector } from '../algebra/vector';
import type { Profile } from '../kernels/profiles';
import { passJob } from './design-jobs';
import { plainFrame, type Frame } from './frame';
import { mean, sumGram, targetColumn, totalWeight, variance } from './gram';
import type { ModelMatrix } from './model-matrix';
import { sampleOf, type Subset } from './subsets';

/** Beyond this size, or below its inverse, ratios and squares of the values leave the range of a double. */
const EXTREME = 1e70;
const SAMPLED_ROWS = 3000;

export interface Moments {
  /** z-scores every term. The scale of a constant one is 0. */
  frame: Frame;
  targetMean: number;
  gram: Matrix;
}

export const profileJob = passJob('profile', (pass) => {
  const profiler = pass.matrix.profiler();
  pass.each(() => profiler.add());
  return profiler.total();
});

/** Of the ones, the terms and the target, in the file's units. */
export async function profilesOf(matrix: ModelMatrix, terms: number[], subset: Subset): Promise<Profile[]> {
  const parts = await matrix.pass(profileJob, { frame: plainFrame(terms), subset, targetCentre: 0 }, undefined);
  return parts[0].map((_, j) => ({
    count: sum(parts.map((part) => part[j].count)),
    least: Math.min(...parts.map((part) => part[j].least)),
    most: Math.max(...parts.map((part) => part[j].most)),
    sum: sum(parts.map((part) => part[j].sum)),
  }));
}

/** Centres and scales for the ones, the terms and the target. */
interface Scaling {
  centres: Vector;
  scales: Vector;
}

/** From a sample: near enough for the products to lose no digits and not to overflow. */
async function roughScaling(matrix: ModelMatrix, terms: number[], subset: Subset, rows: number): Promise<Scaling> {
  const sampled = await profilesOf(matrix, terms, sampleOf(subset, rows, SAMPLED_ROWS));
  const profiles = sampled[0].count > 0 ? sampled : await profilesOf(matrix, terms, subset);
  const { centres, scales } = plainFrame(range(terms.length + 1));
  for (let j = 1; j < profiles.length; j++) {
    const { least, most, count, sum: total } = profiles[j];
    // A constant must centre to exactly zero.
    centres[j] = least === most ? least : total / count;
    if (least < most && j <= terms.length) scales[j] = 1 / (most - least);
  }
  return { centres, scales };
}

function checkRange(name: string, centre: number, spread: number): void {
  const tiny = spread > 0 ? spread < 1 / EXTREME : centre !== 0 && Math.abs(centre) < 1 / EXTREME;
  if (!tiny && spread + Math.abs(centre) < EXTREME) return;
  throw new FitError(`The values of ${quote(name)} are too extreme to compute with. Write them in another unit.`);
}

/** Turns the matrix into that of the columns (column − shift)·factor, in place. */
function shiftAndScale(gram: Matrix, shifts: Vector, factors: Vector): void {
  const { n, high } = gram;
  const weight = totalWeight(gram);
  const sums = high.slice(0, n);
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const centred = high[i * n + j] - shifts[i] * sums[j] - shifts[j] * sums[i] + shifts[i] * shifts[j] * weight;
      high[i * n + j] = high[j * n + i] = centred * factors[i] * factors[j];
    }
  }
}

function frameOf(terms: number[], { centres, scales }: Scaling): { frame: Frame; targetCentre: number } {
  return {
    frame: { terms, centres: centres.slice(0, -1), scales: scales.slice(0, -1) },
    targetCentre: centres.at(-1)!,
  };
}

/** One pass over a subset that has about so many rows. */
export async function measure(matrix: ModelMatrix, terms: number[], subset: Subset, rows: number): Promise<Moments> {
  const rough = await roughScaling(matrix, terms, subset, rows);
  const gram = await sumGram(matrix, { ...frameOf(terms, rough), subset }, false);
  const names = [...terms.map((term) => matrix.plan.terms[term].name), matrix.plan.target!.name];

  const centres = new Float64Array(gram.n);
  const factors = new Float64Array(gram.n).fill(1);
  for (let j = 1; j < gram.n; j++) {
    const spread = Math.sqrt(variance(gram, j));
    checkRange(names[j - 1], rough.centres[j], spread / rough.scales[j]);
    centres[j] = rough.centres[j] + mean(gram, j) / rough.scales[j];
    if (j < targetColumn(gram)) factors[j] = spread > 0 ? 1 / spread : 0;
  }
  // By the centres as they have been rounded, which is what later passes subtract.
  const shifts = centres.map((centre, j) => (centre - rough.centres[j]) * rough.scales[j]);
  shiftAndScale(gram, shifts, factors);
  const { frame, targetCentre } = frameOf(terms, {
    centres,
    scales: factors.map((factor, j) => factor * rough.scales[j]),
  });
  return { frame, targetMean: targetCentre, gram };
}
