// A design and a λ, posed as something to minimize.
import { INTERCEPT, parameterName } from '../../report/format';
import type { Options } from '../../report/options';
import type { Notice } from '../../report/problem';
import { pick, times, withDiagonal, type Matrix, type Vector } from '../algebra/matrix';
import { chooseBasis, type Basis } from '../design/conditioning';
import type { Design } from '../design/design';
import { sumGram, withTarget, type Moments } from '../design/moments';
import { narrowFrame, plainFrame, TRAINING_ROWS, type Frame, type Rows } from '../design/plan';
import type { NewtonPlan } from '../optimize/newton';
import type { Objective } from '../optimize/objective';
import { ratesFor, type Rates } from '../optimize/rates';
import type { Pool } from '../workers/pool';
import { classifierLoss, separates, uniformCurvature, type Classifier } from './classifier';
import { forecast, pointAtZero, type Forecast } from './forecast';
import { linearLoss, varianceIn } from './linear';
import { penalized, penaltyOf, type Penalty } from './penalty';
import { Coordinates } from './units';

/** Above this many products in a Hessian, Newton's method steers by a guess and computes the true one last. */
const CHEAP_HESSIAN = 2e6;

export class Task {
  /** The terms that are fitted. */
  readonly frame: Frame;
  readonly outputs: number;
  readonly classifier?: Classifier;
  /** The sums of products of the frame's columns, z-scored, and of the centred target. */
  readonly gram: Matrix;
  readonly targetMean: number;
  /** The Hessian of the linear loss, whatever the model. */
  readonly products: Matrix;
  readonly notices: Notice[];
  readonly coordinates: Coordinates;
  readonly penalty: Penalty;
  readonly loss: Objective;
  readonly objective: Objective;

  private constructor(
    readonly design: Design,
    readonly lambda: number,
    private readonly options: Options,
    { moments, kept, products, notices }: Basis,
  ) {
    const { model, classes, table, rows } = design;
    const scored = narrowFrame(moments.frame, kept);
    // The perceptron's ties are exact only on the values as they are.
    this.frame = model === 'perceptron' && !options.standardize ? plainFrame(scored.terms) : scored;
    this.gram = pick(moments.gram, [...kept, moments.gram.n - 1]);
    this.targetMean = moments.targetMean;
    this.products = products;
    this.notices = notices;
    this.outputs = model === 'multinomial' ? classes!.length - (lambda > 0 ? 0 : 1) : 1;
    const { frame, outputs } = this;
    this.classifier = classes && {
      pool: table.pool,
      frame,
      classes: classes.length,
      outputs,
      exact: Boolean(products.low),
    };
    this.coordinates = new Coordinates(frame, options.standardize);
    this.penalty = this.penaltyAt(lambda / rows.used);
    this.loss = this.classifier
      ? classifierLoss(
          this.classifier,
          TRAINING_ROWS,
          outputs > 1 ? undefined : () => pointAtZero(this.gram, this.targetMean),
        )
      : linearLoss(this.gram, this.targetMean, products);
    this.objective = penalized(this.loss, this.penalty);
  }

  /** `checked` off skips the search for ill-conditioning, for a task whose λ is yet to be chosen. */
  static async pose(design: Design, moments: Moments, lambda: number, options: Options, checked = true): Promise<Task> {
    const smooth = checked && design.model !== 'perceptron' && (lambda === 0 || options.l1Ratio === 0);
    const smallest = options.standardize ? 1 : moments.frame.scales.reduce((a, b) => (b > 0 ? Math.min(a, b) : a));
    const ridge = smooth ? (lambda / design.rows.used) * smallest ** 2 : undefined;
    return new Task(design, lambda, options, await chooseBasis(design, moments, ridge));
  }

  get size(): number {
    return this.outputs * this.frame.scales.length;
  }

  /** The work of one gradient, in units of about a nanosecond. */
  get work(): number {
    const n = this.frame.scales.length;
    return this.classifier ? this.design.rows.used * this.outputs * (n + 12) + 3000 : n * n + 900;
  }

  parameterNames(): string[] {
    const { plan, model, classes = [] } = this.design;
    const terms = [INTERCEPT, ...this.frame.terms.map((term) => plan.terms[term].name)];
    if (model !== 'multinomial') return terms;
    return classes.slice(-this.outputs).flatMap((label) => terms.map((term) => parameterName({ term, class: label })));
  }

  /** `gram` is that of other rows than the training rows, such as a fold's, which z-score the terms in their own way. */
  penaltyAt(strength: number, gram?: Matrix): Penalty {
    const sizes = this.frame.scales.map((scale, j) => {
      if (j === 0) return 0;
      if (!this.options.standardize) return scale;
      const variance = gram ? varianceIn(gram, j) : 1;
      // A term that is constant in those rows tells nothing. Any penalty keeps it at zero.
      return variance > 1e-12 ? Math.sqrt(variance) : 1;
    });
    return penaltyOf(strength, this.options.l1Ratio, sizes, this.outputs);
  }

  gramOf(rows: Rows, pool: Pool = this.design.table.pool, exact = Boolean(this.gram.low)): Promise<Matrix> {
    return sumGram(pool, withTarget(this.frame, this.targetMean), rows, exact);
  }

  /** The loss on other rows, of this table or of one that is bound to the same terms. */
  async lossOn(rows: Rows, pool: Pool = this.design.table.pool): Promise<Objective> {
    if (this.classifier) return classifierLoss({ ...this.classifier, pool }, rows);
    return linearLoss(await this.gramOf(rows, pool), this.targetMean);
  }

  newtonPlan(): NewtonPlan {
    const { classifier, size, lambda } = this;
    if (!classifier) return { unit: varianceIn(this.gram, this.gram.n - 1), tolerance: 1e-22 };
    const recedes =
      lambda > 0 ? undefined : (step: Vector): Promise<boolean> => separates(classifier, TRAINING_ROWS, step);
    if (this.design.rows.used * size * size <= CHEAP_HESSIAN || classifier.exact)
      return { unit: 1, tolerance: 1e-20, recedes };
    const atZero = uniformCurvature(classifier, this.products, 1 / classifier.classes ** 2);
    // About as many gradients as a Hessian costs.
    const patience = size / 30;
    return { unit: 1, tolerance: 1e-15, recedes, patience, guess: withDiagonal(atZero, this.penalty.ridge) };
  }

  /** A start for Newton's method, where there are two classes and far more rows than terms. */
  async forecast(): Promise<Forecast | undefined> {
    if (!this.classifier || this.outputs > 1 || this.design.rows.used < 10 * this.size) return undefined;
    const found = await forecast(this.gram, this.products, this.targetMean);
    return found && { ...found, curvature: withDiagonal(found.curvature, this.penalty.ridge) };
  }

  /** From the largest curvature that the cost can have anywhere. */
  rates(): Rates {
    const { classifier, products, coordinates, penalty } = this;
    const steepest = classifier ? uniformCurvature(classifier, products, 1 / (2 * classifier.classes)) : products;
    const bound = withDiagonal(steepest, penalty.ridge);
    return ratesFor((vector) => coordinates.gradient(times(bound, coordinates.toEngine(vector))), this.size);
  }
}
