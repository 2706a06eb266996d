import * as vscode from 'vscode';
import { printable } from '../report/format';
import type { Notice, Problem } from '../report/problem';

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
