// What the panel and the editor say to each other. It travels as JSON, so null stands for "none".
import type { Edit, Files } from './analysis';
import type * as details from './details';
import type { Changes, Options } from './options';
import type { Problem, SideFile } from './problem';
import type { CrossValidation, DataSummary, Evaluation, FitResult, HistoryPoint, Minimum } from './result';
import type { Run } from './runs';
import type { View } from './view';

/** What the page keeps, to bring its panel back after the window has reloaded. */
export type Memento = { kind: 'fit'; id: string } | { kind: 'minimize'; request?: details.MinimizeRequest; view: View };

/** A file that is no longer as it was read. */
export interface Outdated {
  role: keyof Files;
  name: string;
  /** One that was saved is too large to be read again unasked. */
  form: 'saved' | 'edited' | 'deleted';
}

export interface PanelState {
  kind: 'fit' | 'model' | 'minimize';
  title: string;
  memento: Memento | null;
  view: View;
  options: Options;
  /** The values of those settings that a choice overrides. */
  overridden: Changes;
  /** Columns and terms that choices name, and that the file lacks just now. */
  dormant: string[];
  canUndo: boolean;
  canRedo: boolean;
  /** For a panel that was opened from an analysis file. */
  source: { models: string[]; shown: number; isSaved: boolean } | null;
  /** That of the result comes first. */
  runs: Run[];
  validation: CrossValidation | null;
  /** What is running. */
  busy: string | null;
  /** The curve of the run in progress. */
  curve: HistoryPoint[] | null;
  problem: Problem | null;
  /** Counts the results, so that what was worked out for one is not shown beside the next. */
  serial: number;
  result: FitResult | null;
  /** The options that gave the result. `options` may already be newer. */
  resultOptions: Options | null;
  data: DataSummary | null;
  /** The same for each time that the files are read. */
  dataId: string | null;
  readSeconds: number | null;
  /** Whether the data is one saved file, which an exported script can read. */
  hasScripts: boolean;
  targetFile: string | null;
  testFile: string | null;
  outdated: Outdated | null;
  evaluation: Evaluation | null;
  request: details.MinimizeRequest | null;
  minimum: Minimum | null;
  landscape: details.Landscape | null;
}

export type Action =
  | { name: 'refit' | 'cancel' | 'saveDefaults' | 'showLog' }
  | { name: 'openSettings'; setting: string }
  | { name: 'pickFile'; role: keyof Files }
  | { name: 'pickWeights' | 'swapFiles' | 'saveAnalysis' | 'saveSource' | 'revertSource' | 'editSource' }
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
  edit(edit: Edit): void;
  /** The page has drawn it already. */
  setView(view: View): void;
  act(action: Action): void;
  drawn(serial: number): void;
}

export interface ViewApi {
  update(patch: Partial<PanelState>): void;
}
