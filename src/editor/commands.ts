/** Their ids, after `fitRegression.` */
export const COMMANDS = [
  'fit',
  'minimize',
  'saveAnalysis',
  'saveModel',
  'openModel',
  'predict',
  'evaluate',
  'exportCode',
  'openExample',
  'showLog',
] as const;

export type CommandName = (typeof COMMANDS)[number];
