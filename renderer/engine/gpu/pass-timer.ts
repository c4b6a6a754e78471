interface Stamps {
  querySet: GPUQuerySet;
  resolved: GPUBuffer;
  readable: GPUBuffer;
}

/** Submits a compute pass and times it: by the device's timestamps, or else by the host's clock. */
export class PassTimer {
  readonly #device: GPUDevice;
  /** Each pass in flight needs its own. */
  readonly #idle: Stamps[] = [];
  #lastEnd = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** Resolves to the pass's duration in seconds, once it has run. */
  async submit(label: string, record: (pass: GPUComputePassEncoder) => void): Promise<number> {
    const stamps = this.#idle.pop() ?? this.#newStamps();
    const encoder = this.#device.createCommandEncoder({ label });
    const timestampWrites = stamps && {
      querySet: stamps.querySet,
      beginningOfPassWriteIndex: 0,
      endOfPassWriteIndex: 1,
    };
    const pass = encoder.beginComputePass({ label, timestampWrites });
    record(pass);
    pass.end();

    if (!stamps) {
      const start = performance.now();
      this.#device.queue.submit([encoder.finish()]);
      await this.#device.queue.onSubmittedWorkDone();
      const since = Math.max(start, this.#lastEnd);
      return ((this.#lastEnd = performance.now()) - since) / 1000;
    }
    encoder.resolveQuerySet(stamps.querySet, 0, 2, stamps.resolved, 0);
    encoder.copyBufferToBuffer(stamps.resolved, 0, stamps.readable, 0, 16);
    this.#device.queue.submit([encoder.finish()]);
    await stamps.readable.mapAsync(GPUMapMode.READ);
    const [begin, end] = new BigInt64Array(stamps.readable.getMappedRange());
    stamps.readable.unmap();
    this.#idle.push(stamps);
    // The specification allows the counter to reset between the two.
    return Math.max(0, Number(end - begin) / 1e9);
  }

  #newStamps(): Stamps | undefined {
    const device = this.#device;
    if (!device.features.has('timestamp-query')) return undefined;
    const label = 'timestamps';
    const buffer = (usage: number) => device.createBuffer({ label, size: 16, usage });
    return {
      querySet: device.createQuerySet({ label, type: 'timestamp', count: 2 }),
      resolved: buffer(GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC),
      readable: buffer(GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST),
    };
  }
}
