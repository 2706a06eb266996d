// Runs inside the extension host.
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Mocha from 'mocha';

export async function run() {
  const mocha = new Mocha({
    timeout: 120_000,
    slow: 5000,
    failZero: true,
    forbidPending: true,
    grep: process.env.GREP,
  });
  for (const name of readdirSync(__dirname))
    if (name.startsWith(`${process.env.TEST_LAYER}.`) && name.endsWith('.test.js'))
      mocha.addFile(join(__dirname, name));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures) throw new Error('Tests in the editor failed');
  writeFileSync(process.env.TESTS_DONE!, '');
}
