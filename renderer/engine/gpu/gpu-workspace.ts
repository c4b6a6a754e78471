import type { JobContext } from '../device.ts';
import type { Pace } from '../pace.ts';
import { common, type Span } from '../spans.ts';
import {
  DeviceArray,
  fillOf,
  type ArrayType,
  type Call,
  type Dispatch,
  type Fill,
  type Routine,
  type Scratch,
  type Workspace,
} from '../workspace.ts';
import { BYTES, decode, encode } from './encoding.ts';
import type { PassTimer } from './pass-timer.ts';
import type { Pipelines, Shader } from './pipelines.ts';
import { Recorder, type Recording } from './recorder.ts';
import { CHUNK_BYTES, type Staging } from './staging.ts';

/** What a `Gpu` lends to a workspace. */
export interface Machinery {
  device: GPUDevice;
  pipelines: Pipelines;
  staging: Staging;
  timer: PassTimer;
  pace: Pace;
  software: boolean;
  maxArrayBytes: number;
}

/** Arrays are padded, so that a shader may read them four values at a time. */
const ALIGNMENT = 64;
/** The time of less work than this says nothing of the device's speed. */
const TELLING_READS = 2 ** 24;

export class GpuWorkspace implements Workspace {
  readonly software: boolean;
  readonly splits = true;
  readonly #machinery: Machinery;
  readonly #context: JobContext;
  readonly #buffers = new Map<object, GPUBuffer>();
  readonly #scratchArrays = new Map<string, DeviceArray>();
  readonly #stretch = new ArrayBuffer(2 * CHUNK_BYTES);
  readonly #recorder: Recorder;
  /** What `run` has begun. */
  #begun: Promise<unknown> = Promise.resolve();
  #bytes = 0;
  peakBytes = 0;

  constructor(machinery: Machinery, context: JobContext) {
    this.software = machinery.software;
    this.#machinery = machinery;
    this.#context = context;
    this.#recorder = new Recorder(machinery.device, machinery.pipelines, this.#buffers);
  }

