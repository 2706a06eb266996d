import type { Learner } from '../likelihood/family';
import { LOGIT_LINK } from '../likelihood/logit-link';
import { classificationMetrics } from '../likelihood/metrics';

/** It has no loss and no probabilities. Pictures draw its boundary where the same weights would give a half. */
export const perceptron: Learner = { ...LOGIT_LINK, outputs: () => 1, metrics: classificationMetrics };
