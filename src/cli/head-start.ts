// A thread takes as long to start as the rest of the program takes to load. So for a large file they do both at once.
import { existsSync, statSync } from 'node:fs';
import { kernelModule } from '../engine/workers/heap';
import { startAhead, threadsFor } from '../engine/workers/shard-threads';

/** Node 20 keeps relaxed SIMD behind a flag. On x64 its fused multiply-add gives the same bits as that of Node 22. */
function unlockFusedKernels(): void {
  if (!process.version.startsWith('v20.') || process.arch !== 'x64') return;
  // Loading this module takes 3 ms, which a small file should not pay.
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--experimental-wasm-relaxed-simd');
  kernelModule();
  // The workers' compiled code is valid under the usual flags only.
  setFlagsFromString('--no-experimental-wasm-relaxed-simd');
}

const words = process.argv.slice(2);
const largest = Math.max(0, ...words.filter(existsSync).map((path) => statSync(path).size));
if (threadsFor(largest) > 1) {
  unlockFusedKernels();
  if (!words.some((word) => word.startsWith('--threads'))) startAhead(largest);
}