  capacity(type: ArrayType): number {
    return Math.floor(this.#machinery.maxArrayBytes / ALIGNMENT) * (ALIGNMENT / BYTES[type]);
  }

  array(label: string, type: ArrayType, length: number, pages?: Span[]): DeviceArray {
    const array = new DeviceArray(type, length, pages);
    for (const page of array.pages) {
      if (page.length > this.capacity(type)) {
        throw new Error(
          `The ${label} cannot fit in one of this GPU's arrays, which hold ` +
            `${this.#machinery.maxArrayBytes / 2 ** 20} MiB. Choose the CPU device.`,
        );
      }
      const size = ALIGNMENT * Math.max(1, Math.ceil((page.length * BYTES[type]) / ALIGNMENT));
      const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
      const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST;
      this.#buffers.set(page, this.#machinery.device.createBuffer({ label, size, usage }));
      this.peakBytes = Math.max(this.peakBytes, (this.#bytes += size));
    }
    return array;
  }

  clear(...arrays: DeviceArray[]): void {
    const { device } = this.#machinery;
    const encoder = device.createCommandEncoder({ label: 'clear' });
    for (const page of arrays.flatMap(({ pages }) => pages))
      encoder.clearBuffer(this.#bufferOf(page));
    device.queue.submit([encoder.finish()]);
  }

  /** Copies an array of one page within the device: to another, or to a buffer that is drawn from. */
  copy({ type, length, pages }: DeviceArray, target: DeviceArray | GPUBuffer): void {
    const { device } = this.#machinery;
    const into = target instanceof DeviceArray ? this.#bufferOf(target.pages[0]) : target;
    const encoder = device.createCommandEncoder({ label: 'copy' });
    encoder.copyBufferToBuffer(this.#bufferOf(pages[0]), 0, into, 0, length * BYTES[type]);
    device.queue.submit([encoder.finish()]);
  }

  write(
    { type, pages }: DeviceArray,
    source: ArrayLike<number> | Fill,
    count = Infinity,
  ): Promise<void> {
    const fill = fillOf(source);
    const size = BYTES[type];
    const Stretch = type === 'index' ? Uint32Array : Float64Array;
    return this.#context.stopwatch.time('upload', async () => {
      for (const page of pages) {
        this.#context.signal.throwIfAborted();
        await this.#machinery.staging.upload(
          this.#bufferOf(page),
          common(page, { start: 0, length: count }).length * size,
          (chunk, offset) => {
            const [start, length] = [page.start + offset / size, chunk.byteLength / size];
            if (source instanceof Float32Array && start + length <= source.length)
              return encode(type, source.subarray(start, start + length), chunk);
            const values = new Stretch(this.#stretch, 0, length);
            fill(values, start);
            encode(type, values, chunk);
          },
        );
      }
    });
  }

  read(array: DeviceArray, span?: Span): Promise<Float64Array> {
    return this.#afterRuns(this.#download(array, Float64Array, span));
  }

  readIndices(array: DeviceArray): Promise<Uint32Array> {
    return this.#afterRuns(this.#download(array, Uint32Array));
  }

  release(...arrays: (DeviceArray | undefined)[]): void {
    for (const page of arrays.flatMap((array) => array?.pages ?? [])) {
      this.#bytes -= this.#bufferOf(page).size;
      this.#bufferOf(page).destroy();
      this.#buffers.delete(page);
    }
  }

  foresee(shaders: Shader[]): Promise<void> {
    return this.#context.stopwatch.time('setup', async () => {
      // The call that needs a shader reports its failure.
      void Promise.allSettled(shaders.map((shader) => this.#machinery.pipelines.get(shader)));
      // Linking takes turns with this thread's other work, and only then does the driver start.
      await new Promise((resolve) => setTimeout(resolve));
    });
  }

  async run(...calls: Call[]): Promise<void> {
    const { signal, stopwatch } = this.#context;
    const { timer, pace } = this.#machinery;
    const planned = calls.flatMap(({ step, args }) =>
      step
        .dispatches(args, this.#scratch)
        .map((dispatch, _, all) => ({ dispatch, reads: step.reads(args) / all.length })),
    );
    const recordings = await this.#record(planned.map(({ dispatch }) => dispatch));
    signal.throwIfAborted();
    for (let end = 0; end < planned.length;) {
      const first = end;
      let { reads } = planned[end++];
      while (end < planned.length && pace.groups(reads + planned[end].reads) > 1)
        reads += planned[end++].reads;
      const timed = timer
        .submit('calls', (pass) => {
          for (const record of recordings.slice(first, end)) record(pass);
        })
        .then((seconds) => {
          stopwatch.add('compute', seconds);
          if (reads > TELLING_READS) pace.record(reads, seconds);
        });
      // A lost device shows in the next read.
      this.#begun = Promise.allSettled([this.#begun, timed]);
    }
  }

  async prepare(calls: Call[]): Promise<Routine> {
    const { timer } = this.#machinery;
    const { signal, stopwatch } = this.#context;
    const recorders = await this.#record(
      calls.flatMap(({ step, args }) => step.dispatches(args, this.#scratch)),
    );
    const reads = calls.reduce((sum, { step, args }) => sum + step.reads(args), 0);
    const pace = this.#machinery.pace.copy();
    return async (most, watched) => {
      signal.throwIfAborted();
      const times = Math.min(most, pace.groups(reads));
      // Both wait for the same submission, so together they cost one round trip.
      const [seconds, values] = await Promise.all([
        timer.submit('routine', (pass) => {
          for (let time = 0; time < times; time++) for (const record of recorders) record(pass);
        }),
        watched ? this.#download(watched, Float64Array) : new Float64Array(),
      ]);
      stopwatch.add('compute', seconds);
      pace.record(times * reads, seconds);
      return { times, values };
    };
  }

  async close(): Promise<void> {
    await this.#begun;
    this.#recorder.close();
    for (const buffer of this.#buffers.values()) buffer.destroy();
  }

  readonly #scratch: Scratch = (label, type, length) => {
    const key = [label, type, length].join();
    const array = this.#scratchArrays.get(key) ?? this.array(label, type, length);
    this.#scratchArrays.set(key, array);
    return array;
  };

  #record(dispatches: Dispatch[]): Promise<Recording[]> {
    return this.#context.stopwatch.time('setup', () => this.#recorder.record(dispatches));
  }

  /** Waiting for kernels is not download time. */
  async #afterRuns<T>(download: Promise<T>): Promise<T> {
    const [values] = await Promise.all([
      download,
      this.#begun.then(() => this.#context.stopwatch.time('download', () => download)),
    ]);
    return values;
  }

  async #download<Values extends Float64Array | Uint32Array>(
    { type, length, pages }: DeviceArray,
    Values: new (length: number) => Values,
    span: Span = { start: 0, length },
  ): Promise<Values> {
    const values = new Values(span.length);
    const size = BYTES[type];
    for (const page of pages) {
      const wanted = common(page, span);
      const bytes = { start: (wanted.start - page.start) * size, length: wanted.length * size };
      await this.#machinery.staging.download(this.#bufferOf(page), bytes, (chunk, offset) => {
        const first = page.start + offset / size - span.start;
        decode(type, chunk, values.subarray(first, first + chunk.byteLength / size));
      });
    }
    return values;
  }

  #bufferOf(page: Span): GPUBuffer {
    const buffer = this.#buffers.get(page);
    if (!buffer) throw new Error('The array belongs to another workspace.');
    return buffer;
  }
}
