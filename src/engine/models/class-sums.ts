// One shard's sums for the classifiers.
import type { Matrix, Vector } from '../algebra/matrix';
import { GramSums } from '../design/gram';
import type { Pass } from '../design/pass';
import { COLUMN_BYTES } from '../kernels/layout';
import type { Epoch } from '../optimize/perceptron';
import { ClassScores } from './class-scores';

export interface ClassSums {
  rows: number;
  loss: number;
  gradient: Vector;
  /** For each pair of classes, the Gram matrix weighted by the product of their probabilities. */
  pairs?: Matrix[];
}

export function classPairs(classes: number): [number, number][] {
  const pairs: [number, number][] = [];
  for (let k = 1; k < classes; k++) for (let l = 0; l < k; l++) pairs.push([k, l]);
  return pairs;
}

export function classSums(pass: Pass, parameters: Vector, classes: number, hessian?: 'plain' | 'exact'): ClassSums {
  const { heap, kernels, terms, n } = pass;
  const block = new ClassScores(pass, parameters, classes);
  const { outputs, offset, probabilities } = block;
  const pairs = classPairs(classes);
  const grams = hessian && new GramSums(pass, hessian === 'exact', pairs.length);
  const weights = heap.columns();
  const gradients = heap.zeros(outputs * (n + 1));
  let loss = 0;
  const addSlopes = (count: number): void => {
    block.score();
    loss +=
      outputs === 1
        ? kernels.logistic(block.scores + offset, terms.target, terms.present, count, block.residuals + offset, weights)
        : block.softmax();
    for (let k = 0; k < outputs; k++) {
      kernels.correlate(
        pass.columns,
        pass.centres,
        block.residuals + offset + k * COLUMN_BYTES,
        n,
        count,
        gradients + 8 * k * (n + 1),
      );
    }
  };
  // A function of its own: V8 would throw the other's code away, and compile it again, on the first pass that needs this.
  const addBends = (count: number): void => {
    addSlopes(count);
    pairs.forEach(([k, l], index) => {
      if (outputs > 1)
        kernels.multiply(probabilities + k * COLUMN_BYTES, probabilities + l * COLUMN_BYTES, count, weights);
      kernels.squareRoot(weights, count, weights);
      grams!.add(weights, index);
    });
  };
  pass.each(grams ? addBends : addSlopes);
  const { doubles } = heap;
  const gradient = parameters.map(
    (_, at) => doubles[gradients / 8 + at + Math.floor(at / n)] * doubles[pass.scales / 8 + (at % n)],
  );
  return { rows: pass.rows, loss, gradient, pairs: grams && grams.matrices() };
}

/** The least and the most by which `direction` moves a row's own class ahead of another. */
export function marginRange(pass: Pass, direction: Vector, classes: number): [number, number] {
  const block = new ClassScores(pass, direction, classes);
  const stride = COLUMN_BYTES / 8;
  let [least, most] = [Infinity, -Infinity];
  pass.each((count) => {
    block.score();
    const { doubles } = pass.heap;
    for (let i = 0, at = block.scores / 8; i < count; i++, at++) {
      const own = doubles[pass.terms.target / 8 + i];
      for (let k = 0; k < classes; k++) {
        if (k === own) continue;
        const margin = doubles[at + own * stride] - doubles[at + k * stride];
        least = Math.min(least, margin);
        most = Math.max(most, margin);
      }
    }
  });
  return [least, most];
}

export function perceptronEpoch(pass: Pass, parameters: Vector): Epoch {
  const { heap, kernels, terms, n } = pass;
  const panel = heap.columns(n);
  const weights = heap.copyIn(parameters);
  let mistakes = 0;
  pass.each((count) => {
    pass.pack(terms.present, panel);
    mistakes += kernels.perceptron(panel, n, terms.target, count, weights);
  });
  return { parameters: heap.doublesAt(weights, n).slice(), mistakes };
}
