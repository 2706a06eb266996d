import * as vscode from 'vscode';
import { printable } from '../report/format';
import { problemOf, type Notice, type Problem } from '../report/problem';

/** The output channel. Users' text reaches it without control characters, so it cannot forge a line. */
export class Log implements vscode.Disposable {
  private readonly channel = vscode.window.createOutputChannel('Fit Regression', { log: true });

  info(line: string): void {
    this.channel.info(printable(line));
  }

  /** `text` is ours, with several lines, and already printable. */
  result(heading: string, text: string, notices: Notice[]): void {
    this.channel.info(`${printable(heading)}\n${text}`);
    for (const notice of notices) this.channel.warn(printable(notice.message));
  }

  problem(subject: string, { kind, message, stack }: Problem): void {
    if (kind === 'cancelled') this.info(`${subject}: cancelled`);
    else this.channel.error(printable(`${subject}: ${message}`));
    if (stack) this.channel.debug(stack);
  }

  show(): void {
    this.channel.show(true);
  }

  dispose(): void {
    this.channel.dispose();
  }
}

/** A notification turns [text](command:…) into a link. A zero-width space keeps users' text from being one. */
export function forNotification(text: string): string {
  return printable(text).replaceAll('](', ']\u200b(');
}

/** Runs `work`, and turns whatever goes wrong into a line in the log and a notification. */
export async function reported<T>(log: Log, subject: string, work: () => T | PromiseLike<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    const problem = problemOf(error);
    log.problem(subject, problem);
    if (problem.kind === 'cancelled') return undefined;
    // Without a button, a notification shows one line of its message, and the way out is cut off.
    void vscode.window
      .showErrorMessage(forNotification(problem.message), 'Show Log')
      .then((choice) => choice && log.show());
    return undefined;
  }
}
