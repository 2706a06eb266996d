// Where analyses last between panels and across reloads: the workspace's state, and nowhere else.
import { extname } from 'node:path';
import * as vscode from 'vscode';
import { apply, newAnalysis, type Analysis, type Event, type Files } from '../report/analysis';
import { FIRST_VIEW } from '../report/view';
import { statOf } from './files';
import { versionOfSaved } from './versions';

const PREFIX = 'analysis:';

interface Entry {
  analysis: Analysis;
  /** Of the data when it was last fitted. A file keeps it when it is renamed. */
  version?: string;
}

/** A pair may have been swapped. */
const isOf = ({ source, choices: { files } }: Analysis, { data, target }: Files): boolean =>
  !source && ((files.data === data && files.target === target) || (files.data === target && files.target === data));

export class Memory {
  /** The editor opens a renamed analysis file before it says that it has renamed it. */
  renaming: Event[] = [];

  constructor(private readonly state: vscode.Memento) {}

  /** Its data may have been renamed while its panel was not yet back. */
  async byId(id: string): Promise<Analysis | undefined> {
    const { analysis, version } = this.state.get<Entry>(PREFIX + id) ?? {};
    if (!analysis || !version) return analysis;
    const from = analysis.choices.files.data;
    const to = await newNameOf(vscode.Uri.parse(from), version);
    return to ? apply(analysis, { type: 'renamed', from, to: String(to) }) : analysis;
  }

  applyToAll(event: Event): void {
    for (const { analysis } of this.entries) this.keep(apply(analysis, event));
  }

  /** The analysis of these files, also if the data had another name then. Otherwise a new one. */
  async ofFiles(files: Files): Promise<Analysis> {
    // The next untitled document has the last one's name, and other columns.
    const entries = files.data.startsWith('untitled:') ? [] : this.entries;
    const known = entries.find(({ analysis }) => isOf(analysis, files))?.analysis;
    return known ?? (await renamedAmong(entries, files)) ?? newAnalysis(crypto.randomUUID(), files);
  }

  ofSource(file: string): Analysis {
    const all = this.entries.map(({ analysis }) => analysis);
    const renamed = all.map((analysis) => this.renaming.reduce(apply, analysis));
    const known = [...all, ...renamed].find(({ source }) => source?.file === file);
    return known ?? { ...newAnalysis(crypto.randomUUID(), { data: file }), source: { file } };
  }

  keep(analysis: Analysis, version?: string): void {
    const key = PREFIX + analysis.id;
    void this.state.update(key, { analysis, version: version ?? this.state.get<Entry>(key)?.version });
  }

  /** Once its panel is closed, only the choices last. They take the place of any older ones for the same files. */
  close(analysis: Analysis): void {
    const { choices, source } = analysis;
    for (const entry of source ? [] : this.entries) {
      if (entry.analysis.id !== analysis.id && isOf(entry.analysis, choices.files)) this.forget(entry.analysis);
    }
    const isBlank =
      !source && !choices.files.test && !choices.files.target && Object.keys(choices.models[0].options).length === 0;
    if (isBlank || choices.files.data.startsWith('untitled:')) this.forget(analysis);
    else this.keep({ ...analysis, past: [], future: [], runs: [], validation: undefined, view: FIRST_VIEW });
  }

  private forget({ id }: Analysis): void {
    void this.state.update(PREFIX + id, undefined);
  }

  private get entries(): Entry[] {
    const keys = this.state.keys().filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => this.state.get<Entry>(key) ?? []);
  }
}

/** No event tells of a file that was renamed by another program, or before the extension started. */
async function renamedAmong(entries: Entry[], files: Files): Promise<Analysis | undefined> {
  const present = entries.length ? await versionOfSaved(vscode.Uri.parse(files.data)) : undefined;
  for (const { analysis, version } of entries) {
    const from = analysis.choices.files.data;
    const isSameFile = present && version === present && isOf(analysis, { ...files, data: from });
    if (isSameFile && !(await statOf(vscode.Uri.parse(from))))
      return apply(analysis, { type: 'renamed', from, to: files.data });
  }
  return undefined;
}

/** For a file that is gone: the one in its folder that has its version. */
async function newNameOf(uri: vscode.Uri, version: string): Promise<vscode.Uri | undefined> {
  if (await statOf(uri)) return undefined;
  const folder = vscode.Uri.joinPath(uri, '..');
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  for (const [name] of entries.filter(([each]) => extname(each) === extname(uri.path))) {
    const other = vscode.Uri.joinPath(folder, name);
    if ((await versionOfSaved(other)) === version) return other;
  }
  return undefined;
}
