// A cell like 1,234 or 03/04/2024 reads two ways. The cells that read only one way decide for it.
import type { Mark } from './cells';

/** A cell, and where it stands. */
export interface Spot {
  line: number;
  text: string;
}

export interface Evidence {
  /** Cells that only the first way reads, and only the second. */
  first: number;
  second: number;
  /** The earliest cell to which the two ways give different values. */
  unclear?: Spot;
}

export const noEvidence = (): Evidence => ({ first: 0, second: 0 });

export function earlier(a: Spot | undefined, b: Spot | undefined): Spot | undefined {
  return a && (!b || a.line <= b.line) ? a : b;
}

export function weigh(evidence: Evidence, first: number, second: number, spot: Spot, count = 1): void {
  if (Number.isNaN(second)) evidence.first += count;
  else if (Number.isNaN(first)) evidence.second += count;
  else if (first !== second) evidence.unclear = earlier(evidence.unclear, spot);
}

export function joinEvidence(a: Evidence, b: Evidence): Evidence {
  return { first: a.first + b.first, second: a.second + b.second, unclear: earlier(a.unclear, b.unclear) };
}

export function verdict<Way>({ first, second }: Evidence, firstWay: Way, secondWay: Way): Way | undefined {
  if (first + second === 0) return undefined;
  return first >= second ? firstWay : secondWay;
}

/** Each column's decimal mark: by its own cells, else by the file's, else by custom. Undefined where nothing tells. */
export function decideMarks(columns: Evidence[], delimiter: string): (Mark | undefined)[] {
  const ofFile = verdict<Mark>(columns.reduce(joinEvidence, noEvidence()), '.', ',');
  return columns.map((column) => {
    const mark = verdict<Mark>(column, '.', ',') ?? ofFile;
    if (mark) return mark;
    // Semicolons come with either mark. Elsewhere a point is the custom, but only commas between fields rule out a comma.
    const doubtful = delimiter === ';' || (delimiter !== ',' && column.unclear?.text.includes(','));
    return doubtful ? undefined : '.';
  });
}
