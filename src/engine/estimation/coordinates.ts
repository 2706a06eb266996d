// The same model has other parameters in another frame. The solvers work in one, and the user sees them in another.
import { ExactSum } from '../algebra/exact';
import type { Vector } from '../algebra/vector';
import { plainFrame, type Frame } from '../design/frame';
import { layoutOf } from '../design/layout';
import type { Objective, Point } from '../optimize/objective';

/** `roundoff` is what rounding took from the parameters. It counts where the intercept is a small difference. */
function reframeExactly(from: Frame, to: Frame, parameters: Vector, roundoff?: Vector): Vector {
  const n = from.scales.length;
  const converted = new Float64Array(parameters.length);
  for (let first = 0; first < parameters.length; first += n) {
    const intercept = new ExactSum(parameters[first], roundoff?.[first]);
    for (let j = 1; j < n; j++) {
      const perUnit = new ExactSum().add(parameters[first + j], from.scales[j], roundoff?.[first + j]);
      intercept.add(perUnit.high, to.centres[j] - from.centres[j], perUnit.low);
      converted[first + j] = perUnit.high / to.scales[j];
    }
    converted[first] = intercept.high;
  }
  return converted;
}

function reframe(from: Frame, to: Frame, parameters: Vector): Vector {
  const n = from.scales.length;
  const converted = parameters.slice();
  for (let first = 0; first < parameters.length; first += n) {
    for (let j = 1; j < n; j++) {
      const perUnit = parameters[first + j] * from.scales[j];
      converted[first] += perUnit * (to.centres[j] - from.centres[j]);
      converted[first + j] = perUnit / to.scales[j];
    }
  }
  return converted;
}

export function toFileUnits(frame: Frame, parameters: Vector, roundoff?: Vector): Vector {
  return reframeExactly(frame, plainFrame(frame.terms), parameters, roundoff);
}

export function fromFileUnits(frame: Frame, parameters: Vector): Vector {
  return reframe(plainFrame(frame.terms), frame, parameters);
}

/** Between the working frame, and the shown one: that in which gradient descent moves and the penalty is measured. */
export class Coordinates {
  readonly areSame: boolean;

  constructor(
    private readonly working: Frame,
    private readonly shown: Frame,
  ) {
    this.areSame = working === shown;
  }

  readonly toShown = (parameters: Vector, roundoff?: Vector): Vector =>
    this.areSame ? parameters : reframeExactly(this.working, this.shown, parameters, roundoff);

  readonly toWorking = (parameters: Vector): Vector =>
    this.areSame ? parameters : reframe(this.shown, this.working, parameters);

  /** By the chain rule. */
  shownGradient(gradient: Vector): Vector {
    if (this.areSame) return gradient;
    const { working, shown } = this;
    const n = working.scales.length;
    const converted = gradient.slice();
    for (let first = 0; first < gradient.length; first += n) {
      for (let j = 1; j < n; j++) {
        const throughIntercept = gradient[first] * (working.centres[j] - shown.centres[j]);
        converted[first + j] = shown.scales[j] * (gradient[first + j] / working.scales[j] + throughIntercept);
      }
    }
    return converted;
  }

  /** It has no Hessian. */
  shownObjective(objective: Objective): Objective {
    if (this.areSame) return objective;
    const { working, shown } = this;
    const convert = ({ cost, gradient }: Point): Point => ({ cost, gradient: this.shownGradient(gradient) });
    return {
      lasso: objective.lasso?.map((strength, index, all) => {
        const j = layoutOf(all, working.scales.length).columnOf(index);
        return (strength * shown.scales[j]) / working.scales[j];
      }),
      evaluate: (parameters, need) => {
        const point = objective.evaluate(this.toWorking(parameters), need);
        return point instanceof Promise ? point.then(convert) : convert(point);
      },
    };
  }
}
