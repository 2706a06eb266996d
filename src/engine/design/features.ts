// Which columns are features, and what a typed feature like log(area):town means.
import { listOf, quote } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import type { Column } from '../table/columns';
import type { Table } from '../table/table';
import type { TermFactor } from './plan';

export interface FeatureFactor extends Pick<TermFactor, 'power' | 'transform'> {
  column: Column;
}

/** A column, or a product of columns and their transforms. One with categories in it gives several terms. */
export type Feature = FeatureFactor[];

export function factorName({ column, power, transform }: FeatureFactor): string {
  if (transform) return `${transform}(${column.name})`;
  return power === undefined ? column.name : `${column.name}^${power}`;
}

export const featureName = (feature: Feature): string => feature.map(factorName).join(':');

function parseFactor(table: Table, text: string): FeatureFactor | undefined {
  const column = table.find(text);
  if (column) return { column };
  const call = /^\s*(log|sqrt)\s*\((.+)\)\s*$/i.exec(text);
  const raised = /^(.+)\^\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text);
  const inner = table.find(call?.[2] ?? raised?.[1] ?? text);
  if (!inner) return undefined;
  if (call) return { column: inner, transform: call[1].toLowerCase() as 'log' | 'sqrt' };
  return Number(raised![2]) === 1 ? { column: inner } : { column: inner, power: Number(raised![2]) };
}

/** A name may hold colons itself, so the longest run of parts that is a factor wins. */
export function findFeature(table: Table, text: string): Feature | undefined {
  const parts = text.split(':');
  const feature: Feature = [];
  for (let start = 0; start < parts.length;) {
    let end = parts.length;
    let factor: FeatureFactor | undefined;
    while (end > start && !(factor = parseFactor(table, parts.slice(start, end).join(':')))) end--;
    if (!factor) return undefined;
    feature.push(factor);
    start = end;
  }
  return feature;
}

function parseFeature(table: Table, text: string): Feature {
  const unknown = (): string => text.split(':').find((part) => !parseFactor(table, part)) ?? text;
  return (
    findFeature(table, text) ?? [{ column: table.get(unknown().replace(/^(?:log|sqrt)\((.+)\)$|\^[\d.]+$/, '$1')) }]
  );
}

function leftOutNotices(columns: Column[]): Notice[] {
  const reasons = [...new Set(columns.map((column) => column.reason))];
  return reasons.map((reason) => {
    const alike = columns.filter((column) => column.reason === reason);
    const names = alike.map((column) => column.name);
    const usable = alike.filter((column) => column.kind !== 'empty').slice(0, 3);
    return {
      code: 'column-left-out',
      message: `Left out ${listOf(names.map(quote))}${names.length > 1 ? '. Of each,' : ', as'} ${reason}.`,
      cures: usable.map(({ name }) => ({ label: `Use ${name}`, change: { include: [name] } })),
    };
  });
}

export function chooseFeatures(
  table: Table,
  target: Column,
  options: Options,
): { features: Feature[]; notices: Notice[] } {
  const parse = (texts: string[] = []): Feature[] => texts.map((text) => parseFeature(table, text));
  const usesTarget = (feature: Feature): boolean => feature.some((factor) => factor.column === target);
  const listed = options.features && parse(options.features);
  if (listed?.some(usesTarget)) {
    throw new FitError(
      `${quote(target.name)} is the target, so it cannot be a feature too. Choose another target, or other features.`,
    );
  }
  const included = parse(options.include);
  const excluded = new Set(parse(options.exclude).map(featureName));
  const asked = new Set([...included, ...parse(options.categorical), ...parse(options.numeric)].map(featureName));
  const isFeature = (column: Column): boolean => !column.reason || asked.has(column.name);
  const candidates = [...(listed ?? table.columns.filter(isFeature).map((column) => [{ column }])), ...included];

  const features = [...new Map(candidates.map((feature) => [featureName(feature), feature]))]
    .filter(([name, feature]) => !excluded.has(name) && !usesTarget(feature))
    .map(([, feature]) => feature);
  const leftOut = listed
    ? []
    : table.columns.filter((column) => column !== target && !isFeature(column) && !excluded.has(column.name));
  const notices = leftOutNotices(leftOut);
  if (features.length > 0) return { features, notices };
  if (table.columns.length === 1) {
    throw new FitError(
      `${table.name} has only one column, ${quote(target.name)}. If it should have more, choose its separator.`,
    );
  }
  throw new FitError(
    [`No feature is left to predict ${quote(target.name)} from.`, ...notices.map((notice) => notice.message)].join(' '),
    notices.flatMap((notice) => notice.cures ?? []),
  );
}
