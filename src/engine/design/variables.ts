// From a column to a variable, and what to tell the user about the cells that it cannot use.
import { drop, goToLine } from '../../report/cures';
import { formatCount, listOf, plural, quote } from '../../report/format';
import { LIMITS } from '../../report/limits';
import type { ReadOptions } from '../../report/options';
import { aboutFile, errorOf, FitError, problemOf, type Notice } from '../../report/problem';
import { checkMark, chooseDateOrder, describeSpot } from '../table/ambiguity';
import type { Column, ReadColumn } from '../table/columns';
import { joinOccurrences, noOccurrences, type Occurrences } from '../table/evidence';
import { countLevels, isNumeral } from '../table/levels';
import type { Survey } from '../table/survey';
import type { Table } from '../table/table';
import type { BoundVariable, Variable } from './plan';

/** A message about a column that comes from a target file names that file, and leads there. */
export function aboutColumn<About extends Pick<Notice, 'message' | 'cures'>>(about: About, column: ReadColumn): About {
  return column.targetFile ? aboutFile(about, column.targetFile.name, 'target') : about;
}

/** A variable as one file spells it. Fails with a question where neither the file nor the variable settles that. */
export function bindVariable(variable: Variable, column: ReadColumn, options: ReadOptions): BoundVariable {
  const { name, survey, mark, index } = column;
  const { kind, byValue, levels = [] } = variable;
  try {
    if (kind === 'number' || (byValue && levels.some(isNumeral))) checkMark(name, survey, mark);
    const dateOrder =
      kind === 'date' ? chooseDateOrder(name, survey, options.dateOrder, variable.dateOrder) : undefined;
    return { ...variable, column: index, decimal: mark, dateOrder };
  } catch (error) {
    throw errorOf(aboutColumn(problemOf(error), column));
  }
}

/** A category has the levels of all rows here. */
export async function variableOf(table: Table, column: Column, isCategory: boolean): Promise<BoundVariable> {
  const { name, kind, index, levelRule } = column;
  if (!isCategory) return bindVariable({ name, kind: kind === 'date' ? kind : 'number' }, column, table.options);
  const counts = await countLevels(table.pool, index, levelRule);
  if (!counts || counts.size > LIMITS.levels) {
    throw new FitError(
      `${quote(name)} has more than ${formatCount(LIMITS.levels)} levels. Leave it out, or group its values.`,
      [drop(name)],
    );
  }
  const variable: Variable = { name, kind: 'category', levels: [...counts.keys()], byValue: levelRule.byValue };
  return bindVariable(variable, column, table.options);
}

function datesInOtherOrder({ dateOrders }: Survey, order: Variable['dateOrder']): Occurrences {
  return order ? dateOrders.only[order === 'day-first' ? 'month-first' : 'day-first'] : noOccurrences();
}

/** The cells that are neither missing nor of the variable's kind. */
function strayCells({ survey }: Column, { kind, dateOrder }: Variable): Occurrences {
  const { words, dates, numbersAsText } = survey;
  if (kind === 'number') return joinOccurrences(words, dates);
  return [words, numbersAsText, datesInOtherOrder(survey, dateOrder)].reduce(joinOccurrences);
}

/** In how many of the table's rows the variable has no value. */
export function countGaps(column: Column, { kind, dateOrder }: Variable, rows: number): number {
  const { numbers, dates, words, placeholders } = column.survey;
  if (kind === 'number') return rows - numbers;
  if (kind === 'date') return rows - dates.count + datesInOtherOrder(column.survey, dateOrder).count;
  return column.kind === 'text' ? column.missing : rows - numbers - dates.count - words.count - placeholders;
}

function strayNotices(column: Column, variable: Variable): Notice[] {
  const { name } = column;
  const { count, first } = strayCells(column, variable);
  if (!first) return [];
  const kind = datesInOtherOrder(column.survey, variable.dateOrder).count
    ? `${variable.dateOrder} date`
    : variable.kind;
  const more = count > 1 ? `, nor are ${plural(count - 1, 'more cell')} in it. Their rows are` : '. Its row is';
  const asCategory = count > 2 ? [{ label: `Treat ${name} as categories`, change: { categorical: [name] } }] : [];
  const message = `${describeSpot(first)}, in column ${quote(name)}, is not a ${kind}${more} left out.`;
  return [{ code: 'stray-text', message, cures: [goToLine(first.line), ...asCategory] }];
}

function unitNotices({ name, survey: { units, withUnit, numbers } }: Column): Notice[] {
  if (units.length <= 1 && !(units[0] === '%' && withUnit < numbers)) return [];
  const mixed = listOf(units.length > 1 ? units : ['%', 'bare numbers']);
  return [{ code: 'mixed-units', message: `${quote(name)} mixes ${mixed}. Each number counts as it is written.` }];
}

export function cellNotices(column: Column, variable: Variable): Notice[] {
  if (variable.kind === 'category') return [];
  return [...strayNotices(column, variable), ...unitNotices(column)].map((notice) => aboutColumn(notice, column));
}

export function similarLevelNotices({ name, levels = [] }: Variable): Notice[] {
  const spellings = new Map<string, string[]>();
  for (const level of levels) {
    const key = level.toLowerCase().replace(/\.$/, '');
    spellings.set(key, [...(spellings.get(key) ?? []), level]);
  }
  const alike = [...spellings.values()].find((group) => group.length > 1);
  if (!alike) return [];
  const message = `In ${quote(name)}, ${listOf(alike.map(quote))} count as different levels. If they mean the same, spell them alike.`;
  return [{ code: 'similar-levels', message }];
}
