// Asks how to read a file that a model is applied to, where the file leaves that open.
import * as vscode from 'vscode';
import { withChanges } from '../report/choices';
import { printable } from '../report/format';
import { READ_OPTION_NAMES, type ReadOptions } from '../report/options';
import { FitError, namingFile, problemOf, type Cure } from '../report/problem';
import { nameOf, pickTable } from './files';
import { openLine } from './lines';
import { forNotification, reported } from './log';
import type { ModelOwner } from './model-owner';

/** A cure that changes the fit is of no use to a model that is already fitted. */
function isAboutReading({ change, line, pick }: Cure): boolean {
  if (!change) return line !== undefined || pick !== undefined;
  return Object.keys(change).every((name) => READ_OPTION_NAMES.some((each) => each === name));
}

/** Returns the cure that the user picks. Looking at a line first keeps the question open. */
async function ask(
  panel: ModelOwner,
  uri: vscode.Uri,
  { message, cures }: { message: string; cures: Cure[] },
  chosen: ReadOptions,
  target?: vscode.Uri,
): Promise<Cure | undefined> {
  const buttons = cures.map((cure) => ({ ...cure, title: printable(cure.label) }));
  const text = forNotification(namingFile(message, nameOf(uri)));
  do {
    const picked = await vscode.window.showErrorMessage(text, ...buttons);
    if (!picked?.line) return picked;
    const place = {
      uri: (picked.file === 'target' && target) || uri,
      line: picked.line,
      chosenEncoding: chosen.encoding,
    };
    await reported(panel.log, nameOf(uri), () => openLine(place, panel.column));
  } while (cures.some((cure) => cure.change));
  return undefined;
}

/**
 * Runs `attempt` on the file. If that fails for want of a choice, it returns nothing, since a notification may never
 * be answered. An answer runs `attempt` again, with all the choices so far.
 */
export async function askingHowToRead<T>(
  panel: ModelOwner,
  uri: vscode.Uri,
  attempt: (chosen: ReadOptions, target?: vscode.Uri) => Promise<T>,
  chosen: ReadOptions = {},
  target?: vscode.Uri,
): Promise<T | undefined> {
  try {
    return await attempt(chosen, target);
  } catch (error) {
    const problem = problemOf(error);
    const cures = problem.cures.filter(isAboutReading);
    if (cures.length === 0) throw error;
    panel.log.problem(nameOf(uri), problem);
    void reported(panel.log, nameOf(uri), async () => {
      const cure = await ask(panel, uri, { message: problem.message, cures }, chosen, target);
      const picked = cure?.pick && (await pickTable(`The target of ${nameOf(uri)}`, uri));
      if (!cure?.change && !picked) return;
      if (panel.closed) throw new FitError('The panel with the model has been closed. Open it, and try again.');
      await askingHowToRead(panel, uri, attempt, withChanges(chosen, cure?.change ?? {}), picked ?? target);
    });
    return undefined;
  }
}
