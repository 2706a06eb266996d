import { logistic, logit } from '../../report/logistic';
import type { Family } from './family';

/** For the probability of one class against another. */
export const LOGIT_LINK: Pick<Family, 'link' | 'mean' | 'meanSlope' | 'variance'> = {
  link: logit,
  mean: logistic,
  meanSlope: (score) => logistic(score) * (1 - logistic(score)),
  variance: (probability) => probability * (1 - probability),
};
