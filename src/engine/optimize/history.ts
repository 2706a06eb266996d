import { finiteOrNull } from '../../report/format';
import type { Convergence, HistoryPoint, Listener, Status } from '../../report/result';
import { maxNorm, norm, subtract, type Vector } from '../algebra/vector';

type Phase = HistoryPoint['phase'];

export interface Visit extends HistoryPoint {
  parameters: Vector;
}

/** Tells an iteration. The solver must not change `parameters` afterwards. */
export type Observer = (cost: number, parameters: Vector) => void;

/** The curve keeps an iteration once it is this factor beyond the last that it kept. */
const CURVE_SPACING = 1.02;
const CURVE_UPDATE_MS = 100;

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

  /** `isBias` tells the log which parameters are intercepts. */
  constructor(
    private readonly listener: Listener = {},
    private readonly isBias: (index: number) => boolean = () => false,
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
      gradientNorm: gradient ? finiteOrNull(norm(gradient)) : null,
      seconds: (performance.now() - this.started) / 1000,
      history: points,
    };
  }

  private add(visit: Visit): void {
    if (visit.iteration === this.nextLogged) this.log(visit);
    this.last = visit;
    if (visit.iteration < this.nextKept && visit.phase !== 'newton') return;
    this.kept.push(visit);
    this.nextKept = Math.floor(visit.iteration * CURVE_SPACING);
    if (this.listener.curve && performance.now() - this.lastTold > CURVE_UPDATE_MS) {
      this.lastTold = performance.now();
      this.listener.curve(this.points);
    }
  }

  private log({ iteration, cost, parameters }: Visit): void {
    if (!this.listener.step) return;
    this.nextLogged = nextRound(iteration);
    const values = [...parameters];
    this.listener.step({
      iteration,
      cost,
      step: this.last ? maxNorm(subtract(parameters, this.last.parameters)) : 0,
      weights: values.filter((_, index) => !this.isBias(index)),
      bias: values.filter((_, index) => this.isBias(index)),
    });
  }
}
