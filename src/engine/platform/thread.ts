import { parentPort, Worker, workerData } from 'node:worker_threads';
import { errorOf, FitError, problemOf } from '../../report/problem';
import { connect, type Remote } from '../../report/rpc';
import { cancelled, obeyCancelFlag } from './cancel';

export interface Thread<Api extends object> {
  worker: Worker;
  remote: Remote<Api>;
  /** Calls that still wait end as cancelled. */
  stop(): Promise<unknown>;
}

export interface ThreadData {
  cancel: Int32Array;
  kernelModule?: WebAssembly.Module;
}

/** Starts a worker. If it dies, every call to it fails instead of waiting for ever. */
export function startThread<Api extends object>(path: string, data: ThreadData, local: object = {}): Thread<Api> {
  // The editor's own flags, such as those of its debugger, are not meant for a worker.
  const worker = new Worker(path, { workerData: data, execArgv: [] });
  const remote = connect<Api>(
    { post: (message) => worker.postMessage(message), listen: (receive) => worker.on('message', receive) },
    local,
  );
  worker.on('error', (error) => remote.$close(errorOf(problemOf(error))));
  worker.on('exit', () => remote.$close(new FitError('A worker thread ended unexpectedly. Fit again to start anew.')));
  return {
    worker,
    remote,
    stop() {
      remote.$close(cancelled());
      return worker.terminate();
    },
  };
}

/** The other end: answers calls with the methods of `local`. */
export function serveThread<Api extends object>(local: object): Remote<Api> {
  const port = parentPort!;
  obeyCancelFlag((workerData as ThreadData).cancel);
  return connect<Api>({ post: (message) => port.postMessage(message), listen: (on) => port.on('message', on) }, local);
}
