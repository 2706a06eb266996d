// Means, spreads and the Gram matrix of the z-scored terms: all that a linear fit needs of the rows.
import { quote } from '../../report/format';
import { FitError } from '../../report/problem';
import { addBlock, range, sum, type Matrix } from '../algebra/matrix';
import { BLOCK_ROWS } from '../kernels/layout';
import type { Pool } from '../workers/pool';
import type { Design } from './design';
import { plainFrame, TRAINING_ROWS, type Frame, type Rows } from './plan';

/** Beyond this size, or below its inverse, ratios and squares of the values leave the range of a double. */
const EXTREME = 1e70;

export interface Moments {
  /** z-scores every term. The scale of a constant one is 0. */
  frame: Frame;
  targetMean: number;
  /** Sums of products of the ones, the terms and the centred target, in that order. */
  gram: Matrix;
}

/** The frame with the centred target as one more column. */
export function withTarget({ terms, centres, scales }: Frame, targetMean: number): Frame {
  return { terms, centres: Float64Array.of(...centres, targetMean), scales: Float64Array.of(...scales, 1) };
}

export async function sumGram(pool: Pool, frame: Frame, rows: Rows, exact: boolean): Promise<Matrix> {
  const parts = await pool.map((shard) => shard.gram(frame, rows, exact));
  return parts.reduce((total, part) => addBlock(total, part, 1));
}

/** The training rows, thinned by whole blocks to about this many. */
export function sampleOf(rows: number, wanted: number): Rows {
  return { ...TRAINING_ROWS, every: Math.max(1, Math.floor(rows / Math.max(wanted, BLOCK_ROWS))) };
}

/** A centre and a scale from a sample, near enough for the products to lose no digits and not to overflow. */
async function roughFrame({ table, plan, rows }: Design): Promise<Frame> {
  const frame = withTarget(plainFrame(range(plan.terms.length)), 0);
  let parts = await table.pool.map((shard) => shard.profile(frame, sampleOf(rows.used, 3000)));
  if (parts.every((part) => part[0] === 0))
    parts = await table.pool.map((shard) => shard.profile(frame, TRAINING_ROWS));
  for (let j = 1; j < frame.centres.length; j++) {
    const across = (field: number): number[] => parts.map((part) => part[4 * j + field]);
    const least = Math.min(...across(1));
    const most = Math.max(...across(2));
    // A constant must centre to exactly zero.
    frame.centres[j] = least === most ? least : sum(across(3)) / sum(across(0));
    if (least < most && j <= plan.terms.length) frame.scales[j] = 1 / (most - least);
  }
  return frame;
}

export async function measure(design: Design): Promise<Moments> {
  const rough = await roughFrame(design);
  const gram = await sumGram(design.table.pool, rough, TRAINING_ROWS, false);
  const { n, high } = gram;
  const m = high[0];
  const sums = high.slice(0, n);
  const centres = rough.centres.map((centre, j) => (j ? centre + sums[j] / m / rough.scales[j] : 0));
  const shifts = centres.map((centre, j) => (centre - rough.centres[j]) * rough.scales[j]);
  const factors = sums.map((total, j) => {
    const variance = high[j * n + j] / m - (total / m) ** 2;
    const spread = Math.sqrt(Math.max(variance, 0)) / rough.scales[j];
    const tiny = spread > 0 ? spread < 1 / EXTREME : rough.centres[j] !== 0 && Math.abs(rough.centres[j]) < 1 / EXTREME;
    if (tiny || !(spread + Math.abs(rough.centres[j]) < EXTREME)) {
      const name = design.plan.terms[j - 1]?.name ?? design.target.name;
      throw new FitError(`The values of ${quote(name)} are too extreme to compute with. Write them in another unit.`);
    }
    if (j === 0 || j === n - 1) return 1;
    return variance > 0 ? 1 / Math.sqrt(variance) : 0;
  });
  for (let i = 0; i < n; i++) {
    for (let j = 0; j <= i; j++) {
      const centred = high[i * n + j] - shifts[i] * sums[j] - shifts[j] * sums[i] + shifts[i] * shifts[j] * m;
      high[i * n + j] = high[j * n + i] = centred * factors[i] * factors[j];
    }
  }
  const scales = factors.map((factor, j) => factor * rough.scales[j]);
  const frame = { terms: rough.terms, centres: centres.slice(0, -1), scales: scales.slice(0, -1) };
  return { frame, targetMean: centres[n - 1], gram };
}

/** The same sums again, to 31 digits. */
export async function measureExactly(design: Design, moments: Moments): Promise<Moments> {
  const frame = withTarget(moments.frame, moments.targetMean);
  return { ...moments, gram: await sumGram(design.table.pool, frame, TRAINING_ROWS, true) };
}
