import { wrap, type Endpoint, type Remote } from 'comlink';
import type { Device, DeviceDescription, JobContext, Kernel } from '../device.ts';
import { Pool } from '../pool.ts';
import type { runTwin } from './twins.ts';

/** A worker that exposes `runTwin`. */
export interface Thread {
  endpoint: Endpoint;
  stop(): void;
}

export type StartThread = (onFailure: (error: Error) => void) => Thread;

interface Seat {
  running?: { thread: Thread; runTwin: Remote<typeof runTwin> };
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
    const { signal, stopwatch } = context;
    return this.#pool.lend(async (seat) => {
      signal.throwIfAborted();
      const cancel = () => vacate(seat, signal.reason);
      signal.addEventListener('abort', cancel);
      try {
        return (await stopwatch.time('compute', () =>
          this.#call(seat, kernel.twin, job),
        )) as Result;
      } finally {
        signal.removeEventListener('abort', cancel);
      }
    });
  }

  close(): void {
    for (const seat of this.#seats) vacate(seat, new Error('The CPU device was closed.'));
  }

  #call(seat: Seat, twin: string, job: unknown): Promise<unknown> {
    if (!seat.running) {
      const thread = this.#startThread((error) => vacate(seat, error));
      seat.running = { thread, runTwin: wrap(thread.endpoint) };
    }
    const { runTwin } = seat.running;
    return new Promise((resolve, reject) => {
      seat.fail = reject;
      runTwin(twin, job).then(resolve, reject);
    });
  }
}

/** A busy thread cannot hear a message, so cancelling means stopping it. */
function vacate(seat: Seat, reason: unknown): void {
  seat.running?.thread.stop();
  seat.running = undefined;
  seat.fail?.(reason);
}
