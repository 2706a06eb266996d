// One huge value drags a term's mean away from all other rows. Centred there, they keep only their last digits, and a
// model that gives the huge row no weight has nothing left to fit.
import { passJob } from './design-jobs';
import { plainFrame, type Frame } from './frame';
import type { ModelMatrix } from './model-matrix';
import { isIndicator } from './plan';
import { sampleOf, TRAINING_ROWS } from './subsets';

/** A standard deviation this many times the typical deviation is the work of a few rows. */
const DOMINATED = 1e3;
/** A median needs few rows, but they must come from all over a sorted file. */
const SAMPLED_ROWS = 60;
const ROWS_TO_SAMPLE_FROM = 1500;

export const sampleTermsJob = passJob('sampleTerms', (pass, stride: number) => {
  const samples = pass.terms.map((): number[] => []);
  pass.each((count) =>
    pass.terms.forEach(({ values }, j) => {
      for (let i = 0; i < count; i += stride) samples[j].push(values[i]);
    }),
  );
  return samples;
});

/** The lower of two, so that it is one of the values. */
const median = (values: Float64Array): number => values.sort()[(values.length - 1) >> 1];

/** The z-scoring frame with each such term centred on its median, and reaching only its usual values. Undefined if none. */
export async function robustFrame(matrix: ModelMatrix, standard: Frame, rows: number): Promise<Frame | undefined> {
  const numeric = standard.terms.filter((term) => !isIndicator(matrix.plan.terms[term]));
  const scope = { frame: plainFrame(numeric), subset: sampleOf(TRAINING_ROWS, rows, ROWS_TO_SAMPLE_FROM) };
  const parts = await matrix.pass(sampleTermsJob, scope, Math.ceil(Math.min(rows, ROWS_TO_SAMPLE_FROM) / SAMPLED_ROWS));

  const centres = standard.centres.slice();
  const reaches = centres.map(() => Infinity);
  numeric.forEach((term, k) => {
    const column = standard.terms.indexOf(term) + 1;
    const sample = Float64Array.from(parts.flatMap((part) => part[k]));
    const centre = median(sample);
    const typicalDeviation = median(
      sample.map((value) => Math.abs(value - centre)).filter((deviation) => deviation > 0),
    );
    const reach = DOMINATED * typicalDeviation;
    if (reach * standard.scales[column] < 1) [centres[column], reaches[column]] = [centre, reach];
  });
  return reaches.some(Number.isFinite) ? { ...standard, centres, reaches } : undefined;
}
