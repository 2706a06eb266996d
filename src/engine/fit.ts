// The whole story: a table becomes a design, the design a task, the task a solution, and the solution a result.
import type { Options } from '../report/options';
import { FitError, type Notice } from '../report/problem';
import type { FitResult, Listener } from '../report/result';
import { buildDesign } from './design/design';
import { measure } from './design/moments';
import { solve, type Solution } from './models/solve';
import { Task } from './models/task';
import { assess, test, type Assessment } from './stats/assess';
import { crossValidate, validationNotice } from './stats/validation';
import { separationNotice } from './stats/warnings';
import type { Table } from './table/table';

/** A result, and what it takes to look further into it while the table is unchanged. */
export interface Fit {
  result: FitResult;
  options: Options;
  task: Task;
  solution: Solution;
  /** A run that diverged has none. */
  assessment?: Assessment;
}

export async function fit(table: Table, given: Options, listener: Listener = {}, testTable?: Table): Promise<Fit> {
  const options = given.model === 'perceptron' ? { ...given, lambda: 0 } : given;
  if (testTable && options.testFraction)
    throw new FitError('Choose a test file or a test fraction, not both.', [], 'usage');
  const design = await buildDesign(table, options);
  const moments = await measure(design);
  const crossValidation = options.lambda === 'cv' ? await crossValidate(design, moments, options, listener) : undefined;
  const notices: Notice[] = crossValidation ? [validationNotice(crossValidation)] : [];

  listener.stage?.('Fitting');
  let task = await Task.pose(design, moments, crossValidation?.best ?? Number(options.lambda), options);
  let solution = await solve(task, options, listener);
  if (solution.convergence.status === 'separated') {
    const refit = options.solver !== 'gradient-descent';
    notices.push(separationNotice(task, solution, refit));
    if (refit) {
      task = await Task.pose(design, moments, 1, options);
      solution = await solve(task, options, listener);
    }
  }

  const assessment = solution.convergence.status === 'diverged' ? undefined : await assess(task, solution);
  const tested = assessment && (await test(task, solution, assessment.predictor, testTable));
  const result: FitResult = {
    file: table.name,
    model: design.model,
    target: design.target.name,
    classes: design.classes,
    features: design.features,
    lambda: task.lambda,
    l1Ratio: options.l1Ratio,
    rows: { ...design.rows, test: tested?.rows },
    coefficients: assessment?.coefficients ?? [],
    withheld: assessment?.withheld,
    convergence: { ...solution.convergence, history: tested?.history ?? solution.convergence.history },
    metrics: assessment?.metrics ?? {},
    testMetrics: tested?.metrics,
    crossValidation,
    notices: [solution, { notices }, task, assessment, design, tested].flatMap((part) => part?.notices ?? []),
    data: table.summary,
  };
  return { result, options, task, solution, assessment };
}
