import type { Model } from '../../report/models';
import type { Learner } from '../likelihood/family';
import { linear } from './linear';
import { logistic } from './logistic';
import { multinomial } from './multinomial';
import { perceptron } from './perceptron';

export const LEARNERS: Record<Model, Learner> = { linear, logistic, multinomial, perceptron };
