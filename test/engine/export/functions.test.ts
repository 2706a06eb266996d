import assert from 'node:assert/strict';
import { transformSync } from 'esbuild';
import Papa from 'papaparse';
import { exportCode } from '../../../src/engine/export/code';
import { assertAnswers, fileOf, oddCases, type Case } from '../../support/exported';
import { scratchFolder } from '../../support/helpers';
import { randomCases } from '../../support/random-cases';
import { RULE_CASES } from '../../support/rule-cases';

const { write } = scratchFolder();
let modules = 0;

async function check(cases: Case[]) {
  for (const each of cases) {
    const { code } = transformSync(await exportCode('typescript', each.predictor), { loader: 'ts', format: 'cjs' });
    const { predict } = await import(write(`${modules++}.cjs`, code));
    for (const dynamicTyping of [false, true]) {
      // With `header`, Papa Parse would lose a column named __proto__.
      const [names, ...rows] = Papa.parse<unknown[]>(fileOf(each), { dynamicTyping, delimiter: ',' }).data;
      const records = rows.map((row) => Object.fromEntries(names.map((name, j) => [name, row[j]])));
      const tool = `Papa Parse, ${dynamicTyping ? 'typed' : 'text'}`;
      assertAnswers(each, tool, records.map(predict));
      assertAnswers(each, `JSON of ${tool}`, JSON.parse(JSON.stringify(records)).map(predict));
    }
    if (each.predictor.variables.length) assert.equal(predict({}), null);
  }
}

describe('the exported TypeScript function', () => {
  it('keeps names and levels text', async () => check(await oddCases()));
  it('reads each kind of cell by its rule', () => check(RULE_CASES));
  it("gives Predict's answers on random tables", async () => check(await randomCases(40)));
});

describe('exported functions', () => {
  it('hold no character that drives a terminal', async () => {
    const { predictor } = RULE_CASES.find(({ name }) => name === 'control characters')!;
    const [variable] = predictor.variables;
    const named = { ...variable, name: variable.levels![0] };
    for (const kind of ['typescript', 'python', 'sql'] as const) {
      const code = await exportCode(kind, {
        ...predictor,
        variables: [named],
        target: { ...named, levels: undefined },
      });
      assert.doesNotMatch(code.replaceAll('\n', ''), /[\p{Cc}\u202e]/u, kind);
    }
  });
});
