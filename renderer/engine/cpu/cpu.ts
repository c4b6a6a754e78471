import { wrap, type Endpoint, type Remote } from 'comlink';
import type { Device, DeviceDescription, JobContext, Kernel } from '../device.ts';
import { Pool } from '../pool.ts';
import type { Workspace } from '../workspace.ts';
import type { Shift } from './shift.ts';
import type { threadCalls } from './thread-calls.ts';

/** A worker that exposes `threadCalls`. */
export interface Thread {
  endpoint: Endpoint;
  stop(): void;
}

export type StartThread = (onFailure: (error: Error) => void) => Thread;

type Task<T> = (worker: Remote<typeof threadCalls>) => Promise<T>;

interface Seat {
  running?: { thread: Thread; worker: Remote<typeof threadCalls> };
  fail?: (reason: unknown) => void;
}

/** Runs the twins on worker threads, which start as they are needed. It needs no graphics driver. */
export class Cpu implements Device {
  readonly description: DeviceDescription;
  readonly lanes: number;
  readonly maxArrayBytes = 2 ** 29;
  readonly #seats: Seat[];
  readonly #pool: Pool<Seat>;
  readonly #startThread: StartThread;

  constructor(threads: number, startThread: StartThread) {
    this.description = { kind: 'cpu', name: `CPU, ${threads} thread${threads > 1 ? 's' : ''}` };
    this.lanes = 2 * threads;
    this.#seats = Array.from({ length: threads }, () => ({}));
    this.#pool = new Pool(this.#seats);
    this.#startThread = startThread;
  }

  run<Job, Result>(kernel: Kernel<Job, Result>, job: Job, context: JobContext): Promise<Result> {
    return this.#onThread(context, (worker) => worker.runTwin(kernel.twin, job)) as Promise<Result>;
  }

  async work<T>(task: (space: Workspace) => Promise<T>, context: JobContext): Promise<T> {
    const { CpuWorkspace } = await import('./cpu-workspace.ts');
    const crew = {
      size: this.#seats.length,
      join: (shift: Shift) => this.#onThread(context, (worker) => worker.workShift(shift)),
    };
    return task(new CpuWorkspace(context, crew));
  }

  close(): void {
    for (const seat of this.#seats) vacate(seat, new Error('The CPU device was closed.'));
  }

  #onThread<T>({ signal, stopwatch }: JobContext, task: Task<T>): Promise<T> {
    return this.#pool.lend(async (seat) => {
      signal.throwIfAborted();
      const cancel = () => vacate(seat, signal.reason);
      signal.addEventListener('abort', cancel);
      try {
        return await stopwatch.time('compute', () => this.#call(seat, task));
      } finally {
        signal.removeEventListener('abort', cancel);
      }
    });
  }

  #call<T>(seat: Seat, task: Task<T>): Promise<T> {
    if (!seat.running) {
      const thread = this.#startThread((error) => vacate(seat, error));
      seat.running = { thread, worker: wrap(thread.endpoint) };
    }
    const { worker } = seat.running;
    return new Promise((resolve, reject) => {
      seat.fail = reject;
      task(worker).then(resolve, reject);
    });
  }
}

/** A busy thread cannot hear a message, so cancelling means stopping it. */
function vacate(seat: Seat, reason: unknown): void {
  seat.running?.thread.stop();
  seat.running = undefined;
  seat.fail?.(reason);
}
