import { finiteOrNull } from '../../report/format';
import type { Convergence, HistoryPoint, Listener, Status } from '../../report/result';
import { along, largestSize, length, type Vector } from '../algebra/matrix';

type Phase = HistoryPoint['phase'];

export interface Visit extends HistoryPoint {
  parameters: Vector;
}

/** Tells an iteration. The solver must not change `parameters` afterwards. */
export type Observer = (cost: number, parameters: Vector) => void;

/** 1…9, 10, 20…90, 100, 200… */
function nextRound(iteration: number): number {
  return iteration + 10 ** (String(iteration).length - 1);
}

/** The one record of a run, which feeds the curve, the progress and the log. */
export class History {
  iterations = -1;
  private readonly kept: Visit[] = [];
  private last?: Visit;
  private nextKept = 0;
  private nextLogged = 1;
  private readonly started = performance.now();
  private lastTold = this.started;

  /** `stride` is the number of parameters of one output, the first of which is its bias. 0 means that there is no bias. */
  constructor(
    private readonly listener: Listener = {},
    private readonly stride = 0,
  ) {}

  /** `shown` gives the parameters as the user sees them, where the solver has others. */
  observer(phase: Phase, shown: (parameters: Vector) => Vector = (parameters) => parameters): Observer {
    // The end of a phase stays on the curve.
    if (this.last && this.kept.at(-1) !== this.last) this.kept.push(this.last);
    return (cost, parameters) => this.add({ iteration: ++this.iterations, cost, phase, parameters: shown(parameters) });
  }

  /** Every early iteration, and later ones 2% apart: smooth on a linear axis and on a logarithmic one. */
  get visits(): Visit[] {
    return !this.last || this.kept.at(-1) === this.last ? this.kept : [...this.kept, this.last];
  }

  get points(): HistoryPoint[] {
    return this.visits.map(({ iteration, cost, phase }) => ({ iteration, cost, phase }));
  }

  convergence(status: Status, cost: number, gradient?: Vector): Convergence {
    const { points, iterations } = this;
    return {
      status,
      iterations,
      newtonIterations: points.filter((point) => point.phase === 'newton' && point.iteration > 0).length,
      initialCost: points[0]?.cost ?? null,
      finalCost: finiteOrNull(cost),
      gradientNorm: gradient ? finiteOrNull(length(gradient)) : null,
      seconds: (performance.now() - this.started) / 1000,
      history: points,
    };
  }

  private add(visit: Visit): void {
    const { iteration, cost, parameters } = visit;
    if (iteration === this.nextLogged && this.listener.step) {
      this.nextLogged = nextRound(iteration);
      const isBias = (_: number, j: number): boolean => this.stride > 0 && j % this.stride === 0;
      const step = this.last ? largestSize(along(parameters, this.last.parameters, -1)) : 0;
      const values = [...parameters];
      this.listener.step({
        iteration,
        cost,
        step,
        weights: values.filter((v, j) => !isBias(v, j)),
        bias: values.filter(isBias),
      });
    }
    this.last = visit;
    if (iteration < this.nextKept && visit.phase !== 'newton') return;
    this.kept.push(visit);
    this.nextKept = Math.floor(iteration * 1.02);
    if (this.listener.curve && performance.now() - this.lastTold > 100) {
      this.lastTold = performance.now();
      this.listener.curve(this.points);
    }
  }
}
