// What to tell the user about cells that cannot be used.
import { drop, goToLine } from '../../report/cures';
import { formatCount, listOf, plural, quote } from '../../report/format';
import type { Cure, Notice } from '../../report/problem';
import type { Column } from '../table/columns';

export interface Used {
  column: Column;
  isCategory: boolean;
}

/** How many of a column's cells are missing when it is used this way. */
export function gapsIn({ column, isCategory }: Used, rows: number): number {
  const { numbers, dates, words, placeholders } = column.survey;
  if (isCategory) return column.kind === 'text' ? column.missing : rows - numbers - dates - words - placeholders;
  return column.kind === 'date' ? column.missing : rows - numbers;
}

export function cellNotices({ column, isCategory }: Used): Notice[] {
  if (isCategory) return [];
  const { name, kind, survey } = column;
  const { firstWord, words, units, withUnit, numbers } = survey;
  const notices: Notice[] = [];
  if (firstWord) {
    const more = words > 1 ? `, nor are ${plural(words - 1, 'more cell')} in it. Their rows are` : '. Its row is';
    const place = `${quote(firstWord.text)} on line ${firstWord.line}, in column ${quote(name)},`;
    notices.push({
      code: 'stray-text',
      message: `${place} is not a ${kind === 'date' ? 'date' : 'number'}${more} left out.`,
      cures: [
        goToLine(firstWord.line),
        ...(words > 2 ? [{ label: `Treat ${name} as categories`, change: { categorical: [name] } }] : []),
      ],
    });
  }
  if (units.length > 1 || (units[0] === '%' && withUnit < numbers)) {
    const mixed = listOf(units.length > 1 ? units : ['%', 'bare numbers']);
    notices.push({
      code: 'mixed-units',
      message: `${quote(name)} mixes ${mixed}. Each number counts as it is written.`,
    });
  }
  return notices;
}

/** "age (12), town (3)", and the offer to do without the worst of them. */
export function describeGaps(used: Used[], rows: number, target: Column): { list: string; cures: Cure[] } {
  const gaps = used
    .map((each) => ({ column: each.column, count: gapsIn(each, rows) }))
    .filter(({ count }) => count > 0);
  gaps.sort((a, b) => b.count - a.count);
  const worst = gaps.find(({ column, count }) => column !== target && count > rows / 20)?.column.name;
  return {
    list: listOf(gaps.map(({ column, count }) => `${quote(column.name)} (${formatCount(count)})`)),
    cures: worst === undefined ? [] : [drop(worst)],
  };
}
