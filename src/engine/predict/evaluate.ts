// A predictor's figures on a file whose target is known.
import { formatCount, plural, quote } from '../../report/format';
import type { ReadOptions } from '../../report/options';
import { FitError } from '../../report/problem';
import type { Evaluation } from '../../report/result';
import { DesignRows } from '../design/design-rows';
import { layoutOf } from '../design/layout';
import { ModelMatrix } from '../design/model-matrix';
import { TRAINING_ROWS } from '../design/subsets';
import { bindVariable, cellNotices } from '../design/variables';
import type { ModelSpec } from '../estimation/loss';
import { readTable } from '../formats/read';
import { testMetrics } from '../inference/metrics';
import type { Input } from '../platform/source';
import { findColumn, namesOf, type Table } from '../table/table';
import { frameOf, neededPart, parametersOf, type Predictor } from './predictor';
import { expectedBy, locate, readOptionsFor } from './reading';

const WHY_LEFT_OUT = 'a missing value, or a level or class that the model has not seen';

/** The rows that can be scored are the spec's training rows. It lasts until `rows` are released. */
export async function evaluateOn(
  table: Table,
  rows: DesignRows,
  predictor: Predictor,
): Promise<{ evaluation: Evaluation; spec: ModelSpec }> {
  const needed = [...predictor.variables, predictor.target];
  const columns = locate(needed, table.name, namesOf(table)).map((j) => table.columns[j]);
  const bound = needed.map((variable, i) => bindVariable(variable, columns[i], table.options));
  const notices = [...table.notices, ...bound.flatMap((variable, i) => cellNotices(columns[i], variable))];
  const matrix = await ModelMatrix.bind(rows, {
    variables: bound.slice(0, -1),
    terms: predictor.terms,
    target: bound.at(-1),
  });

  const used = await rows.count(TRAINING_ROWS);
  if (used === 0) throw new FitError(`No row of ${table.name} can be scored: each has ${WHY_LEFT_OUT}.`);
  if (used < table.rows) {
    const message = `Left out ${formatCount(table.rows - used)} of ${plural(table.rows, 'row')} for ${WHY_LEFT_OUT}.`;
    notices.push({ code: 'rows-dropped', message });
  }
  const [frame, parameters] = [frameOf(predictor), parametersOf(predictor)];
  const spec = {
    model: predictor.model,
    classes: predictor.target.levels?.length ?? 0,
    matrix,
    frame,
    layout: layoutOf(parameters, frame.scales.length),
    // On centred terms, the intercept of least squares is the mean of the target that was fitted.
    targetCentre: parameters[0],
    exact: false,
  };
  const metrics = await testMetrics(spec, TRAINING_ROWS, parameters);
  return { evaluation: { file: table.name, rows: { read: table.rows, used }, metrics, notices }, spec };
}

export async function evaluate(
  whole: Predictor,
  input: Input,
  chosen: ReadOptions,
  targetFile?: Input,
): Promise<Evaluation> {
  const predictor = neededPart(whole);
  const expected = expectedBy(predictor, true);
  const table = await readTable(input, readOptionsFor(predictor, chosen), { expected, targetFile });
  try {
    const { name } = predictor.target;
    if (!targetFile && !findColumn(table, name)) {
      locate(predictor.variables, table.name, namesOf(table));
      const message = `${table.name} has no column ${quote(name)} to score against. If the target is in a file of its own, name that too.`;
      throw new FitError(message, [{ label: 'Choose its target file…', pick: 'target' }]);
    }
    return (await evaluateOn(table, new DesignRows(table.pool), predictor)).evaluation;
  } finally {
    await table.pool.close();
  }
}
