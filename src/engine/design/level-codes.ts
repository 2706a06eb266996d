import type { Cell } from '../table/cells';
import { levelOf, type LevelRule } from '../table/levels';
import type { MissingCodes } from '../table/missing';
import type { Variable } from './plan';

export function levelRuleOf({ byValue = false, decimal = '.', levels = [], rest = [] }: Variable): LevelRule {
  return { byValue, mark: decimal, naIsLevel: levels.includes('NA') || rest.includes('NA') };
}

/** Returns a function that gives the value of a category for a cell: NaN if that is missing, or an unseen level. */
export function levelCoder(variable: Variable, missing: MissingCodes): (cell: Cell) => number {
  const { levels = [], positive, rest, byValue } = variable;
  const rule = levelRuleOf(variable);
  const codes = new Map<string, number>(
    positive === undefined
      ? levels.map((level, index) => [level, index])
      : [[positive, 1], ...(rest ?? []).map((level): [string, number] => [level, 0])],
  );
  const unseen = positive !== undefined && !rest ? 0 : NaN;
  return (cell) => {
    const level = levelOf(cell, rule, missing);
    if (level === undefined) return NaN;
    // A level may also be a text that only looks like a number, or a number that was rounded to a double.
    const spellings = byValue ? [level, String(cell), String(Number(level))] : [level];
    return codes.get(spellings.find((spelling) => codes.has(spelling)) ?? level) ?? unseen;
  };
}
