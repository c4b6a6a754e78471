import type { JobContext } from '../device.ts';
import { Pace } from '../pace.ts';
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
import { bindingsOf, uniformBytes } from './bindings.ts';
import { BYTES, decode, encode } from './encoding.ts';
import type { PassTimer } from './pass-timer.ts';
import type { Pipelines } from './pipelines.ts';
import { CHUNK_BYTES, type Staging } from './staging.ts';

/** What a `Gpu` lends to a workspace. */
export interface Machinery {
  device: GPUDevice;
  pipelines: Pipelines;
  staging: Staging;
  timer: PassTimer;
  software: boolean;
  maxArrayBytes: number;
}

/** Mirrors gpu/grid.wgsl. */
const GRID_WIDTH = 32768;
/** Arrays are padded, so that a shader may read them four values at a time. */
const ALIGNMENT = 64;

export class GpuWorkspace implements Workspace {
  readonly software: boolean;
  readonly #machinery: Machinery;
  readonly #context: JobContext;
  readonly #buffers = new Map<object, GPUBuffer>();
  readonly #scratchArrays = new Map<string, DeviceArray>();
  readonly #stretch = new ArrayBuffer(2 * CHUNK_BYTES);

  constructor(machinery: Machinery, context: JobContext) {
    this.software = machinery.software;
    this.#machinery = machinery;
    this.#context = context;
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
      const { STORAGE, UNIFORM, COPY_SRC } = GPUBufferUsage;
      this.#buffer(page, { label, size, usage: STORAGE | UNIFORM | COPY_SRC });
    }
    return array;
  }

  clear({ pages }: DeviceArray): void {
    const { device } = this.#machinery;
    const encoder = device.createCommandEncoder({ label: 'clear' });
    for (const page of pages) encoder.clearBuffer(this.#bufferOf(page));
    device.queue.submit([encoder.finish()]);
  }

  write({ type, pages }: DeviceArray, source: ArrayLike<number> | Fill): Promise<void> {
    const fill = fillOf(source);
    const size = BYTES[type];
    const Stretch = type === 'index' ? Uint32Array : Float64Array;
    return this.#context.stopwatch.time('upload', async () => {
      for (const page of pages) {
        this.#context.signal.throwIfAborted();
        await this.#machinery.staging.upload(
          this.#bufferOf(page),
          page.length * size,
          (chunk, offset) => {
            const values = new Stretch(this.#stretch, 0, chunk.byteLength / size);
            fill(values, page.start + offset / size);
            encode(type, values, chunk);
          },
        );
      }
    });
  }

  read(array: DeviceArray, span?: Span): Promise<Float64Array> {
    return this.#context.stopwatch.time('download', () => this.#download(array, span));
  }

  async prepare(calls: Call[]): Promise<Routine> {
    const { timer, software } = this.#machinery;
    const { signal, stopwatch } = this.#context;
    const dispatches = calls.flatMap(({ step, args }) => step.dispatches(args, this.#scratch));
    const recorders = await stopwatch.time('setup', () =>
      Promise.all(dispatches.map((dispatch) => this.#recorderFor(dispatch))),
    );
    const reads = calls.reduce((sum, { step, args }) => sum + step.reads(args), 0);
    const pace = new Pace(software);
    return async (most, watched) => {
      signal.throwIfAborted();
      const times = Math.min(most, pace.groups(reads));
      // Both wait for the same submission, so together they cost one round trip.
      const [seconds, values] = await Promise.all([
        timer.submit('routine', (pass) => {
          for (let time = 0; time < times; time++) for (const record of recorders) record(pass);
        }),
        watched ? this.#download(watched) : new Float64Array(),
      ]);
      stopwatch.add('compute', seconds);
      pace.record(times * reads, seconds);
      return { times, values };
    };
  }

  close(): void {
    for (const buffer of this.#buffers.values()) buffer.destroy();
  }

  readonly #scratch: Scratch = (label, type, length) => {
    const key = [label, type, length].join();
    const array = this.#scratchArrays.get(key) ?? this.array(label, type, length);
    this.#scratchArrays.set(key, array);
    return array;
  };

  async #download(
    { type, length, pages }: DeviceArray,
    span: Span = { start: 0, length },
  ): Promise<Float64Array> {
    const values = new Float64Array(span.length);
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

  async #recorderFor({ shader, groups, bound }: Dispatch) {
    const { device, pipelines } = this.#machinery;
    const compiled = await pipelines.get(shader);
    const valueOf = (name: string) => {
      const value = ({ opaqueZero: 0, ...bound } as Record<string, object | number | undefined>)[
        name
      ];
      if (value === undefined) throw new Error(`Nothing is bound to ${name} in ${shader.file}.`);
      return value instanceof DeviceArray ? value.pages[0] : value;
    };
    const entries = bindingsOf(compiled).map(({ name, binding, uniforms }) => {
      if (!uniforms || (name in bound && typeof valueOf(name) === 'object'))
        return { binding, resource: { buffer: this.#bufferOf(valueOf(name) as Span) } };
      const bytes = uniformBytes(uniforms, (member) => valueOf(member) as number);
      const usage = GPUBufferUsage.UNIFORM;
      const buffer = this.#buffer(bytes, { label: name, size: bytes.byteLength, usage });
      device.queue.writeBuffer(buffer, 0, bytes);
      return { binding, resource: { buffer } };
    });
    const { pipeline } = compiled;
    const layout = pipeline.getBindGroupLayout(0);
    const bindGroup = device.createBindGroup({ label: shader.file, layout, entries });
    return (pass: GPUComputePassEncoder) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroup);
      pass.dispatchWorkgroups(Math.min(groups, GRID_WIDTH), Math.ceil(groups / GRID_WIDTH));
    };
  }

  #buffer(key: object, { usage, ...descriptor }: GPUBufferDescriptor): GPUBuffer {
    const { device } = this.#machinery;
    const buffer = device.createBuffer({ ...descriptor, usage: usage | GPUBufferUsage.COPY_DST });
    this.#buffers.set(key, buffer);
    return buffer;
  }

  #bufferOf(page: Span): GPUBuffer {
    const buffer = this.#buffers.get(page);
    if (!buffer) throw new Error('The array belongs to another workspace.');
    return buffer;
  }
}
