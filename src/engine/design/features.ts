// Which columns are features, and what a typed feature like log(area):town means.
import { listOf, quote } from '../../report/format';
import type { Options } from '../../report/options';
import { FitError, type Notice } from '../../report/problem';
import { isFeature, type ColumnChoices } from '../../report/roles';
import type { Column } from '../table/columns';
import { findColumn, getColumn, type Table } from '../table/table';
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

/** The same for a:b and b:a. */
const identityOf = (feature: Feature): string => JSON.stringify(feature.map(factorName).sort());

function parseFactor(table: Table, text: string): FeatureFactor | undefined {
  const column = findColumn(table, text);
  if (column) return { column };
  const call = /^\s*(log|sqrt)\s*\((.+)\)\s*$/i.exec(text);
  const raised = /^(.+)\^\s*(-?\d+(?:\.\d+)?)\s*$/.exec(text);
  const inner = findColumn(table, call?.[2] ?? raised?.[1] ?? text);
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
    findFeature(table, text) ?? [
      { column: getColumn(table, unknown().replace(/^(?:log|sqrt)\((.+)\)$|\^[\d.]+$/, '$1')) },
    ]
  );
}

function leftOutNotices(columns: Column[]): Notice[] {
  const exclusions = [...new Set(columns.map((column) => column.exclusion))];
  return exclusions.map((exclusion) => {
    const alike = columns.filter((column) => column.exclusion === exclusion);
    const [{ reason }] = alike;
    const names = alike.map((column) => column.name);
    const usable = alike.filter((column) => column.kind !== 'empty').slice(0, 3);
    return {
      code: 'column-left-out',
      message: `Left out ${listOf(names.map(quote))}${names.length > 1 ? '. Of each,' : ', as'} ${reason}.`,
      cures: usable.map(({ name }) => ({
        label: `Use ${name}`,
        change: { include: [name], ...(exclusion === 'longCodes' && { categorical: [name] }) },
      })),
    };
  });
}

/** The user's lists, with each name as the table spells it. */
export function columnChoicesOf(table: Table, options: Options): ColumnChoices {
  const features = (texts: string[] = []): string[] => texts.map((text) => featureName(parseFeature(table, text)));
  const columns = (names: string[] = []): string[] => names.map((name) => getColumn(table, name).name);
  return {
    include: features(options.include),
    exclude: features(options.exclude),
    categorical: columns(options.categorical),
    numeric: columns(options.numeric),
  };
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
  const choices = columnChoicesOf(table, options);
  const byDefault = table.columns.filter((column) => isFeature(column, choices)).map((column) => [{ column }]);

  const features: Feature[] = [];
  const passed = new Set(parse(options.exclude).map(identityOf));
  for (const feature of [...(listed ?? byDefault), ...parse(options.include)]) {
    if (!passed.has(identityOf(feature)) && !usesTarget(feature)) features.push(feature);
    passed.add(identityOf(feature));
  }
  const leftOut = listed
    ? []
    : table.columns.filter((column) => column !== target && !passed.has(identityOf([{ column }])));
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
