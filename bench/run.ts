// npm run bench [-- SECTION…]. It prints rows for the tables of docs/performance.md.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { commandLineSections } from './command-line';
import { editorSection } from './editor';
import { Peers } from './peers';

async function run(wanted: string[]): Promise<void> {
  // Making the data takes longer than fitting it. BENCH_DATA names a folder in which to keep it.
  const folder = process.env.BENCH_DATA ?? mkdtempSync(join(tmpdir(), 'fit-bench-'));
  mkdirSync(folder, { recursive: true });
  const peers = new Peers();
  const sections: Record<string, () => Promise<void>> = {
    ...commandLineSections(folder, peers),
    editor: () => editorSection(folder),
  };
  console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  try {
    for (const name of wanted.length ? wanted : Object.keys(sections)) {
      if (!(name in sections))
        throw new Error(`There is no section "${name}". There are: ${Object.keys(sections).join(', ')}.`);
      console.log(`\n${name}`);
      await sections[name]();
    }
  } finally {
    peers.close();
    if (!process.env.BENCH_DATA) rmSync(folder, { recursive: true });
  }
}

void run(process.argv.slice(2));
