// All that a user has chosen, as one plain value. Undo, Go back, a reload and the analysis file save or restore it.
import {
  adding,
  beyond,
  choosingKind,
  differences,
  forgetting,
  ticking,
  tickingUsual,
  withChanges,
  type Chosen,
  type ColumnKind,
} from './choices';
import { DEFAULTS, READ_OPTION_NAMES, type Changes, type OptionName, type Options } from './options';
import type { ColumnSummary, CrossValidation, FitResult } from './result';
import { addRun, type Origin, type Run } from './runs';
import { FIRST_VIEW, type View } from './view';

/** By their URIs. */
export interface Files {
  data: string;
  target?: string;
  test?: string;
}

/** What undo takes back. */
export interface Choices {
  files: Files;
  /** An analysis file may have several, and the panel shows one at a time. */
  models: { name?: string; options: Chosen }[];
  shown: number;
}

export interface Analysis {
  id: string;
  choices: Choices;
  /** The nearest comes last in both. */
  past: Choices[];
  future: Choices[];
  /** The drag of a slider that made the last change. All of it is undone at once. */
  gesture?: string;
  /** The editor's settings as they were last seen, which tells whether a setting or a choice is the newer word. */
  settings: Chosen;
  runs: Run[];
  validation?: Origin & { curve: CrossValidation };
  view: View;
  /** The example that the data is an untitled copy of. */
  example?: string;
  /** The analysis file that it was opened from, and what that said. */
  source?: { file: string; text?: string };
}

/** What the user does in the page. */
export type Edit =
  | { type: 'change'; changes: Changes; gesture?: string }
  | { type: 'cure'; changes: Changes }
  | { type: 'tick'; columns: ColumnSummary[]; on: boolean }
  | { type: 'tickUsual'; columns: ColumnSummary[] }
  | { type: 'chooseKind'; column: ColumnSummary; kind: ColumnKind }
  | { type: 'forget'; names: string[] }
  | { type: 'useFiles'; files: Partial<Record<keyof Files, string | null>> }
  | { type: 'showModel'; index: number }
  | { type: 'goBack'; number: number }
  | { type: 'undo' | 'redo' | 'reset' | 'clearRuns' };

/** What happens to an analysis otherwise. */
export type Event =
  | { type: 'viewed'; view: View }
  | { type: 'settingsRead'; settings: Chosen }
  | { type: 'renamed'; from: string; to: string }
  | { type: 'testSeen'; file: string; version: string }
  | { type: 'sourceRead'; text: string; choices: Choices }
  | { type: 'fitted'; origin: Origin; result: FitResult; gesture?: string };

const MOST_UNDONE = 100;
/** A curve of cross-validation holds while only these change, so that it can be clicked again. */
const APART_FROM_VALIDATION: OptionName[] = ['lambda', 'learningRate', 'solver', 'tolerance', 'maxIterations'];

export function newAnalysis(id: string, files: Files): Analysis {
  const choices = { files, models: [{ options: {} }], shown: 0 };
  return { id, choices, past: [], future: [], settings: {}, runs: [], view: FIRST_VIEW };
}

/** Whether it is that file, or lies in that folder. */
export const isWithin = (uri: string, place: string): boolean => uri === place || uri.startsWith(`${place}/`);

export const chosenIn = ({ models, shown }: Choices): Chosen => models[shown].options;

/** What holds where nothing is chosen. */
export const baseOf = ({ settings }: Analysis): Options => ({ ...DEFAULTS, ...settings });

export const optionsOf = (analysis: Analysis): Options => ({ ...baseOf(analysis), ...chosenIn(analysis.choices) });

/** The last curve of cross-validation, if it holds for the run that is shown. */
export function validationOf({ validation, runs }: Analysis): CrossValidation | undefined {
  if (!validation || validation.dataVersion !== runs[0].dataVersion) return undefined;
  const holds = differences(validation.options, runs[0].options).every((name) => APART_FROM_VALIDATION.includes(name));
  return holds ? validation.curve : undefined;
}

/** For the model that is shown. The data is read once, so a change in how goes to all. */
export function withOptions(choices: Choices, options: Chosen): Choices {
  const changed = differences(chosenIn(choices), options);
  const reading = READ_OPTION_NAMES.filter((name) => changed.includes(name));
  const shared = Object.fromEntries(reading.map((name) => [name, options[name]]));
  const models = choices.models.map((model, i) => ({
    ...model,
    options: i === choices.shown ? options : withChanges(model.options, shared),
  }));
  return { ...choices, models };
}

/** One step for undo, unless nothing changes. */
function step(analysis: Analysis, choices: Choices, gesture?: string): Analysis {
  if (JSON.stringify(choices) === JSON.stringify(analysis.choices)) return analysis;
  const continues = gesture !== undefined && gesture === analysis.gesture;
  const past = continues ? analysis.past : [...analysis.past, analysis.choices].slice(-MOST_UNDONE);
  return { ...analysis, choices, past, future: [], gesture };
}

