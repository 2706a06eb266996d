// The oracle is the model's own predictions, which other tests hold to R.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { predictValues } from '../../src/engine/predict/predict';
import { equationsOf, equationText } from '../../src/report/equation';
import { fitText } from '../../src/report/text';
import { answersOf } from '../support/exported';
import {
  assertClose,
  cli,
  column,
  csv,
  fitted,
  fixture,
  madeUp,
  random,
  ROOT,
  scratchFolder,
  withFit,
} from '../support/helpers';

const { write } = scratchFolder();

/** The numbers and terms of a line, as a person would read them off. */
function partsOf(line: string): [weight: number, term?: string][] {
  const sum = line.replace(/^.*( = | where )| (>=|≥) 0$/g, '').replaceAll('−', '-');
  return sum.split(/ (?=[-+] )/).map((part) => {
    const [weight, term] = part.replace(' ', '').split(/[*·]/);
    return [Number(weight), term];
  });
}

function byHand(line: string, values: Record<string, number>): number {
  return partsOf(line).reduce((total, [weight, term]) => total + weight * (term ? values[term] : 1), 0);
}

/** Powers of a column that lies far from 0, and two columns that nearly cancel. */
function illConditioned(seed: number) {
  const { uniform, normal } = random(seed);
  const [centre, origin, unit] = [10 ** (1 + 2.5 * uniform()), 10 ** (9 * uniform()), 10 ** (8 * uniform() - 4)];
  const model = (['linear', 'logistic', 'linear', 'multinomial', 'perceptron'] as const)[seed % 5];
  const noise = model === 'linear' ? 10 ** (-3 * uniform()) : 1.5;
  const rows = Array.from({ length: 150 }, () => {
    const [u, from, wait] = [normal(), origin + 1000 * normal(), normal()];
    const y = u - u * u + u ** 3 / 5 + wait + noise * normal();
    const label = y > 0 ? 'c' : model === 'multinomial' && y < -2 ? 'a' : 'b';
    return [centre + 10 * u, from, from + wait, model === 'linear' ? unit * y : label] as const;
  });
  const options = {
    model,
    features: ['x', 'x^2', 'x^3', 'from', 'to'],
    standardize: seed % 3 > 0,
    lambda: seed % 4 === 0 && model !== 'perceptron' ? 0.01 : 0,
    solver: model === 'perceptron' ? undefined : ('newton' as const),
  };
  return {
    rows,
    options,
    file: csv(
      'x,from,to,y',
      rows.map((row) => [...row]),
    ),
  };
}

describe('the equation', () => {
  it("gives the model's predictions by hand, on random ill-conditioned fits", async () => {
    for (let seed = 1; seed <= 40; seed++) {
      const { rows, options, file } = illConditioned(seed);
      const { result, predictor } = await withFit(file, options, (fit) => ({
        result: fit.result,
        predictor: fit.predictor!,
      }));
      const answers = answersOf(
        predictor,
        await predictValues(
          predictor,
          rows.map((row) => row.slice(0, 3).map(String)),
        ),
      );
      const unsized = { ...result, coefficients: result.coefficients.map((row) => ({ ...row, termSize: undefined })) };
      for (const lines of [equationsOf(result).lines, equationText(result).split('\n'), equationsOf(unsized).lines]) {
        for (const [i, [x, from, to]] of rows.entries()) {
          const scores = lines.map((line) => byHand(line, { x, 'x^2': x ** 2, 'x^3': x ** 3, from, to }));
          const [answer, where] = [answers[i]!, `seed ${seed}: ${lines.join('; ')}`];
          if (typeof answer === 'number') {
            assertClose(scores[0], answer, Infinity, result.metrics.rmse! / 50, where);
          } else if (answer.probabilities) {
            const all = scores.length < result.classes!.length ? [0, ...scores] : scores;
            const shares = all.map((own) => 1 / all.reduce((total, score) => total + Math.exp(score - own), 0));
            assertClose(shares, answer.probabilities, Infinity, 0.002, where);
          } else {
            assert.ok(Math.abs(scores[0]) < 0.004 || answer.label === result.classes![Number(scores[0] >= 0)], where);
          }
        }
      }
    }
  });

  it('stays short for an ordinary fit, and for a perfect one', async () => {
    for (const name of ['houses', 'admissions', 'study-hours']) {
      const line = cli('fit', join(ROOT, `examples/${name}.csv`), '--export', 'equation').stdout.trim();
      for (const [weight] of partsOf(line)) assert.equal(weight, Number(weight.toPrecision(weight % 1 ? 5 : 7)), line);
    }
    const perfect = 'x,y\n0.1,1.2\n0.2,1.4\n0.3,1.6\n0.7,2.4\n';
    for (const solver of ['auto', 'gradient-descent'] as const)
      assert.deepEqual(equationsOf(await fitted(perfect, { solver })).lines, ['y = 1 + 2·x']);
  });

  it('has all its digits for a model that was saved without the sizes of its terms', () => {
    for (const model of ['linear', 'logistic', 'multinomial', 'perceptron']) {
      const { report } = JSON.parse(readFileSync(fixture(`models/${model}.v1.fitmodel.json`), 'utf8'));
      const weights = equationsOf(report).lines.flatMap((line) => partsOf(line).map(([weight]) => weight));
      assertClose(
        weights,
        column(report).filter((estimate, j) => estimate || j === 0),
        13,
      );
    }
  });

  it('says when it is cut short, and is exported with every term and class', async () => {
    for (const [features, classes] of [
      [14, 3],
      [2, 9],
    ]) {
      const data = madeUp(400, features, classes);
      assert.match(fitText(await fitted(data, { lambda: 1 })), /cut short.*--export equation/);
      const { stdout } = cli('fit', write('wide.csv', data), '--lambda', '1', '--export', 'equation');
      const lengths = stdout
        .trim()
        .split('\n')
        .map((line) => partsOf(line).length);
      assert.deepEqual(lengths, Array(classes).fill(features + 1));
    }
    assert.doesNotMatch(fitText(await fitted(madeUp(50, 12))), /cut short|…/);
  });

  it("sends no name's escape codes to the terminal", async () => {
    assert.match(equationText(await fitted('a\x1b[2J,y\n1,2\n2,5\n4,6\n')), /\*a\\u001b\[2J$/);
  });
});
