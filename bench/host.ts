// Runs inside the extension host, and watches its thread.
import { writeFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

export async function run(): Promise<void> {
  await sleep(5000);
  const started = performance.now();
  await vscode.extensions.getExtension('fit-regression.fit-regression')!.activate();
  const lines = [`| activation, the editor's own part included | ${(performance.now() - started).toFixed(0)} ms |`];
  for (const [title, path] of Object.entries(JSON.parse(process.env.BENCH_FILES!) as Record<string, string>)) {
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    await sleep(20);
    await vscode.commands.executeCommand('fitRegression.fit', vscode.Uri.file(path));
    await sleep(1500);
    delay.disable();
    lines.push(`| longest stall of the host, ${title} | ${(delay.max / 1e6).toFixed(0)} ms |`);
  }
  writeFileSync(process.env.TESTS_DONE!, lines.join('\n'));
}
