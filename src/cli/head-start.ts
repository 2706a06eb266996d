// A thread takes as long to start as the rest of the program takes to load. So for a large file they do both at once.
import { existsSync, statSync } from 'node:fs';
import { startAhead } from '../engine/table/shard-threads';

const words = process.argv.slice(2);
if (!words.some((word) => word.startsWith('--threads'))) {
  startAhead(Math.max(0, ...words.filter(existsSync).map((path) => statSync(path).size)));
}
