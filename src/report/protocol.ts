// What the panel and the editor say to each other. It travels as JSON, so null stands for "none".
import type * as details from './details';
import type { Changes, Options } from './options';
import type { Problem, SideFile } from './problem';
import type { DataSummary, Evaluation, FitResult, HistoryPoint, Minimum } from './result';

export interface PanelState {
  kind: 'fit' | 'model' | 'minimize';
  title: string;
  /** What the editor needs to bring the panel back after a reload. */
  memento: unknown;
  options: Options;
  /** What is running. */
  busy: string | null;
  /** The curve of the run in progress. */
  curve: HistoryPoint[] | null;
  problem: Problem | null;
  /** Counts the results, so that what was worked out for one is not shown beside the next. */
  serial: number;
  /** Tells this result from any other, also from those before a reload. */
  resultId: string | null;
  result: FitResult | null;
  /** The options that gave the result. `options` may already be newer. */
  resultOptions: Options | null;
  data: DataSummary | null;
  /** The same for each time that the files are read. */
  dataId: string | null;
  readSeconds: number | null;
  targetFile: string | null;
  testFile: string | null;
  /** The file has changed, and is too large to refit unasked. */
  outdated: boolean;
  evaluation: Evaluation | null;
  request: details.MinimizeRequest | null;
  minimum: Minimum | null;
  landscape: details.Landscape | null;
}

export type Action =
  | { name: 'refit' | 'cancel' | 'reset' | 'saveDefaults' | 'showLog' }
  | { name: 'openSettings'; setting: string }
  | { name: 'pickTestFile' | 'clearTestFile' | 'pickWeights' | 'swapFiles' }
  | { name: 'saveModel' | 'predict' | 'evaluate' }
  | { name: 'openLine'; line: number; file?: SideFile }
  | { name: 'exportCode'; kind: details.CodeKind }
  | { name: 'copyTable'; format: details.TableFormat }
  | { name: 'saveChart'; title: string; base64: string }
  | { name: 'saveReport'; html: string }
  | { name: 'minimize'; request: details.MinimizeRequest };

export interface Details {
  diagnostics(): details.Diagnostics;
  paths(): details.ParameterPaths;
  landscape(first: number, second: number): details.Landscape;
  compareRates(): details.RateComparison;
  histograms(names: string[]): details.Histogram[];
  formFields(): details.FormField[];
  predictRow(values: string[]): details.RowPrediction;
}

export const DETAIL_NAMES = [
  'diagnostics',
  'paths',
  'landscape',
  'compareRates',
  'histograms',
  'formFields',
  'predictRow',
] as const;

export interface HostApi extends Details {
  /** The handshake: nothing is sent before it. */
  ready(): PanelState;
  /** Fails on a value out of range, and then changes nothing. */
  change(changes: Changes): void;
  act(action: Action): void;
  drawn(serial: number): void;
}

export interface ViewApi {
  update(patch: Partial<PanelState>): void;
}
