// One predict query that runs in SQLite and in PostgreSQL.
import { printable } from '../../report/format';
import type { Predictor } from '../predict/predictor';
import { scoreExpressions, type Language } from './formulas';
import { isWritableName, sqlName, sqlText } from './literals';
import { identifier, outcomeOf, titleOf } from './shape';
import { SQL_NOTES, sqlCell } from './sql-cells';

// PostgreSQL fails where a function has no value.
const language: Language = {
  value: (variable, index) => `fit_${identifier(variable, index)}`,
  indicator: (value, level) => `CASE WHEN ${value} = ${sqlText(level)} THEN 1.0 ELSE 0.0 END`,
  power(value, exponent) {
    const base = exponent.startsWith('(-') ? `NULLIF(${value}, 0)` : value;
    const power = `POWER(${base}, ${exponent})`;
    return /\.0\)?$/.test(exponent) ? power : `CASE WHEN ${value} >= 0 THEN ${power} END`;
  },
  log: (value) => `CASE WHEN ${value} > 0 THEN LN(${value}) END`,
  sqrt: (value) => `CASE WHEN ${value} >= 0 THEN SQRT(${value}) END`,
};

/** PostgreSQL fails on an EXP that overflows or underflows. */
const boundedExp = (x: string): string => `EXP(CASE WHEN ${x} > 700 THEN 700 WHEN ${x} < -700 THEN -700 ELSE ${x} END)`;

const scoreName = (k: number): string => `fit_score_${k}`;
const outputName = (prefix: string, name: string): string => sqlName(`${prefix}_${printable(name)}`);

function select(table: string, columns: string[]): string {
  return `  SELECT ${[`${table}.*`, ...columns].join(',\n    ')}\n  FROM ${table}`;
}

/** The predicted class and the probabilities, from the scores. */
function classColumns(predicted: string, classes: string[], hasProbabilities: boolean): string[] {
  const rivals = (k: number): string[] => classes.flatMap((_, l) => (l === k ? [] : [scoreName(l)]));
  const cases = classes.map((label, k) => {
    const isTop = rivals(k).map((rival) => `${scoreName(k)} >= ${rival}`);
    return `      WHEN ${isTop.join(' AND ')} THEN ${sqlText(label)}\n`;
  });
  const probabilities = classes.map((label, k) => {
    const odds = rivals(k).map((rival) => boundedExp(`${rival} - ${scoreName(k)}`));
    return `1.0 / (1.0 + ${odds.join('\n      + ')}) AS ${outputName('probability', label)}`;
  });
  // Of two classes, a tie goes to the positive one.
  const ordered = classes.length === 2 ? cases.toReversed() : cases;
  return [`CASE\n${ordered.join('')}    END AS ${predicted}`, ...(hasProbabilities ? probabilities : [])];
}

export function sqlQuery(predictor: Predictor): string {
  const { variables, target } = predictor;
  const { classes, hasProbabilities } = outcomeOf(predictor);
  const names = variables.map((variable, i) => language.value(variable, i));
  const inputs = variables.map((variable, i) => `${sqlCell(predictor, variable).join('\n    ')} AS ${names[i]}`);
  const isComplete = names.map((name) => `${name} IS NOT NULL`).join('\n      AND ');
  const predicted = outputName('predicted', target.name);
  const scores = scoreExpressions(predictor, language, '      ').map((score, k) => {
    const value = isComplete ? `CASE WHEN ${isComplete} THEN\n      ${score}\n    END` : score;
    return `${value} AS ${classes ? scoreName(k) : predicted}`;
  });

  // Without MATERIALIZED, a cell would be read again for each use of it.
  const steps = [`fit_inputs AS MATERIALIZED (\n${select('data', inputs)}\n)`];
  if (classes) steps.push(`fit_scores AS MATERIALIZED (\n${select('fit_inputs', scores)}\n)`);
  const last = classes
    ? select('fit_scores', classColumns(predicted, classes, hasProbabilities))
    : select('fit_inputs', scores);
  const notes = [
    titleOf(predictor),
    'For SQLite and PostgreSQL. Put your table in place of "data": FROM yours AS data.',
    'A row with a missing or unreadable value, or an unseen level, gets NULL. The fit_x columns show what was read.',
    ...Object.entries(SQL_NOTES).flatMap(([word, note]) => (inputs.some((sql) => sql.includes(word)) ? [note] : [])),
    ...(variables.every(({ name }) => isWritableName(name))
      ? []
      : ["A column's name holds control characters. Rename it as it is spelled here."]),
  ];
  return `${notes.map((note) => `-- ${note}\n`).join('')}WITH ${steps.join(', ')}\n${last.trimStart()};\n`;
}
