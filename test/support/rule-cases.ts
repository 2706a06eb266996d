// One small case for each rule by which exported functions read a cell.
import type { Variable } from '../../src/engine/design/plan';
import type { Predictor } from '../../src/engine/predict/predictor';
import type { Answer, Case } from './exported';

type Variable = Omit<Variable, 'name'>;

/** A model that answers with what it read: the number, the days, or the place of the level from 1. */
function echo(variable: Variable, missing: string[]): Predictor {
  const factors = variable.levels?.map((_, level) => ({ variable: 0, level })) ?? [{ variable: 0 }];
  return {
    model: 'linear',
    reading: { missing },
    target: { name: 'y', kind: 'number' },
    variables: [{ name: 'x', ...variable }],
    terms: factors.map((factor) => ({ name: 'x', factors: [factor], centre: 0, scale: 1 })),
    weights: [[0, ...factors.map((_, j) => j + 1)]],
  };
}

/** A cell, its answer, and the tools that may decline it. */
type Rule = [cell: string, answer: number | null, declining?: RegExp];

function ruleCase(name: string, variable: Variable, type: string, rules: Rule[], missing: string[] = []): Case {
  return {
    name,
    predictor: echo(variable, missing),
    columns: [{ name: 'x', type }],
    rows: rules.map(([cell]) => [cell]),
    mark: variable.decimal ?? '.',
    tidy: type !== 'text',
    expected: rules.map(([, answer]) => answer),
    mayDecline: (tool, row) => Boolean(rules[row][2]?.test(tool)),
  };
}

/** A cell that has one answer as a text, and another as a typed value. */
function byType(name: string, variable: Variable, type: string, asText: Rule, typed: number, other: Rule): Case[] {
  return [
    { ...ruleCase(name, variable, 'text', [asText, other]), only: 'text' },
    { ...ruleCase(name, variable, type, [[asText[0], typed]]), only: 'typed', mark: '.' },
  ];
}

const labels = (...levels: string[]) => ({ kind: 'category' as const, levels });
const codes = (...levels: string[]) => ({ ...labels(...levels), byValue: true });
const [TYPED, SQL] = [/typed/, /SQL/];
const [ID, NEXT_ID] = ['1234567890123456789', '1234567890123456788'];
const constant = (name: string, predictor: Partial<Predictor>, answer: Answer): Case => ({
  ...ruleCase(name, { kind: 'number' }, 'integer', [
    ['1', 0],
    ['', 0],
  ]),
  predictor: { ...echo({ kind: 'number' }, []), variables: [], terms: [], ...predictor },
  expected: [answer, answer],
});
const MANY = Array.from({ length: 2000 }, (_, k) => `level ${k + 1}`);

/** The oracle is the definition of reading in docs/models.md. Days since 1970 are from GNU date. */
// prettier-ignore
export const RULE_CASES: Case[] = [
  ruleCase('numbers', { kind: 'number', decimal: '.' }, 'text', [
    ['.5', 0.5], ['5.', 5], ['+1E-3', 0.001], ['2,500', 2500, SQL], ['$1,200.50', 1200.5, SQL], ['１２', 12, SQL],
    ...['', 'NA', '2,5', '1e999', '1e', 'e5', '+-1', '1-', '.', '1..', '1e5.5', '1_0', 'true', '-999', '-9.99e2'].map((cell): Rule => [cell, null]),
  ], ['-999']),
  ruleCase('a comma where the mark is unknown', { kind: 'number' }, 'text', [['2.5', 2.5], ['2,500', null]]),
  ruleCase('decimal commas', { kind: 'number', decimal: ',' }, 'double precision', [
    ['2,500', 2.5], ['2,125', 2.125], ['-99,5', null], ['-99,50', null],
  ], ['-99,5']),
  ruleCase('thousands beside decimal commas', { kind: 'number', decimal: ',' }, 'text', [
    ['2,5', 2.5], ['1.234,5', 1234.5, SQL], [' -2.125,0', -2125, SQL], ['1,2,3', null],
  ]),
  ruleCase('levels that are one number', labels('3.1', '3.10', '04'), 'double precision', [
    ['3.1', 1, TYPED], ['3.10', 2, TYPED], ['04', 3], ['5', null],
  ]),
  ruleCase('a level is its text', labels('3.10', '7', 'True', 'a'), 'text', [
    ['3.10', 1], ['True', 3], ['a', 4], ['A', null], ['ａ', 4, SQL], ['undefined', null],
  ]),
  ruleCase('levels that are one boolean', labels('True', 'true', 'false'), 'boolean', [
    ['True', 1, TYPED], ['true', 2, TYPED], ['false', 3],
  ]),
  ruleCase('yes and no', labels('no', 'yes'), 'boolean', [['yes', 2], ['no', 1], ['', null]]),
  ruleCase('0 and 1', codes('0', '1'), 'boolean', [['1', 2], ['0', 1], ['', null]]),
  ruleCase('codes', codes('0', '1', '2.5', '1e-7', ID), 'text', [
    ['01', 2], ['1.0', 2], ['2.50', 3], ['0.0000001', 4], ['-0', 1], ['', null], ['one', null], ['10', null],
    [`0${ID}.0`, 5, /SQL|typed/], [NEXT_ID, null],
  ]),
  ruleCase('long ids', codes('5', NEXT_ID, ID), 'bigint', [
    [ID, 3, /Papa/], [NEXT_ID, 2, /Papa/], ['1234567890123456787', null], ['5', 1],
  ]),
  ruleCase('long ids as floats', codes('5', '1000000000000000000', ID), 'double precision', [
    [ID, 3, TYPED], ['1000000000000000001', null], ['', null], ['5', 1],
  ]),
  ruleCase('dates', { kind: 'date' }, 'text', [
    ['2024-02-29', 19782], ['1969-12-31T18:00:00Z', -0.25], ['2100-03-01 12:00', 47541.5], ['2024-03-01T06:00+06:00', 19783, SQL],
    ...['2100-02-29', '2024-13-01', '2024-04-31', '2024-0a-01', '2024-01-01 soon', ''].map((cell): Rule => [cell, null]),
  ]),
  ...byType('days', { kind: 'date' }, 'integer', ['19782', null], 19782, ['2024-02-29', 19782]),
  ...byType('3.1 for 3.10', labels('3.10', 'a'), 'numeric', ['3.1', null], 1, ['a', 2]),
  ...byType('true for True', labels('True', 'False'), 'boolean', ['true', null], 1, ['False', 2]),
  ...byType('a point beside commas', { kind: 'number', decimal: ',' }, 'numeric', ['2.125', 2125, SQL], 2.125, ['3', 3]),
  ruleCase('a date that means missing', { kind: 'date' }, 'timestamp', [['1900-01-01', null], ['1970-01-02', 1]], ['1900-01-01']),
  ruleCase('control characters', labels('\x1b]0;title\x07', 'a\u202eb\u009b', 'plain'), 'text', [
    ['\x1b]0;title\x07', 1], ['a\u202eb\u009b', 2], ['\\u001b]0;title\\u0007', null],
  ]),
  ruleCase('thousands of terms', labels(...MANY), 'text', [['level 1', 1], ['level 2000', 2000]]),
  constant('no terms', { weights: [[7]] }, 7),
  constant('no terms, and a tie', { model: 'logistic', target: { name: 'y', ...labels('a', '\x1b[0m') }, weights: [[0]] }, {
    label: '\x1b[0m', probabilities: [0.5, 0.5],
  }),
];
