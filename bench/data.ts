// Made-up tables: correlated features on different scales, and a target that depends on them.
import { closeSync, existsSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { random } from '../test/support/random';

export interface Shape {
  rows: number;
  numbers: number;
  /** Text features, of eight levels each. */
  texts?: number;
  /** 0 for a numeric target. */
  classes?: number;
  form?: 'full-precision' | 'quotes' | 'gaps' | 'decimal-commas' | 'timestamps';
}

export function tableFile(folder: string, { rows, numbers, texts = 0, classes = 0, form }: Shape): string {
  const path = join(folder, `${[rows, numbers, texts, classes, form ?? 'plain'].join('-')}.csv`);
  if (existsSync(path)) return path;
  const { normal, uniform } = random(Number(process.env.BENCH_SEED ?? 1));
  const list = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
  const weights = list(Math.max(classes, 1), () => list(numbers, () => normal() / Math.sqrt(numbers)));
  const effects = list(texts, () => list(8, () => 0.4 * normal()));
  const spreads = list(numbers, () => 10 ** (3 * uniform()));
  const offsets = list(numbers, () => 6 * uniform() - 3);
  const written = (value: number): string => (form === 'full-precision' ? String(value) : value.toFixed(4));
  const line = (cells: string[]): string => {
    if (form === 'decimal-commas') return `${cells.join(';').replaceAll('.', ',')}\n`;
    return form === 'quotes' ? `"${cells.join('","')}"\n` : `${cells.join(',')}\n`;
  };

  const descriptor = openSync(`${path}.part`, 'w');
  const timed = form === 'timestamps';
  let text = line([...(timed ? ['when'] : []), ...list(numbers, (j) => `x${j}`), ...list(texts, (j) => `c${j}`), 'y']);
  for (let row = 0; row < rows; row++) {
    const shared = normal();
    const z = offsets.map(() => 0.8 * normal() + 0.6 * shared);
    const levels = effects.map(() => Math.floor(8 * uniform()));
    const scores = weights.map(
      (w) =>
        w.reduce((sum, weight, j) => sum + weight * z[j], 0) + (classes ? -Math.log(-Math.log(uniform())) : normal()),
    );
    levels.forEach((level, j) => (scores[0] += effects[j][level]));
    const cells = z.map((value, j) =>
      form === 'gaps' && uniform() < 0.005 ? '' : written((value + offsets[j]) * spreads[j]),
    );
    const best = scores.indexOf(Math.max(...scores));
    text += line([
      ...(timed ? [new Date(1.7e12 + 37_000 * row).toISOString()] : []),
      ...cells,
      ...levels.map((level) => `kind ${'abcdefgh'[level]}`),
      classes ? `${classes > 2 ? 'k' : ''}${best}` : written(scores[0]),
    ]);
    if (text.length < 2 ** 20 && row < rows - 1) continue;
    writeFileSync(descriptor, text);
    text = '';
  }
  closeSync(descriptor);
  renameSync(`${path}.part`, path);
  return path;
}
