// The engine works on z-scored terms. This goes between its parameters and those in the file's units.
import { ExactSum } from '../algebra/exact';
import type { Vector } from '../algebra/matrix';
import type { Frame } from '../design/plan';
import type { Objective, Point } from '../optimize/objective';

/** `rest` is what rounding took from the parameters. It counts where the intercept is a small difference. */
export function toFileUnits({ centres, scales }: Frame, parameters: Vector, rest?: Vector): Vector {
  const n = scales.length;
  const converted = new Float64Array(parameters.length);
  for (let start = 0; start < parameters.length; start += n) {
    const intercept = new ExactSum(parameters[start], rest?.[start]);
    for (let j = 1; j < n; j++) {
      const weight = new ExactSum().add(parameters[start + j], scales[j], rest?.[start + j]);
      intercept.add(weight.high, -centres[j], weight.low);
      converted[start + j] = weight.high;
    }
    converted[start] = intercept.high;
  }
  return converted;
}

export function fromFileUnits({ centres, scales }: Frame, parameters: Vector): Vector {
  const n = scales.length;
  const converted = parameters.map((value, at) => value / scales[at % n]);
  for (let at = 0; at < parameters.length; at++) converted[at - (at % n)] += parameters[at] * centres[at % n];
  return converted;
}

/** The parameters that gradient descent moves and the user sees: z-scored ones, or those in the file's units. */
export class Coordinates {
  constructor(
    private readonly frame: Frame,
    private readonly standardized: boolean,
  ) {}

  readonly fromEngine = (parameters: Vector, rest?: Vector): Vector =>
    this.standardized ? parameters : toFileUnits(this.frame, parameters, rest);

  readonly toEngine = (parameters: Vector): Vector =>
    this.standardized ? parameters : fromFileUnits(this.frame, parameters);

  gradient(engine: Vector): Vector {
    if (this.standardized) return engine;
    const { centres, scales } = this.frame;
    const n = scales.length;
    return engine.map((slope, at) => slope / scales[at % n] + engine[at - (at % n)] * centres[at % n]);
  }

  objective(engine: Objective): Objective {
    if (this.standardized) return engine;
    const { scales } = this.frame;
    const convert = ({ cost, gradient }: Point): Point => ({ cost, gradient: this.gradient(gradient) });
    return {
      lasso: engine.lasso?.map((strength, at) => strength / scales[at % scales.length]),
      evaluate: (parameters, need) => {
        const point = engine.evaluate(this.toEngine(parameters), need);
        return point instanceof Promise ? point.then(convert) : convert(point);
      },
    };
  }
}
