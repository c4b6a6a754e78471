import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { Cpu, type StartThread } from '#engine/cpu/cpu.ts';
import type { Platform } from '#engine/device.ts';
import { dawnAdapter } from './dawn.ts';

const startThread: StartThread = (onFailure) => {
  const worker = new Worker(join(import.meta.dirname, 'cpu-thread.cjs')).on('error', onFailure);
  return { endpoint: nodeEndpoint(worker), stop: () => void worker.terminate() };
};

export const nodePlatform: Platform = {
  adapter: dawnAdapter,
  cpu: () => new Cpu(availableParallelism(), startThread),
  adapterAdvice:
    "Install your graphics card's driver, or Chromium for its software adapter, or use --device cpu.",
};
