// What the panel, the command line and the engine all need to know of each model. Its mathematics is in engine/families.

export interface ModelDescription {
  title: string;
  /** What its target holds. With `classes`, each class has parameters of its own. */
  target: 'numbers' | 'two-classes' | 'classes';
  /** What a weighted sum of the terms stands for. */
  score: string;
  /** The left side of its equation, for one class. */
  equation(target: string, label: string, baseline?: string): string;
  /** Absent for a model that minimizes no cost, and so has no rate, penalty, probabilities or standard errors. */
  likelihood?: {
    /** t where the spread of the noise is estimated, and otherwise z. */
    statistic: 't' | 'z';
    /** By default, descent stops once no parameter moves by this much. */
    tolerance: number;
    /** The figure that exp(estimate) is. */
    ratio?: 'oddsRatio';
  };
}

const DESCRIPTIONS = {
  linear: {
    title: 'Linear regression',
    target: 'numbers',
    score: 'target',
    equation: (target) => target,
    likelihood: { statistic: 't', tolerance: 1e-10 },
  },
  logistic: {
    title: 'Logistic regression',
    target: 'two-classes',
    score: 'log-odds',
    equation: (target, positive) => `log-odds(${target} is ${positive})`,
    likelihood: { statistic: 'z', tolerance: 1e-5, ratio: 'oddsRatio' },
  },
  multinomial: {
    title: 'Multinomial regression',
    target: 'classes',
    score: 'log-odds',
    equation: (_target, label, baseline) =>
      baseline === undefined ? `score(${label})` : `log(P(${label}) / P(${baseline}))`,
    likelihood: { statistic: 'z', tolerance: 1e-5 },
  },
  perceptron: {
    title: 'Perceptron',
    target: 'two-classes',
    score: 'score',
    equation: (target, positive) => `${target} is ${positive}`,
  },
} satisfies Record<string, ModelDescription>;

export type Model = keyof typeof DESCRIPTIONS;

export const MODEL_NAMES = Object.keys(DESCRIPTIONS) as [Model, ...Model[]];

/** What `auto` chooses for each kind of target. */
export const USUAL_MODELS: Record<ModelDescription['target'], Model> = {
  numbers: 'linear',
  'two-classes': 'logistic',
  classes: 'multinomial',
};

/** Minimize stops once the gradient is no longer than this. */
export const MINIMIZE_TOLERANCE = 1e-4;

export const describeModel = (model: Model): ModelDescription => DESCRIPTIONS[model];

/** False for one that is trained in epochs instead. `auto` never chooses that. */
export const hasCost = (model: Model | 'auto'): boolean => model === 'auto' || 'likelihood' in DESCRIPTIONS[model];
