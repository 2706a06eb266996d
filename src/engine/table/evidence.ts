// A cell like 1,234 or 03/04/2024 reads two ways. The cells that read only one way decide for it.

/** A cell, and where it stands. */
export interface Spot {
  line: number;
  text: string;
}

/** Some cells, and the earliest of them. */
export interface Occurrences {
  count: number;
  first?: Spot;
}

export const noOccurrences = (): Occurrences => ({ count: 0 });

export function joinOccurrences(a: Occurrences, b: Occurrences): Occurrences {
  if (b.count === 0) return a;
  const first = a.first && (!b.first || a.first.line <= b.first.line) ? a.first : b.first;
  return { count: a.count + b.count, first };
}

export function addOccurrences(to: Occurrences, spot: Spot, count: number): void {
  to.count += count;
  if (!to.first || spot.line < to.first.line) to.first = spot;
}

export interface Evidence<Way extends string> {
  /** The cells that have a value in that way alone. */
  only: Record<Way, Occurrences>;
  /** The cells to which the two ways give different values. */
  ambiguous: Occurrences;
}

/** On a tie the first way wins. */
export function noEvidence<Way extends string>(first: Way, second: Way): Evidence<Way> {
  const only = { [first]: noOccurrences(), [second]: noOccurrences() } as Record<Way, Occurrences>;
  return { only, ambiguous: noOccurrences() };
}

const waysOf = <Way extends string>({ only }: Evidence<Way>): Way[] => Object.keys(only) as Way[];

/** `values` are NaN for a way that does not read the cell. */
export function addEvidence<Way extends string>(
  evidence: Evidence<Way>,
  values: Record<NoInfer<Way>, number>,
  spot: Spot,
  count = 1,
): void {
  const [first, second] = waysOf(evidence);
  if (Number.isNaN(values[second])) addOccurrences(evidence.only[first], spot, count);
  else if (Number.isNaN(values[first])) addOccurrences(evidence.only[second], spot, count);
  else if (values[first] !== values[second]) addOccurrences(evidence.ambiguous, spot, count);
}

export function joinEvidence<Way extends string>(a: Evidence<Way>, b: Evidence<Way>): Evidence<Way> {
  const only = { ...a.only };
  for (const way of waysOf(a)) only[way] = joinOccurrences(a.only[way], b.only[way]);
  return { only, ambiguous: joinOccurrences(a.ambiguous, b.ambiguous) };
}

/** Undefined where no cell tells. */
export function majorityOf<Way extends string>(evidence: Evidence<Way>): Way | undefined {
  const [first, second] = waysOf(evidence);
  const { only } = evidence;
  if (only[first].count + only[second].count === 0) return undefined;
  return only[first].count >= only[second].count ? first : second;
}
