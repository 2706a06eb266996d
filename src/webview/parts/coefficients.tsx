// The table of coefficients, with the levels of a category under its name.
import { Fragment, type VNode } from 'preact';
import { useState } from 'preact/hooks';
import { coefficientColumns } from '../../report/coefficient-table';
import { formatCount, INTERCEPT, parameterName } from '../../report/format';
import type { Coefficient, FitResult } from '../../report/result';
import { Name } from './name';
import { Headings, Scrolling } from './tables';

const ROWS_AT_FIRST = 120;

const isClear = (row: Coefficient): boolean => row.term !== INTERCEPT && (row.pValue ?? 1) < 0.05;

const opensGroup = (row: Coefficient, before: Coefficient | undefined): boolean =>
  row.column !== undefined && (row.column !== before?.column || row.class !== before.class);

function GroupHeading({ row, result, span }: { row: Coefficient; result: FitResult; span: number }): VNode {
  const baseline = result.baselines?.find(({ column }) => column === row.column)?.level;
  return (
    <tr>
      <td class="left name" colSpan={span}>
        {parameterName({ term: row.column!, class: row.class })}
        {baseline !== undefined && <span class="note">, against {baseline}</span>}
      </td>
    </tr>
  );
}

interface Props {
  result: FitResult;
  only?: (keyof Coefficient)[];
  whole?: boolean;
}

export function CoefficientTable({ result, only, whole }: Props): VNode {
  const [all, setAll] = useState(whole);
  const columns = coefficientColumns(result).filter((column) => !only || only.includes(column.key));
  const { coefficients } = result;
  const rows = all ? coefficients : coefficients.slice(0, ROWS_AT_FIRST);
  return (
    <Scrolling label="Parameters" short={Boolean(only)}>
      <Headings labels={['Term', ...columns]} />
      <tbody>
        {rows.map((row, i) => (
          <Fragment key={i}>
            {opensGroup(row, rows[i - 1]) && <GroupHeading row={row} result={result} span={columns.length + 1} />}
            <tr class={row.estimate ? undefined : 'faint'}>
              <th scope="row" class={row.column === undefined ? undefined : 'level'} aria-label={parameterName(row)}>
                <Name text={row.level ?? parameterName(row)} />
              </th>
              {columns.map((column) => (
                <td key={column.key} class={column.key === 'pValue' && isClear(row) ? 'strong' : undefined}>
                  {row.estimate === null && column.key === 'estimate'
                    ? 'aliased'
                    : column.format(row[column.key] as number | null)}
                </td>
              ))}
            </tr>
          </Fragment>
        ))}
        {rows.length < coefficients.length && (
          <tr>
            <td class="left" colSpan={columns.length + 1}>
              <button class="link" onClick={() => setAll(true)}>
                Show all {formatCount(coefficients.length)}
              </button>
            </td>
          </tr>
        )}
      </tbody>
    </Scrolling>
  );
}
