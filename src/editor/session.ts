import type * as vscode from 'vscode';
import type { Session } from '../engine/app/session';
import { SessionClient } from '../engine/app/session-client';
import type { Remote } from '../report/rpc';

/** Runs one job on a thread of its own, so that it waits behind no panel's fit. */
export async function inOwnSession<T>(
  work: (session: Remote<Session>) => Promise<T>,
  token?: vscode.CancellationToken,
): Promise<T> {
  const ignore = (): void => undefined;
  const client = new SessionClient({ stage: ignore, curve: ignore, step: ignore });
  const cancelling = token?.onCancellationRequested(() => client.cancel());
  try {
    return await client.run(work);
  } finally {
    cancelling?.dispose();
    await client.close();
  }
}
