// Classes are separated if some direction helps some rows and harms none: then no optimum is finite.
import type { Vector } from '../algebra/vector';
import { passJob } from '../design/design-jobs';
import { TRAINING_ROWS } from '../design/subsets';
import { Scores } from '../likelihood/scores';
import { worksOnBasis, type Regression } from './regression';

/** A Newton step towards infinity moves the separated rows by about 1. */
const LEAST_HELP = 0.5;
/** The other rows still move a little while the finite parameters converge: by this share of that. */
const NEGLIGIBLE_HARM = 1e-9;

/** The least and the most by which a direction moves a row's own class ahead of another. */
export const marginsJob = passJob('margins', (pass, { direction, classes }: { direction: Vector; classes: number }) => {
  const scores = new Scores(pass, direction, classes);
  const byClass = scores.byClass.map((column) => column.values);
  let [least, most] = [Infinity, -Infinity];
  pass.each((count) => {
    scores.compute();
    const [actual, weights] = [pass.target.values, pass.weights.values];
    for (let i = 0; i < count; i++) {
      for (let k = 0; k < classes; k++) {
        if (k === actual[i] || weights[i] === 0) continue;
        const margin = byClass[actual[i]][i] - byClass[k][i];
        least = Math.min(least, margin);
        most = Math.max(most, margin);
      }
    }
  });
  return { least, most };
});

export const canSeparate = ({ spec, lambda }: Regression): boolean => spec.classes > 0 && lambda === 0;

export async function separates(regression: Regression, direction: Vector): Promise<boolean> {
  const { matrix, frame, classes } = regression.spec;
  const parts = await matrix.pass(marginsJob, { frame, subset: TRAINING_ROWS }, { direction, classes });
  const most = Math.max(...parts.map((part) => part.most));
  // Beside one huge value, all that happens to the other rows is a tiny share of what happens to that one.
  const negligible = worksOnBasis(regression) ? NEGLIGIBLE_HARM * most : 0;
  return most > LEAST_HELP && parts.every(({ least }) => least >= -negligible);
}
