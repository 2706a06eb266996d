// The runs of this panel, to compare and to go back to.
import { useEffect } from 'preact/hooks';
import { formatNumber, formatPercent, formatShort, plural } from '../report/format';
import type { Options } from '../report/options';
import type { PanelState } from '../report/protocol';
import type { Convergence, FitResult } from '../report/result';
import { differences } from './choices';
import { useKept } from './host';

export interface Run {
  resultId: string | null;
  number: number;
  at: number;
  options: Options;
  /** Costs compare only between runs that share this. */
  subject: string;
  lambda: number;
  terms: number;
  score: string;
  convergence: Convergence;
}

const MOST_RUNS = 6;
/** Results that follow each other faster than this are one drag of a slider. */
const DRAG_MS = 600;

function scoreOf({ metrics, testMetrics, classes }: FitResult): string {
  const { r2, accuracy } = testMetrics ?? metrics;
  if ((r2 ?? accuracy) === undefined) return '–';
  return `${testMetrics ? 'test ' : ''}${classes ? `accuracy ${formatPercent(accuracy)}` : `R² ${formatNumber(r2)}`}`;
}

const subjectOf = ({ target, model, classes }: FitResult): string => JSON.stringify([target, model, classes]);

/** The rate and λ, and whatever else tells this run from `other`. */
export function describeRun({ options, lambda, terms }: Run, other: Run): string {
  const differs = (...names: string[]): boolean =>
    differences(options, other.options).some((name) => names.includes(name));
  return [
    differs('target') && (options.target ?? 'default target'),
    differs('model') && options.model,
    options.solver === 'newton' ? 'Newton' : `rate ${formatShort(options.learningRate)}`,
    options.solver === 'gradient-descent' && differs('solver') && 'descent only',
    (lambda > 0 || other.lambda > 0) && `λ ${formatShort(lambda)}`,
    differs('l1Ratio') && `L1 ${options.l1Ratio}`,
    !options.standardize && 'unscaled',
    terms !== other.terms && plural(terms, 'term'),
    differs('initialWeights', 'initialBias') &&
      (options.initialWeights || options.initialBias ? 'own start' : 'from zero'),
    differs('testFraction') && options.testFraction && `test ${options.testFraction}`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The earlier runs, the latest first, and the one that is shown. */
export function useRuns({ kind, result, resultId, resultOptions: options }: PanelState): {
  earlier: Run[];
  current?: Run;
  clear: () => void;
} {
  const [kept, setKept] = useKept<Run[]>('runs', []);
  let runs = kept;
  if (kind === 'fit' && result && options && kept[0]?.resultId !== resultId) {
    const [last] = kept as (Run | undefined)[];
    const same = last && differences(last.options, options).length === 0;
    const dragged =
      last &&
      kept.length > 1 &&
      Date.now() - last.at < DRAG_MS &&
      String(differences(last.options, options)) === String(differences(last.options, kept[1].options));
    const { lambda, convergence } = result;
    const number = (last?.number ?? 0) + (same || dragged ? 0 : 1);
    const terms = new Set(result.coefficients.map((row) => row.term)).size - 1;
    const run = {
      resultId,
      number,
      at: Date.now(),
      options,
      subject: subjectOf(result),
      lambda,
      terms: terms < 0 ? (last?.terms ?? 0) : terms,
      score: scoreOf(result),
      convergence,
    };
    runs = [run, ...kept.slice(dragged ? 1 : 0).filter((each) => differences(each.options, options).length > 0)].slice(
      0,
      MOST_RUNS,
    );
  }
  useEffect(() => {
    if (runs !== kept) setKept(runs);
  });
  return {
    earlier: result ? runs.slice(1) : runs,
    current: result ? runs[0] : undefined,
    clear: () => setKept(runs.slice(0, 1)),
  };
}
