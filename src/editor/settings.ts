import * as vscode from 'vscode';
import { checkOptions } from '../report/check-options';
import { withChanges, type Chosen } from '../report/choices';
import { SETTING_NAMES, type Options, type SettingName } from '../report/options';

const SECTION = 'fitRegression';
/** The settings editor has no field for a number or a word, so the word is a setting of its own. */
const CROSS_VALIDATE = 'crossValidate';

/** Those of the file's folder, unchecked. */
export function settingsFor(uri: vscode.Uri | undefined): Chosen {
  const configuration = vscode.workspace.getConfiguration(SECTION, uri);
  const settings = withChanges({}, Object.fromEntries(SETTING_NAMES.map((name) => [name, configuration.get(name)])));
  return configuration.get(CROSS_VALIDATE) === true ? { ...settings, lambda: 'cv' } : settings;
}

export function checkWithSettings(settings: Chosen, chosen: Chosen = {}): Options {
  return checkOptions(
    { ...settings, ...chosen },
    (name) => (name in chosen ? name : `The setting ${SECTION}.${name}`),
    (name) => (name in chosen ? [] : [{ label: 'Open settings', setting: `${SECTION}.${name}` }]),
  );
}

/** Writes each choice that is also a setting where it will take effect, and returns their names. */
export async function saveAsDefaults(uri: vscode.Uri, chosen: Chosen): Promise<SettingName[]> {
  const configuration = vscode.workspace.getConfiguration(SECTION, uri);
  const { Global, Workspace, WorkspaceFolder } = vscode.ConfigurationTarget;
  const write = (name: string, value: unknown): Thenable<void> => {
    const { workspaceFolderValue, workspaceValue } = configuration.inspect(name) ?? {};
    const target =
      workspaceFolderValue !== undefined ? WorkspaceFolder : workspaceValue !== undefined ? Workspace : Global;
    return configuration.update(name, value, target);
  };
  const names = SETTING_NAMES.filter((name) => name in chosen);
  for (const name of names) if (chosen[name] !== 'cv') await write(name, chosen[name]);
  const crossValidates = chosen.lambda === 'cv';
  if ('lambda' in chosen && configuration.get(CROSS_VALIDATE) !== crossValidates)
    await write(CROSS_VALIDATE, crossValidates);
  return names;
}

export function openSettings(setting: string): Thenable<unknown> {
  return vscode.commands.executeCommand('workbench.action.openSettings', setting);
}
