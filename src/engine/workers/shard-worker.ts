import { workerData } from 'node:worker_threads';
import { kernelModule } from './heap';
import { Shard } from './shard';
import { serveThread, type ThreadData } from './thread';

kernelModule((workerData as ThreadData).kernels);
serveThread(new Shard());
