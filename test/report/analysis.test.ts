import assert from 'node:assert/strict';
import { range } from '../../src/engine/algebra/arrays';
import { Session } from '../../src/engine/app/session';
import { apply, chosenIn, newAnalysis, optionsOf, validationOf, type Analysis } from '../../src/report/analysis';
import { shortenApart } from '../../src/report/format';
import { byCost } from '../../src/report/notices';
import { describeRun } from '../../src/report/runs';
import { readTyped } from '../../src/report/typed';
import { assertClose, column, csv, fitted, random } from '../support/helpers';

const COLUMNS = ['id', 'a', 'b', 'c', 'town', 'y', 'z'];
const ignore = () => undefined;

/** Each version has other numbers, and may have one column under another name. */
function fileOf(version: number, renamed?: string) {
  const { normal } = random(version + 1);
  const rows = range(40).map((i) => [i + 1, normal(), normal(), i % 4, 'uvw'[i % 3], normal(), normal()]);
  return csv(COLUMNS.map((name) => (name === renamed ? `${name}_old` : name)).join(), rows);
}

/** What a panel does with its analysis and its session, without an editor. */
function panelOn(text: string) {
  const session = new Session({ stage: ignore, curve: ignore, step: ignore });
  const panel = {
    analysis: newAnalysis('1', { data: 'file:///data.csv' }),
    text,
    opened: '',
    edit: (edit: Parameters<typeof apply>[1]) => void (panel.analysis = apply(panel.analysis, edit)),
    async fit() {
      if (panel.opened !== panel.text)
        await session.open({ data: { name: 'data.csv', text: (panel.opened = panel.text) } });
      const options = optionsOf(panel.analysis);
      await session.read(options);
      const result = await session.fit(session.applicable(options).options);
      panel.edit({
        type: 'fitted',
        origin: { options, dataVersion: panel.text },
        result,
        gesture: panel.analysis.gesture,
      });
      return result;
    },
    close: () => session.open(undefined),
  };
  return panel;
}

