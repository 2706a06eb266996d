import type { Changes } from '../report/options';

/** A change to null takes a choice back. */
export function withChanges<Choices extends Changes>(choices: Choices, changes: Changes): Choices {
  return Object.fromEntries(
    Object.entries({ ...choices, ...changes }).filter(([, value]) => value !== null),
  ) as Choices;
}
