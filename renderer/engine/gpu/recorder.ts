import { DeviceArray, type Dispatch } from '../workspace.ts';
import { bindingsOf } from './bindings.ts';
import type { Pipelines } from './pipelines.ts';

export type Recording = (pass: GPUComputePassEncoder) => void;

/** Mirrors gpu/grid.wgsl. */
const GRID_WIDTH = 32768;
/** The room for one uniform, which is WebGPU's alignment for them. */
const SLOT_BYTES = 256;
const FEWEST_SLOTS = 1024;

/** Binds dispatches to their buffers by name. Their uniforms share a few buffers, which are slow to make. */
export class Recorder {
  readonly #device: GPUDevice;
  readonly #pipelines: Pipelines;
  readonly #buffers: ReadonlyMap<object, GPUBuffer>;
  readonly #uniformBuffers: GPUBuffer[] = [];
  #usedBytes = 0;

  /** `buffers` has one for each page of an array. */
  constructor(device: GPUDevice, pipelines: Pipelines, buffers: ReadonlyMap<object, GPUBuffer>) {
    this.#device = device;
    this.#pipelines = pipelines;
    this.#buffers = buffers;
  }

  async record(dispatches: Dispatch[]): Promise<Recording[]> {
    const compiled = await Promise.all(dispatches.map(({ shader }) => this.#pipelines.get(shader)));
    const slots = compiled.flatMap(bindingsOf).filter(({ uniforms }) => uniforms).length;
    const [shared, first] = this.#reserve(slots);
    const numbers = new DataView(new ArrayBuffer(slots * SLOT_BYTES));
    let at = 0;

    const recordings = dispatches.map(({ shader, groups, bound }, index): Recording => {
      const valueOf = (name: string, within: object) => {
        const value =
          name === 'opaqueZero'
            ? 0
            : (within as Partial<Record<string, object | number | boolean>>)[name];
        if (value === undefined) throw new Error(`Nothing is bound to ${name} in ${shader.file}.`);
        return value instanceof DeviceArray ? value.pages[0] : value;
      };
      const entries = bindingsOf(compiled[index]).map(({ name, binding, uniforms }) => {
        const own = uniforms && !(name in bound) ? bound : valueOf(name, bound);
        const buffer = this.#buffers.get(own as object);
        if (buffer) return { binding, resource: { buffer } };
        if (!uniforms)
          throw new Error(`The ${name} of ${shader.file} is not an array of this workspace.`);
        for (const { name, offset, isFloat } of uniforms) {
          const value = Number(valueOf(name, typeof own === 'object' ? own : bound));
          if (isFloat) numbers.setFloat32(at + offset, value, true);
          else numbers.setUint32(at + offset, value, true);
        }
        const offset = first + (at += SLOT_BYTES) - SLOT_BYTES;
        return { binding, resource: { buffer: shared, offset, size: SLOT_BYTES } };
      });
      const { pipeline, layout } = compiled[index];
      const bindGroup = this.#device.createBindGroup({ label: shader.file, layout, entries });
      return (pass) => {
        if (groups === 0) return;
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, bindGroup);
        pass.dispatchWorkgroups(Math.min(groups, GRID_WIDTH), Math.ceil(groups / GRID_WIDTH));
      };
    });
    this.#device.queue.writeBuffer(shared, first, numbers.buffer);
    return recordings;
  }

  close(): void {
    for (const buffer of this.#uniformBuffers) buffer.destroy();
  }

  #reserve(slots: number): [buffer: GPUBuffer, offset: number] {
    let buffer = this.#uniformBuffers.at(-1);
    if (!buffer || this.#usedBytes + slots * SLOT_BYTES > buffer.size) {
      const size = Math.max(slots, FEWEST_SLOTS) * SLOT_BYTES;
      const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
      this.#uniformBuffers.push(
        (buffer = this.#device.createBuffer({ label: 'uniforms', size, usage })),
      );
      this.#usedBytes = 0;
    }
    return [buffer, (this.#usedBytes += slots * SLOT_BYTES) - slots * SLOT_BYTES];
  }
}
