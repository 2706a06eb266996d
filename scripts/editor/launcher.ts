#!/usr/bin/env node
// Stands in for the VS Code executable in @vscode/test-electron: it takes the same arguments, and runs the tests in
// code-server's extension host.
import { format, parseArgs } from 'node:util';
import { Editor } from './driver';

const PATIENCE_MS = 600_000;
const NOISE =
  /^(Resolv(ing|ed) connection token|Creating a socket|\[reconnection-grace-time]|\[Service Worker]|Ignoring fetching additional|Updating additional builtin|ChatSessionStore:)/;

async function launch(): Promise<number> {
  const { values, positionals } = parseArgs({ strict: false, allowPositionals: true });
  const editor = await Editor.start({});
  try {
    return await new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error('The extension host gave no result in time')), PATIENCE_MS).unref();
      editor.page.on('crash', () => reject(new Error('The browser crashed')));
      const print = (_level: string, parts: unknown[]): void => {
        if (!NOISE.test(format(...parts))) console.log(format(...parts));
      };
      const paths = {
        extensionDevelopmentPath: String(values.extensionDevelopmentPath),
        extensionTestsPath: String(values.extensionTestsPath),
      };
      // In a test run, the workbench calls these two if they exist.
      Promise.all([
        editor.page.exposeFunction('codeAutomationLog', print),
        editor.page.exposeFunction('codeAutomationExit', resolve),
      ])
        .then(() => editor.open(positionals[0], paths))
        .catch(reject);
    });
  } finally {
    await editor.stop();
  }
}

void launch().then((code) => process.exit(code));
