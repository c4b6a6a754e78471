import type { Device, DeviceDescription, JobContext, Kernel } from '../device.ts';
import { Pool } from '../pool.ts';
import { bytesOf } from '../bytes.ts';
import { Pace } from '../pace.ts';
import type { Workspace } from '../workspace.ts';
import { describeAdapter, requestBestDevice } from './adapter.ts';
import { PassTimer } from './pass-timer.ts';
import { Pipelines, type Shader } from './pipelines.ts';
import { Staging } from './staging.ts';

/** One dispatch of a shader that takes its workgroup's number from `gpu/slice.wgsl`. */
export interface Launch {
  shader: Shader;
  /** Bind group 0, in order of binding. */
  buffers: GPUBuffer[];
  groups: number;
  /** The most values that one workgroup reads: the measure of its duration. */
  readsPerGroup: number;
}

/** A WebGPU device. Jobs take turns on it, and a buffer is theirs only until they return. */
export class Gpu implements Device {
  readonly description: DeviceDescription;
  readonly lanes = 2;
  readonly maxArrayBytes: number;
  readonly #device: GPUDevice;
  readonly #maxBindingBytes: number;
  readonly #turn = new Pool([this]);
  readonly #buffers = new Map<string, GPUBuffer>();
  readonly #pipelines: Pipelines;
  readonly #staging: Staging;
  readonly #timer: PassTimer;
  readonly #pace: Pace;
  #loss?: GPUDeviceLostInfo;

  static async open(adapter: GPUAdapter): Promise<Gpu> {
    return new Gpu(await requestBestDevice(adapter), describeAdapter(adapter));
  }

  /** `maxBindingBytes` lowers the device's own limit. */
  constructor(device: GPUDevice, description: DeviceDescription, maxBindingBytes = 2 ** 30) {
    const { maxStorageBufferBindingSize, maxBufferSize } = device.limits;
    this.description = description;
    this.#maxBindingBytes = Math.min(maxStorageBufferBindingSize, maxBufferSize, maxBindingBytes);
    this.maxArrayBytes = Math.min(this.#maxBindingBytes, 2 ** 29);
    this.#device = device;
    this.#pipelines = new Pipelines(device);
    this.#staging = new Staging(device);
    this.#timer = new PassTimer(device);
    this.#pace = new Pace(description.kind === 'software');
    void device.lost.then((loss) => (this.#loss = loss));
  }

  run<Job, Result>(kernel: Kernel<Job, Result>, job: Job, context: JobContext): Promise<Result> {
    return this.#inTurn(() => kernel.onGpu(this, job, context), context);
  }

  work<T>(task: (space: Workspace) => Promise<T>, context: JobContext): Promise<T> {
    return this.#inTurn(async () => {
      const { GpuWorkspace } = await import('./gpu-workspace.ts');
      const machinery = {
        device: this.#device,
        pipelines: this.#pipelines,
        staging: this.#staging,
        timer: this.#timer,
        pace: new Pace(this.description.kind === 'software'),
        software: this.description.kind === 'software',
        maxArrayBytes: this.#maxBindingBytes,
      };
      const space = new GpuWorkspace(machinery, context);
      return task(space).finally(() => space.close());
    }, context);
  }

  close(): void {
    this.#device.destroy();
  }

  /** The buffer of this label, of at least this size. It holds whatever an earlier job left. */
  buffer(label: string, size: number): GPUBuffer {
    const kept = this.#buffers.get(label);
    if (kept && kept.size >= size) return kept;
    kept?.destroy();
    const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST;
    const buffer = this.#device.createBuffer({ label, size, usage });
    this.#buffers.set(label, buffer);
    return buffer;
  }

  /** `size` is for a shader that declares a fixed array longer than the data. */
  async upload(label: string, data: ArrayBufferView, size = data.byteLength): Promise<GPUBuffer> {
    const buffer = this.buffer(label, size);
    await this.#staging.upload(buffer, data.byteLength, (chunk, offset) =>
      new Uint8Array(chunk).set(bytesOf(data).subarray(offset, offset + chunk.byteLength)),
    );
    return buffer;
  }

  async download<Values extends ArrayBufferView>(buffer: GPUBuffer, into: Values): Promise<Values> {
    await this.#staging.download(buffer, { start: 0, length: into.byteLength }, (chunk, offset) =>
      bytesOf(into).set(new Uint8Array(chunk), offset),
    );
    return into;
  }

  /** Runs all the workgroups, in as many short submissions as it takes. */
  async dispatch(launch: Launch, { signal, stopwatch, progress }: JobContext): Promise<void> {
    const { shader, groups, readsPerGroup } = launch;
    const { pipeline } = await stopwatch.time('setup', () => this.#pipelines.get(shader));
    const slice = this.buffer('slice', 4);
    const bindGroups = [launch.buffers, [slice]].map((buffers, group) =>
      this.#device.createBindGroup({
        label: shader.file,
        layout: pipeline.getBindGroupLayout(group),
        entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })),
      }),
    );
    const limit = this.#device.limits.maxComputeWorkgroupsPerDimension;
    for (let done = 0; done < groups && !this.#loss;) {
      signal.throwIfAborted();
      const count = Math.min(groups - done, limit, this.#pace.groups(readsPerGroup));
      this.#device.queue.writeBuffer(slice, 0, Uint32Array.of(done));
      const seconds = await this.#timer.submit(shader.file, (pass) => {
        pass.setPipeline(pipeline);
        bindGroups.forEach((bindGroup, group) => pass.setBindGroup(group, bindGroup));
        pass.dispatchWorkgroups(count);
      });
      stopwatch.add('compute', seconds);
      this.#pace.record(count * readsPerGroup, seconds);
      done += count;
      progress(done / groups);
    }
  }

  #inTurn<T>(task: () => Promise<T>, { signal }: JobContext): Promise<T> {
    return this.#turn.lend(async () => {
      signal.throwIfAborted();
      // WebGPU reports errors out of band and carries on, so a result counts only if there were none.
      const filters = ['validation', 'internal', 'out-of-memory'] as const;
      for (const filter of filters) this.#device.pushErrorScope(filter);
      const [outcome] = await Promise.allSettled([task()]);
      const errors = await Promise.all(filters.map(() => this.#device.popErrorScope()));
      this.#throwFor(errors.find((error) => error !== null));
      if (outcome.status === 'rejected') throw outcome.reason;
      return outcome.value;
    });
  }

  #throwFor(error: GPUError | undefined): void {
    const { name } = this.description;
    const advice = 'Run it again, or choose the CPU device.';
    if (this.#loss) throw new Error(`The device ${name} was lost. ${advice}`);
    if (!error) return;
    for (const buffer of this.#buffers.values()) buffer.destroy();
    this.#buffers.clear();
    throw new Error(
      error instanceof GPUOutOfMemoryError
        ? `The device ${name} ran out of memory. ${advice}`
        : `The device ${name} reported an error: ${error.message.trim()}`,
    );
  }
}
