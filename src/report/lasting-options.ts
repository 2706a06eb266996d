import type { Options } from './options';

/** What a saved file keeps: no option that belongs to one machine or one run, and no list that says nothing. */
export function lastingOptions(options: Partial<Options>): Partial<Options> {
  const lasts = ([name, value]: [string, unknown]): boolean => {
    if (value === undefined || name === 'threads' || name === 'logIterations') return false;
    // Without "features", all usable columns are features. So there an empty list does say something.
    return !Array.isArray(value) || value.length > 0 || name === 'features';
  };
  return Object.fromEntries(Object.entries(options).filter(lasts));
}