describe('an analysis', () => {
  // The oracle is a second, naive record of what the user meant, and a fresh fit of that.
  it('ends at the fresh fit with every choice kept, after any actions, reloads and changes of its file', async () => {
    const { columns } = (await fitted(fileOf(0))).data;
    for (let seed = 1; seed <= 60; seed++) {
      const { uniform } = random(seed);
      const pick = <T>(items: readonly T[]) => items[Math.floor(uniform() * items.length)];
      const panel = panelOn(fileOf(0));
      let meant = {
        target: 'z',
        used: ['a', 'b', 'c', 'town', 'y', 'z'],
        isCategory: false,
        lambda: undefined as number | undefined,
      };
      let [setting, version] = [0, 0];
      const stacks: Record<string, (typeof meant)[]> = { undo: [], redo: [] };
      const choose = (edit, changes: Partial<typeof meant>) => {
        const { choices } = panel.analysis;
        panel.edit(edit);
        if (panel.analysis.choices !== choices) [stacks.undo, stacks.redo] = [[...stacks.undo, meant], []];
        meant = { ...meant, ...changes };
      };
      const travel = (type: 'undo' | 'redo') => {
        panel.edit({ type });
        if (stacks[type].length === 0) return;
        stacks[type === 'undo' ? 'redo' : 'undo'].push(meant);
        meant = stacks[type].pop()!;
      };
      const steps: (() => unknown)[] = [
        () => {
          const target = pick(['y', 'z']);
          choose({ type: 'change', changes: { target } }, { target });
        },
        ...[true, true, false].map((on) => () => {
          const each = pick(columns);
          const others = meant.used.filter((name) => name !== each.name);
          choose({ type: 'tick', columns: [each], on }, { used: on ? [...others, each.name] : others });
        }),
        () => choose({ type: 'change', changes: { features: [], include: null, exclude: null } }, { used: [] }),
        () => choose({ type: 'tickUsual', columns }, { used: [...new Set([...meant.used, ...COLUMNS.slice(1)])] }),
        () => {
          const kind = pick(['numeric', 'categorical']);
          choose({ type: 'chooseKind', column: columns[3], kind }, { isCategory: kind === 'categorical' });
        },
        () => {
          const lambda = pick([0, 1, 5]);
          choose({ type: 'change', changes: { lambda } }, { lambda: lambda === setting ? undefined : lambda });
        },
        () => {
          setting += 2;
          panel.edit({ type: 'settingsRead', settings: { lambda: setting } });
          const yielding = (each: typeof meant) => ({ ...each, lambda: undefined });
          [meant, stacks.undo, stacks.redo] = [yielding(meant), stacks.undo.map(yielding), stacks.redo.map(yielding)];
        },
        async () => {
          choose({ type: 'change', changes: pick([{ delimiter: ';' }, { headerLine: 3 }]) }, {});
          await panel.fit().catch(ignore);
          travel('undo');
          stacks.redo = [];
          panel.analysis = { ...panel.analysis, future: [] };
        },
        () => travel('undo'),
        () => travel('redo'),
        () => (panel.analysis = JSON.parse(JSON.stringify(panel.analysis))),
        () => (panel.text = fileOf(++version, pick([undefined, ...COLUMNS]))),
        () => panel.edit({ type: 'renamed', from: panel.analysis.choices.files.data, to: `file:///${version}.csv` }),
      ];
      for (let step = 0; step < 25; step++) {
        await pick(steps)();
        await panel.fit().catch((error) => assert.equal(error.name, 'FitError'));
      }
      choose({ type: 'tick', columns: [columns[1]], on: true }, { used: [...meant.used, 'a'] });
      panel.text = fileOf(version);
      const result = await panel.fit();
      const features = COLUMNS.filter((name) => meant.used.includes(name) && name !== meant.target);
      assert.deepEqual(result.features.toSorted(), features.toSorted(), `seed ${seed}`);
      const fresh = await fitted(panel.text, {
        target: meant.target,
        features: result.features,
        categorical: meant.isCategory ? ['c'] : [],
        lambda: meant.lambda ?? setting,
      });
      assertClose(column(result), column(fresh), 12, 0, `seed ${seed}`);
      await panel.close();
    }
  });

  it('fits no other target in place of one that is gone', async () => {
    const panel = panelOn(fileOf(0, 'y'));
    panel.edit({ type: 'change', changes: { target: 'y' } });
    await assert.rejects(panel.fit(), /no column "y"/);
    await panel.close();
  });

  it('reads the data alike for all its models', () => {
    const one = newAnalysis('1', { data: 'file:///a.csv' });
    const two = { ...one, choices: { ...one.choices, models: [{ options: {} }, { options: { lambda: 1 } }] } };
    const { models } = apply(two, { type: 'change', changes: { missing: ['0'], seed: 2 } }).choices;
    assert.deepEqual(models, [{ options: { missing: ['0'], seed: 2 } }, { options: { lambda: 1, missing: ['0'] } }]);
  });

  it('follows a folder that is renamed, in its past too', () => {
    const edits = [
      { type: 'useFiles', files: { test: 'file:///in/t.csv' } },
      { type: 'change', changes: { testFraction: 0.2 } },
      { type: 'renamed', from: 'file:///in', to: 'file:///out' },
      { type: 'undo' },
    ] as const;
    const { choices } = edits.reduce<Analysis>(apply, newAnalysis('1', { data: 'file:///index.csv' }));
    assert.deepEqual(
      [choices.files.data, choices.files.test, chosenIn(choices)],
      ['file:///index.csv', 'file:///out/t.csv', {}],
    );
  });
});

