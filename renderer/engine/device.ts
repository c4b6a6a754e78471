import type { Gpu } from './gpu/gpu.ts';
import type { Stopwatch } from './stopwatch.ts';
import type { Workspace } from './workspace.ts';

export const deviceChoices = ['auto', 'gpu', 'cpu'] as const;
export type DeviceChoice = (typeof deviceChoices)[number];

export interface DeviceDescription {
  /** `software` is a WebGPU adapter that runs on the processor. */
  kind: 'gpu' | 'software' | 'cpu';
  name: string;
}

export interface JobContext {
  signal: AbortSignal;
  stopwatch: Stopwatch;
  /** Takes the share of the job that is done, from 0 to 1. */
  progress: (fraction: number) => void;
}

/** A computation that exists twice: in WGSL, and as the plain f64 twin that defines it. */
export interface Kernel<Job, Result> {
  /** The twin is the function `twin` of the engine's file `<twin>.twin.ts`. */
  twin: string;
  onGpu(gpu: Gpu, job: Job, context: JobContext): Promise<Result>;
}

/** Runs kernels. It owns all its buffers: the caller keeps the job, and owns the result. */
export interface Device {
  readonly description: DeviceDescription;
  /** How many jobs in flight keep it busy while the host deals with a result. */
  readonly lanes: number;
  /** The size of the largest array that a job may hold. */
  readonly maxArrayBytes: number;
  run<Job, Result>(kernel: Kernel<Job, Result>, job: Job, context: JobContext): Promise<Result>;
  /** For an algorithm of many steps, whose arrays stay on the device until `task` ends. */
  work<T>(task: (space: Workspace) => Promise<T>, context: JobContext): Promise<T>;
  close(): void;
}

/** What the runtime has to compute with. */
export interface Platform {
  /** The best WebGPU adapter. A software one need only be looked for when `software` is set. */
  adapter(software: boolean): Promise<GPUAdapter | null>;
  cpu(): Device;
  /** How to get an adapter where there is none. */
  adapterAdvice: string;
}
