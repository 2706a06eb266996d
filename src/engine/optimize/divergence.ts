/** A stable rate never raises the cost. A logistic fit can recover from a few rises, though. */
const MOST_RISES = 10;
/** The logistic cost is too flat to explode: at too large a rate it swings for ever instead. */
const MOST_SWINGS = 300;
/** The rounding error of a cost, as a share of its size. */
const COST_ERROR = 1e-12;
/** A new low counts if it gains this share of what the step should have. */
const LEAST_GAIN = 1e-6;
/** A step is judged only if it should have gained this many times the rounding error. */
const PLAIN_GAIN = 1e3;

/** Watches the costs of a descent for signs that its rate is too large. */
export class DivergenceMonitor {
  private last: number;
  private lowest: number;
  private rises = 0;
  /** Steps since the last low that should plainly have lowered the cost. */
  private swings = 0;

  constructor(private readonly initial: number) {
    this.last = this.lowest = initial;
  }

  /** For a run that ends here. */
  get isRisingAboveStart(): boolean {
    return this.rises > 0 && this.last > this.initial;
  }

  /** `expectedGain` is by how much the step would lower a cost without curvature. */
  watch(cost: number, expectedGain: number): 'grew' | 'swung' | undefined {
    const error = COST_ERROR * (Math.abs(this.initial) + Math.abs(this.last));
    this.rises = cost > this.last + error ? this.rises + 1 : 0;
    this.last = cost;
    if (cost < this.lowest - LEAST_GAIN * expectedGain) {
      this.lowest = cost;
      this.swings = 0;
    } else if (expectedGain > PLAIN_GAIN * error) {
      this.swings++;
    }
    if (this.rises >= MOST_RISES) return 'grew';
    return this.swings >= MOST_SWINGS ? 'swung' : undefined;
  }
}
