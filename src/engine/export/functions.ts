// A predict function that needs no library.
import type { NamedVariable, Predictor } from '../predict/predictor';
import { scoreExpressions, type Language } from './formulas';
import { scriptText, sqlName, sqlText, typeScriptText } from './literals';

function preamble({ model, variables }: Predictor, comment: string): string {
  const dates = variables.some(({ kind }) => kind === 'date') ? ' Give dates as days since 1970-01-01.' : '';
  return `${comment} A ${model} model, exported by Fit Regression.${dates}`;
}

export function typeScriptFunction(predictor: Predictor): string {
  const { variables, target, model } = predictor;
  const language: Language = {
    value: ({ name }) => `row[${typeScriptText(name)}]`,
    indicator: (value, level) => `Number(${value} === ${typeScriptText(level)})`,
    power: (value, exponent) => `${value} ** ${exponent}`,
    log: (value) => `Math.log(${value})`,
    sqrt: (value) => `Math.sqrt(${value})`,
  };
  const list = (texts: string[]): string => `[${texts.map(typeScriptText).join(', ')}]`;
  const fields = variables.map(({ name, levels }) => `  ${typeScriptText(name)}: ${levels ? 'string' : 'number'};`);
  const checks = variables.map((variable, i) => {
    const value = language.value(variable, i);
    return `  if (!${variable.levels ? `${list(variable.levels)}.includes(${value})` : `Number.isFinite(${value})`}) return null;`;
  });
  const scores = scoreExpressions(predictor, language, '      ');
  const chances = model !== 'perceptron';
  const returns = target.levels ? `{ label: string${chances ? '; probabilities: number[]' : ''} }` : 'number';
  const ending = target.levels
    ? [
        `  const classes = ${list(target.levels)};`,
        '  const top = Math.max(...scores);',
        `  const label = classes[scores.${scores.length === 2 ? 'lastIndexOf' : 'indexOf'}(top)]!;`,
        ...(chances
          ? [
              '  const odds = scores.map((score) => Math.exp(score - top));',
              '  const total = odds.reduce((sum, each) => sum + each);',
              '  return { label, probabilities: odds.map((each) => each / total) };',
            ]
          : ['  return { label };']),
      ]
    : ['  return scores[0]!;'];
  return [
    preamble(predictor, '//'),
    `export interface Row {\n${fields.join('\n')}\n}`,
    '',
    '/** Null for a row with a missing value or an unseen level. */',
    `export function predict(row: Row): ${returns} | null {`,
    ...checks,
    `  const scores = [\n${scores.map((score) => `    ${score},`).join('\n')}\n  ];`,
    '  if (!scores.every(Number.isFinite)) return null;',
    ...ending,
    '}\n',
  ].join('\n');
}

export function pythonFunction(predictor: Predictor): string {
  const { variables, target, model } = predictor;
  const language: Language = {
    value: ({ name }) => `row[${scriptText(name)}]`,
    indicator: (value, level) => `(${value} == ${scriptText(level)})`,
    power: (value, exponent) => `math.pow(${value}, ${exponent})`,
    log: (value) => `math.log(${value})`,
    sqrt: (value) => `math.sqrt(${value})`,
  };
  const list = (texts: string[]): string => `[${texts.map(scriptText).join(', ')}]`;
  const checks = variables.map((variable, i) => {
    const value = language.value(variable, i);
    return `    if ${variable.levels ? `${value} not in ${list(variable.levels)}` : `${value} is None`}:\n        return None`;
  });
  const scores = scoreExpressions(predictor, language, ' '.repeat(12));
  const ending = target.levels
    ? [
        `    classes = ${list(target.levels)}`,
        '    top = max(scores)',
        `    label = classes[${scores.length === 2 ? 'int(scores[1] >= 0)' : 'scores.index(top)'}]`,
        ...(model === 'perceptron'
          ? ['    return {"label": label}']
          : [
              '    odds = [math.exp(score - top) for score in scores]',
              '    return {"label": label, "probabilities": [each / sum(odds) for each in odds]}',
            ]),
      ]
    : ['    return scores[0]'];
  return [
    preamble(predictor, '#'),
    'import math\n\n',
    'def predict(row):',
    '    """Takes a dict by column name. Gives None for a missing value or an unseen level."""',
    ...checks,
    `    try:\n        scores = [\n${scores.map((score) => `            ${score},`).join('\n')}\n        ]`,
    '    except (ValueError, OverflowError):\n        return None',
    '    if not all(map(math.isfinite, scores)):\n        return None',
    `${ending.join('\n')}\n`,
  ].join('\n');
}

export function sqlQuery(predictor: Predictor): string {
  const { variables, target, model } = predictor;
  const language: Language = {
    value: ({ name, levels }: NamedVariable) =>
      levels ? `CAST(${sqlName(name)} AS VARCHAR)` : `CAST(${sqlName(name)} AS DOUBLE PRECISION)`,
    indicator: (value, level) => `CASE WHEN ${value} = ${sqlText(level)} THEN 1.0 ELSE 0.0 END`,
    power: (value, exponent) => `POWER(${value}, ${exponent})`,
    log: (value) => `CASE WHEN ${value} > 0 THEN LN(${value}) END`,
    sqrt: (value) => `CASE WHEN ${value} >= 0 THEN SQRT(${value}) END`,
  };
  const known = variables.map((variable, i) =>
    variable.levels
      ? `${language.value(variable, i)} IN (${variable.levels.map(sqlText).join(', ')})`
      : `${sqlName(variable.name)} IS NOT NULL`,
  );
  const scores = scoreExpressions(predictor, language, '      ');
  const predicted = sqlName(`predicted_${target.name}`);
  const names = target.levels?.map((_, k) => `fit_score_${k}`) ?? [predicted];
  const inner = scores.map(
    (score, k) => `    CASE WHEN ${known.join('\n      AND ')} THEN\n      ${score}\n    END AS ${names[k]}`,
  );
  const head = `${preamble(predictor, '--')}\n-- Standard SQL. Replace "data" by your table. A row with a missing value or an unseen level gets NULL.`;
  const scored = `  SELECT data.*,\n${inner.join(',\n')}\n  FROM data`;
  if (!target.levels) return `${head}\n${scored.trimStart()};\n`;

  const others = (k: number): string[] => names.filter((_, l) => l !== k);
  const order = names.length === 2 ? [1, 0] : names.map((_, k) => k);
  const cases = order.map(
    (k) =>
      `    WHEN ${others(k)
        .map((name) => `${names[k]} >= ${name}`)
        .join(' AND ')} THEN ${sqlText(target.levels![k])}`,
  );
  // Some databases fail on an EXP that overflows or underflows.
  const bounded = (x: string): string => `EXP(CASE WHEN ${x} > 700 THEN 700 WHEN ${x} < -700 THEN -700 ELSE ${x} END)`;
  const chances = target.levels.map(
    (label, k) =>
      `  1.0 / (1.0 + ${others(k)
        .map((name) => bounded(`${name} - ${names[k]}`))
        .join('\n    + ')}) AS ${sqlName(`probability_${label}`)}`,
  );
  const columns = [`  CASE\n${cases.join('\n')}\n  END AS ${predicted}`, ...(model === 'perceptron' ? [] : chances)];
  return `${head}\nWITH scored AS (\n${scored}\n)\nSELECT scored.*,\n${columns.join(',\n')}\nFROM scored;\n`;
}
