// The ways out that several notices and errors offer.
import { formatDecimal } from './format';
import type { Cure } from './problem';

export const goToLine = (line: number): Cure => ({ label: `Go to line ${line}`, line });
export const drop = (feature: string): Cure => ({ label: `Drop ${feature}`, change: { exclude: [feature] } });
export const withRate = (rate: number): Cure => ({
  label: `Use rate ${formatDecimal(rate)}`,
  change: { learningRate: rate },
});

export const PENALIZE: Cure = { label: 'Set λ to 1', change: { lambda: 1 } };
export const CROSS_VALIDATE: Cure = { label: 'Choose λ by cross-validation', change: { lambda: 'cv' } };
