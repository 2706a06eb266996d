// The peers run warm, inside an interpreter that has done its imports. They are optional.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';

const GLMNET = `library(data.table); suppressMessages(library(glmnet)); setDTthreads(0)
work <- function() { d <- fread(commandArgs(TRUE)); cv.glmnet(as.matrix(d[, -"y"]), d$y, nfolds = 10, nlambda = 100) }
cat(min(replicate(2, system.time(work())[[3]])))`;

export class Peers {
  private readonly hasR = spawnSync('Rscript', ['-e', 'library(glmnet); library(data.table)']).status === 0;
  private readonly python =
    spawnSync('python', ['-c', 'import polars, sklearn']).status === 0
      ? spawn('python', ['bench/peers.py'], { stdio: ['pipe', 'pipe', 'inherit'] })
      : undefined;
  private readonly answers = this.python && createInterface(this.python.stdout)[Symbol.asyncIterator]();

  /** NaN for a peer that is not installed. */
  async seconds(peer: string, path: string): Promise<number> {
    if (peer === 'cv.glmnet')
      return this.hasR ? Number(execFileSync('Rscript', ['-e', GLMNET.replaceAll('\n', ';'), path])) : NaN;
    this.python?.stdin.write(`${JSON.stringify({ peer, path })}\n`);
    return Number((await this.answers?.next())?.value);
  }

  close(): void {
    this.python?.stdin.end();
  }
}