describe('runs', () => {
  let panel: ReturnType<typeof panelOn>;
  const run = (changes: object, gesture?: string) => {
    panel.edit({ type: 'change', changes, gesture });
    return panel.fit();
  };
  const numbers = () => panel.analysis.runs.map(({ number }) => number);
  const descriptions = () => panel.analysis.runs.map((each, _, all) => describeRun(each, all));
  beforeEach(() => (panel = panelOn(fileOf(0))).fit());
  afterEach(() => panel.close());

  it('count a drag as one, for undo too, and keep their numbers when they come back', async () => {
    for (const lambda of range(12)) await run({ lambda: lambda + 1 }, 'drag');
    assert.deepEqual(numbers(), [2, 1]);
    panel.edit({ type: 'undo' });
    assert.equal((await panel.fit()).lambda, 0);
    assert.deepEqual(numbers(), [1, 2]);
    panel.edit({ type: 'goBack', number: 2 });
    assert.equal((await panel.fit()).lambda, 12);
    assert.deepEqual(numbers(), [2, 1]);
  });

  it('read differently wherever they differ', async () => {
    await run({ exclude: ['a'] });
    await run({ exclude: ['b'] });
    await run({ seed: 2 });
    panel.text = fileOf(1);
    await panel.fit();
    assert.deepEqual(descriptions(), [
      'rate 0.1, seed 2, with a',
      'rate 0.1, seed 2, with a, earlier data',
      'rate 0.1, seed 1, with a, earlier data',
      'rate 0.1, seed 1, with b, earlier data',
      'rate 0.1, seed 1, with a and b, earlier data',
    ]);
  });

  it('keep the curve of cross-validation while it holds', async () => {
    const { crossValidation } = await run({ lambda: 'cv' });
    await run({ lambda: crossValidation!.oneStandardError });
    assert.equal(validationOf(panel.analysis), crossValidation);
    await run({ exclude: ['a'] });
    assert.equal(validationOf(panel.analysis), undefined);
  });
});

describe('what is typed', () => {
  it('is read as people write it', () => {
    const cases = [
      ['maxIterations', ['10,000', '10.000', '10 000', "10'000", '1e4'], 10_000],
      ['lambda', ['0,001', '0.001', '1e-3', ' .001 '], 0.001],
      ['lambda', ['1,000,000', '1.000.000', '1 000 000'], 1e6],
      ['lambda', ['1.500', '1,5', '1,50'], 1.5],
      ['lambda', ['CV', 'cv '], 'cv'],
      ['missing', ['-999,0'], ['-999,0']],
      ['missing', ['-999, 0', '-999;0', '-999 ; 0;'], ['-999', '0']],
      ['missing', ['x,-9,?'], ['x', '-9', '?']],
      ['initialWeights', ['0,5; -1,5', '0,5 -1,5', '0.5,-1.5', '0.5, -1.5'], [0.5, -1.5]],
    ] as const;
    for (const [name, texts, value] of cases)
      for (const text of texts) assert.deepEqual(readTyped(name, text), value, text);
    assert.throws(() => readTyped('lambda', '1,000'), /Write 1000 or 1\./);
  });

  it('names a code for missing under either decimal mark', async () => {
    for (const data of ['x;y\n1,5;2\n0;3\n-999;4\n3;7\n', 'x,y\n1.5,2\n0,3\n-999.0,4\n3,7\n'])
      assert.equal((await fitted(data, { missing: ['-999,0'] })).rows.used, 3);
  });
});

describe('what is shown', () => {
  it('has lost rows before a column that is left out', async () => {
    const { notices } = await fitted('id,x,y\n1,1,2\n2,,3\n3,2,5\n4,4,4\n5,7,9\n');
    assert.deepEqual(
      byCost(notices).map(({ code }) => code),
      ['rows-dropped', 'column-left-out'],
    );
  });

  it('keeps long names apart', () => {
    const names = [
      'neighbourhood_group[Bronx]',
      'neighbourhood_group[Queens]',
      'question_12_of_the_survey',
      'question_13_of_the_survey',
    ];
    assert.deepEqual(shortenApart(names, 15), ['neigh…up[Bronx]', 'neigh…p[Queens]', ...names.slice(2)]);
  });
});
