import { workerData } from 'node:worker_threads';
import { kernelModule } from '../kernels/heap';
import { serveThread, type ThreadData } from '../platform/thread';
import { Shard, type ShardApi } from '../table/shard';
import { SHARD_JOBS } from './shard-jobs';

kernelModule((workerData as ThreadData).kernelModule);
const shard = new Shard();
const jobs = new Map(SHARD_JOBS.map((job) => [job.name, job]));
serveThread({ run: (name, args) => shard.run(jobs.get(name)!, args as never) } satisfies ShardApi);
