import { Bfgs } from './bfgs';
import type { NewtonPlan, NewtonStep } from './newton-step';
import type { Need, Point } from './objective';

/** After this many iterations, every step is by the true Hessian. */
const MOST_ESTIMATED_STEPS = 25;
/** A step is slow if it shrinks the decrement by less than this factor. */
const SLOW_SHRINKING = 30;
/** Within this factor of the tolerance, the next point is likely the last, and that needs the true Hessian. */
const NEARLY_CONVERGED = 100;

/** Decides at which points Newton's method pays for the true Hessian, and keeps an estimate for the others. */
export class Curvature {
  /** Undefined where every Hessian is computed. */
  estimate?: Bfgs;
  private slowSteps = 0;

  constructor(private readonly plan: NewtonPlan) {
    this.estimate = plan.guess && new Bfgs(plan.guess, !plan.trustsGuess);
  }

  get needAtStart(): Need {
    return this.estimate ? 'precise' : 'hessian';
  }

  /** What to evaluate at the end of this step, which starts from `point`. */
  needAfter(
    { step, previous, iteration }: { step: NewtonStep; previous?: NewtonStep; iteration: number },
    point: Point,
  ): Need {
    if (!this.estimate) return 'hessian';
    const { trustsGuess, tolerance, unit, patience = Infinity } = this.plan;
    if (point.hessian) {
      this.estimate = new Bfgs(point.hessian, true);
      this.slowSteps = 0;
    } else if (previous && step.decrement > previous.decrement / SLOW_SHRINKING) {
      this.slowSteps++;
    }
    const isNearlyConverged = !trustsGuess && step.decrement <= NEARLY_CONVERGED * tolerance * unit;
    const steersBadly = this.slowSteps >= patience || iteration >= MOST_ESTIMATED_STEPS;
    return isNearlyConverged || steersBadly ? 'hessian' : 'precise';
  }
}
