import * as vscode from 'vscode';
import { checkOptions } from '../report/check-options';
import { SETTING_NAMES, type Changes, type Options, type SettingName } from '../report/options';

const SECTION = 'fitRegression';

/** The settings of the file's folder, under what was chosen for the file itself. */
export function optionsFor(uri: vscode.Uri | undefined, choices: Changes = {}): Options {
  const configuration = vscode.workspace.getConfiguration(SECTION, uri);
  const settings = Object.fromEntries(SETTING_NAMES.map((name) => [name, configuration.get(name)]));
  return checkOptions(
    { ...settings, ...choices },
    (name) => (name in choices ? name : `The setting ${SECTION}.${name}`),
    (name) => (name in choices ? [] : [{ label: 'Open settings', setting: `${SECTION}.${name}` }]),
  );
}

export function changedSettings(event: vscode.ConfigurationChangeEvent, uri: vscode.Uri): SettingName[] {
  return SETTING_NAMES.filter((name) => event.affectsConfiguration(`${SECTION}.${name}`, uri));
}

/** Writes each choice that is also a setting where it will take effect, and returns their names. */
export async function saveAsDefaults(uri: vscode.Uri, choices: Changes): Promise<SettingName[]> {
  const configuration = vscode.workspace.getConfiguration(SECTION, uri);
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const names = SETTING_NAMES.filter((name) => name in choices);
  for (const name of names) {
    const { workspaceFolderValue, workspaceValue } = configuration.inspect(name) ?? {};
    const target =
      workspaceFolderValue !== undefined ? WorkspaceFolder : workspaceValue !== undefined ? Workspace : Global;
    await configuration.update(name, choices[name], target);
  }
  return names;
}

export function openSettings(setting: string): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openSettings', setting);
}
