import { join } from 'node:path';

/** A file that the build makes. The tests' bundles sit in a folder beside dist. */
export function assetPath(
  name: 'kernels.wasm' | 'kernels-fused.wasm' | 'shard-worker.js' | 'session-worker.js',
): string {
  return join(__dirname, '..', 'dist', name);
}
