import { Session } from 'node:inspector/promises';
import type { Worker } from 'node:worker_threads';

/** Runs in the worker. It is a disk that takes so many bytes, and then never answers. */
const stallingDisk = (bytes: number) => `{
  const fs = process.getBuiltinModule('node:fs');
  const { writeSync } = fs;
  let room = ${bytes};
  fs.writeSync = (descriptor, buffer, offset, length, position) => {
    if (room === 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    const written = writeSync(descriptor, buffer, offset, Math.min(length, room), position);
    room -= written;
    return written;
  };
}`;

/** Keeps a write from ever finishing, however fast the machine is. The inspector is the only way into a worker. */
export async function stallAfterWriting(worker: Worker, bytes: number) {
  const inspector = new Session();
  inspector.connect();
  const attached = new Promise<string>((resolve) =>
    inspector.on('NodeWorker.attachedToWorker', ({ params }) => {
      if (params.workerInfo.title.startsWith(`[worker ${worker.threadId}]`)) resolve(params.sessionId);
    }),
  );
  const answered = new Promise((resolve) => inspector.once('NodeWorker.receivedMessageFromWorker', resolve));
  await inspector.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
  const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression: stallingDisk(bytes) } });
  await inspector.post('NodeWorker.sendMessageToWorker', { sessionId: await attached, message });
  await answered;
  inspector.disconnect();
}
