// Random models, and new rows for them in the spellings that files have.
import Papa from 'papaparse';
import { predict } from '../../src/engine/predict/predict';
import { answersOf, type Case, type Column } from './exported';
import { inputOf, random, withFit } from './helpers';

interface Spelling {
  text: string;
  /** SQL need not read it. */
  dressed?: boolean;
}

const STRAYS = ['NA', 'n/a', '?', 'null', 'inf', 'NaN', 'soon', '12abc', '1.2.3', '--4', '1e', '-', '.', '0x10', '3 4'];
const MISSING = ['-999', 'unknown'];

function columnMakers(uniform: () => number, mark: '.' | ',', tidy: boolean) {
  const pick = <T>(items: T[]): T => items[Math.floor(uniform() * items.length)];
  const marked = (text: string) => text.replace(/[.,]/g, (sign) => (sign === '.' ? mark : mark === '.' ? ',' : '.'));
  const plain = (...texts: string[]): Spelling[] => texts.map((text) => ({ text }));
  const dressed = (...texts: string[]): Spelling[] => (tidy ? [] : texts.map((text) => ({ text, dressed: true })));
  const category = (levels: string[], unseen: string, types: string[], spell = (level: string) => plain(level)) => ({
    types,
    fitted: () => pick(levels),
    fresh: () => pick(spell(uniform() < 0.04 ? unseen : pick(levels))),
  });
  const day = () => new Date(Date.UTC(1996 + uniform() * 30, 0, 1 + uniform() * 365)).toISOString().slice(0, 10);
  const amount = () => 1 + uniform() * 3000;
  return {
    amount: {
      types: ['numeric', 'double precision'],
      fitted: () => marked(amount().toFixed(2)),
      fresh() {
        const value = uniform() < 0.1 ? -amount() : amount();
        const grouped = value.toLocaleString('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });
        return pick([
          ...plain(
            ...[value.toFixed(2), value.toFixed(0), value.toExponential(4), (value / 1000).toFixed(4)].map(marked),
          ),
          ...plain(uniform() < 0.3 ? marked('-999.0') : ` ${marked(value.toFixed(1))} `),
          ...dressed(marked(grouped), `${marked(value.toFixed(1))} €`),
        ]);
      },
    },
    count: {
      types: ['integer', 'smallint'],
      fitted: () => String(Math.ceil(uniform() * 40)),
      fresh: () => ({ text: uniform() < 0.05 ? '-999' : String(Math.floor(uniform() * 40)) }),
    },
    day: {
      types: ['date'],
      fitted: day,
      fresh: () => ({
        text: uniform() < 0.1 ? pick(['1900-01-01', '2000-02-29', ...(tidy ? [] : ['2023-02-29'])]) : day(),
      }),
    },
    moment: {
      types: ['timestamp'],
      fitted: () => `${day()} 14:05`,
      fresh: () =>
        pick([
          ...plain(`${day()} 23:59:07`, `${day()}T06:30`),
          ...dressed(`${day()}T06:30:15.25+05:30`, `${day()}T23:00:00-08:00`),
        ]),
    },
    site: category(['east', "O'Neil", 'café', '\x1b[31mred'], 'East', ['text'], (level) => [
      ...plain(level, ` ${level} `),
      ...dressed(level.normalize('NFD')),
    ]),
    zone: category(['0', '1', '2', '30'], '7', ['integer', 'numeric(6, 2)', 'double precision'], (level) =>
      plain(level, `0${level}`, ...(tidy ? [] : [marked(`${level}.0`)])),
    ),
    smoker: category(
      pick([
        ['True', 'False'],
        ['TRUE', 'FALSE'],
        ['true', 'false'],
      ]),
      '',
      ['boolean'],
    ),
    cabin: {
      ...category(['7', '12', 'A3', 'B1', 'C2'], '', ['integer']),
      fresh: () => ({ text: pick(['7', '12', '7', '12', '13', ...(tidy ? [] : ['A3'])]) }),
    },
  };
}

/** A tidy case has cells that a typed column can hold. The oracle is Predict, which other tests hold to R. */
export async function randomCase(seed: number): Promise<Case> {
  const { uniform, normal } = random(seed);
  const [tidy, mark] = [seed % 2 === 0, uniform() < 0.35 ? (',' as const) : ('.' as const)];
  const missing = uniform() < 0.6 ? MISSING : [];
  const all = Object.entries(columnMakers(uniform, mark, tidy));
  const makers = all.filter((_, j) => j === seed % all.length || uniform() < 0.4);
  const names = makers.map(([name]) => name);
  const model = (['linear', 'logistic', 'multinomial', 'linear', 'perceptron'] as const)[seed % 5];
  const target = () =>
    model === 'linear'
      ? normal().toFixed(3).replace('.', mark)
      : `c${Math.floor(uniform() * (model === 'multinomial' ? 3 : 2))}`;
  const training = Array.from({ length: 120 }, () => [...makers.map(([, maker]) => maker.fitted()), target()]);
  const derived = ['log(amount)', 'sqrt(count)', 'count^2', 'amount:site'].filter(
    (term) => term.match(/amount|count|site/g)!.every((name) => names.includes(name)) && uniform() < 0.5,
  );
  const options = {
    target: 'y',
    model,
    features: [...names, ...derived],
    categorical: names.filter((name) => ['zone', 'cabin'].includes(name)),
    lambda: model !== 'perceptron' && uniform() < 0.5 ? 2 : 0,
    headerLine: 1,
    decimal: mark,
    missing,
  };
  const file = Papa.unparse([[...names, 'y'], ...training], { delimiter: ';' });
  const predictor = await withFit(file, options, ({ predictor }) => predictor!);

  const gaps = tidy ? [''] : ['', ...STRAYS, ...missing.slice(1)];
  const cells = Array.from({ length: 60 }, () =>
    makers.map(([, maker]): Spelling =>
      uniform() < 0.3 / names.length ? { text: gaps[Math.floor(uniform() * gaps.length)] } : maker.fresh(),
    ),
  );
  const rows = cells.map((row) => row.map(({ text }) => text));
  const columns = makers.map(([name, { types }]): Column => ({
    name,
    type: types[Math.floor(uniform() * types.length)],
  }));
  const fresh = Papa.unparse([['n', ...names], ...rows.map((row, i) => [i, ...row])], { delimiter: ';' });
  return {
    name: `seed ${seed}`,
    predictor,
    columns,
    rows,
    mark,
    tidy,
    expected: answersOf(predictor, await predict(predictor, inputOf(fresh), { decimal: mark }, { collect: true })),
    mayDecline: (tool, row) => tool.includes('SQL') && cells[row].some(({ dressed }) => dressed),
  };
}

export async function randomCases(count: number): Promise<Case[]> {
  const cases: Case[] = [];
  for (let seed = 1; seed <= count; seed++) cases.push(await randomCase(seed));
  return cases;
}