function choose(analysis: Analysis, options: Chosen, files: Files, gesture?: string): Analysis {
  return step(analysis, withOptions({ ...analysis.choices, files }, beyond(options, baseOf(analysis))), gesture);
}

function change(analysis: Analysis, changes: Changes, gesture?: string): Analysis {
  const { files } = analysis.choices;
  // A class, and a weight for each term, mean nothing for another target.
  const retargeted = 'target' in changes ? { positive: null, initialWeights: null, initialBias: null } : {};
  const options = withChanges(chosenIn(analysis.choices), { ...retargeted, ...changes });
  return choose(analysis, options, changes.testFraction ? { ...files, test: undefined } : files, gesture);
}

function useFiles(analysis: Analysis, changes: Partial<Record<keyof Files, string | null>>): Analysis {
  const { data, target, test } = { ...analysis.choices.files, ...changes };
  const options = withChanges(chosenIn(analysis.choices), changes.test ? { testFraction: null } : {});
  return choose(analysis, options, { data: data!, target: target ?? undefined, test: test ?? undefined });
}

function travel(analysis: Analysis, from: 'past' | 'future', to: 'past' | 'future'): Analysis {
  const choices = analysis[from].at(-1);
  if (!choices) return analysis;
  const stacks = { [from]: analysis[from].slice(0, -1), [to]: [...analysis[to], analysis.choices] };
  return { ...analysis, ...stacks, choices, gesture: undefined };
}

function withAllChoices(analysis: Analysis, map: (choices: Choices) => Choices): Analysis {
  const { choices, past, future } = analysis;
  return { ...analysis, choices: map(choices), past: past.map(map), future: future.map(map) };
}

/** The newer word counts, so a setting that has changed replaces all that was chosen before. */
function withSettings(analysis: Analysis, settings: Chosen): Analysis {
  const changed = differences(analysis.settings, settings);
  if (changed.length === 0) return analysis;
  const takenBack = Object.fromEntries(changed.map((name) => [name, null]));
  return withAllChoices({ ...analysis, settings }, (choices) =>
    withOptions(choices, withChanges(chosenIn(choices), takenBack)),
  );
}

/** `from` is a file or a folder. The past follows too, so that undo leads to no file that is gone. */
function rename(analysis: Analysis, from: string, to: string): Analysis {
  const moved = (uri: string): string => (isWithin(uri, from) ? to + uri.slice(from.length) : uri);
  const runs = analysis.runs.map((run) => ({ ...run, test: run.test && { ...run.test, file: moved(run.test.file) } }));
  const source = analysis.source && { ...analysis.source, file: moved(analysis.source.file) };
  return withAllChoices({ ...analysis, runs, source }, ({ files: { data, target, test }, ...rest }) => ({
    files: { data: moved(data), target: target && moved(target), test: test && moved(test) },
    ...rest,
  }));
}

export function apply(analysis: Analysis, edit: Edit | Event): Analysis {
  const { choices, runs, source } = analysis;
  const chosen = chosenIn(choices);
  switch (edit.type) {
    case 'change':
      return change(analysis, edit.changes, edit.gesture);
    case 'cure':
      return change(analysis, adding(chosen, edit.changes));
    case 'tick':
      return change(analysis, ticking(chosen, edit.columns, edit.on));
    case 'tickUsual':
      return change(analysis, tickingUsual(chosen, edit.columns));
    case 'chooseKind':
      return change(analysis, choosingKind(chosen, edit.column, edit.kind));
    case 'forget':
      return change(analysis, forgetting(chosen, edit.names));
    case 'useFiles':
      return useFiles(analysis, edit.files);
    case 'showModel':
      return step(analysis, { ...choices, shown: edit.index });
    case 'goBack': {
      const run = runs.find(({ number }) => number === edit.number);
      return run ? choose(analysis, run.options, { ...choices.files, test: run.test?.file }) : analysis;
    }
    case 'undo':
      return travel(analysis, 'past', 'future');
    case 'redo':
      return travel(analysis, 'future', 'past');
    case 'reset':
      return choose(analysis, {}, { ...choices.files, test: undefined });
    case 'clearRuns':
      return { ...analysis, runs: runs.slice(0, 1) };
    case 'viewed':
      return { ...analysis, view: edit.view };
    case 'settingsRead':
      return withSettings(analysis, edit.settings);
    case 'renamed':
      return rename(analysis, edit.from, edit.to);
    case 'testSeen':
      return {
        ...analysis,
        runs: runs.map((run) => (run.test?.file === edit.file ? { ...run, testNow: edit.version } : run)),
      };
    case 'sourceRead': {
      // Before the first reading there were no choices to come back to.
      const next = source?.text === undefined ? { ...analysis, choices: edit.choices } : step(analysis, edit.choices);
      return { ...next, source: { file: source!.file, text: edit.text } };
    }
    case 'fitted': {
      const { origin, result, gesture } = edit;
      const curve = result.crossValidation;
      const validation = curve ? { ...origin, curve } : analysis.validation;
      return { ...analysis, runs: addRun(runs, origin, result, gesture), validation };
    }
  }
}
