import type { JobContext } from '../device.ts';
import { Pace } from '../pace.ts';
import { allOf, pause } from '../pool.ts';
import { mapValues } from '../records.ts';
import {
  DeviceArray,
  fillOf,
  MAX_PARTS,
  type ArrayType,
  type Call,
  type Fill,
  type Routine,
  type Workspace,
} from '../workspace.ts';
import { abandon, workShift, type Shift } from './shift.ts';

/** Threads that can work on a shift. */
export interface Crew {
  size: number;
  join(shift: Shift): Promise<void>;
}

const READS_PER_PART = 2 ** 16;
/** Threads take about as long to start as this much work. */
const READS_BEFORE_THREADS = 2 ** 25;
/** Threads are slow to let go of shared memory, so the last large arrays that were released are used again. */
const SPARE = { count: 16, bytes: 2 ** 20 };
/** A page has it only where it is isolated from other origins. */
const canShare = typeof SharedArrayBuffer !== 'undefined';

/** Runs the twins: small work on the calling thread, and large work on a crew. */
export class CpuWorkspace implements Workspace {
  readonly software = true;
  readonly splits = false;
  readonly #context: JobContext;
  readonly #crew?: Crew;
  readonly #values = new WeakMap<DeviceArray, Float64Array | Uint32Array>();
  #spares: ArrayBufferLike[] = [];
  #readsSoFar = 0;
  #bytes = 0;
  peakBytes = 0;

  constructor(context: JobContext, crew?: Crew) {
    this.#context = context;
    this.#crew = canShare ? crew : undefined;
  }

  capacity(): number {
    return 2 ** 32;
  }

  array(_label: string, type: ArrayType, length: number): DeviceArray {
    const array = new DeviceArray(type, length);
    const Values = type === 'index' ? Uint32Array : Float64Array;
    const bytes = length * Values.BYTES_PER_ELEMENT;
    const fits = ({ byteLength }: ArrayBufferLike) =>
      byteLength >= bytes && byteLength < 1.01 * bytes;
    const spare = this.#spares.findIndex(fits);
    const memory = spare < 0 ? this.#memory(bytes) : this.#spares.splice(spare, 1)[0];
    const values = new Values(memory as ArrayBuffer, 0, length);
    if (spare >= 0) values.fill(0);
    this.#values.set(array, values);
    this.peakBytes = Math.max(this.peakBytes, (this.#bytes += values.byteLength));
    return array;
  }

  clear(...arrays: DeviceArray[]): void {
    for (const array of arrays) this.#valuesOf(array).fill(0);
  }

  write(array: DeviceArray, source: ArrayLike<number> | Fill, count?: number): Promise<void> {
    return this.#context.stopwatch.time('setup', () =>
      fillOf(source)(this.#valuesOf(array).subarray(0, count), 0),
    );
  }

  read(array: DeviceArray, { start, length } = array.pages[0]): Promise<Float64Array> {
    return Promise.resolve(new Float64Array(this.#valuesOf(array).subarray(start, start + length)));
  }

  readIndices(array: DeviceArray): Promise<Uint32Array> {
    return Promise.resolve(new Uint32Array(this.#valuesOf(array)));
  }

  release(...arrays: (DeviceArray | undefined)[]): void {
    for (const array of arrays.filter((each) => each !== undefined)) {
      const { byteLength, buffer } = this.#valuesOf(array);
      this.#bytes -= byteLength;
      if (byteLength >= SPARE.bytes)
        this.#spares = [...this.#spares.slice(1 - SPARE.count), buffer];
      this.#values.delete(array);
    }
  }

  foresee(): Promise<void> {
    return Promise.resolve();
  }

  async run(...calls: Call[]): Promise<void> {
    await (
      await this.prepare(calls)
    )(1);
  }

  prepare(calls: Call[]): Promise<Routine> {
    const { signal, stopwatch } = this.#context;
    const reads = calls.reduce((sum, { step, args }) => sum + step.reads(args), 0);
    const plain = calls.map(({ step, args }) => ({
      twin: step.twin,
      args: this.#plain(args) as object,
      parts: Math.max(1, Math.min(MAX_PARTS, Math.floor(step.reads(args) / READS_PER_PART))),
    }));
    const useful = Math.min(this.#crew?.size ?? 1, Math.max(...plain.map(({ parts }) => parts)));
    const pace = new Pace(false);
    return Promise.resolve(async (most, watched) => {
      await pause(signal);
      const times = Math.min(most, pace.groups(reads));
      this.#readsSoFar += times * reads;
      const threads = this.#readsSoFar > READS_BEFORE_THREADS ? useful : 1;
      const shift = { calls: plain, times, counters: new Int32Array(this.#memory(8)) };
      const start = performance.now();
      await stopwatch.time('compute', () => this.#work(shift, threads));
      pace.record(times * reads, (performance.now() - start) / 1000);
      return { times, values: watched ? await this.read(watched) : new Float64Array() };
    });
  }

  #work(shift: Shift, threads: number): Promise<void> {
    const crew = this.#crew;
    if (!crew || threads === 1) return workShift(shift);
    const join = () =>
      crew.join(shift).catch((error: unknown) => {
        abandon(shift);
        throw error;
      });
    return allOf(Array.from({ length: threads }, join));
  }

  #plain(value: unknown): unknown {
    if (value instanceof DeviceArray) return this.#valuesOf(value);
    const isRecord = value instanceof Object && value.constructor === Object;
    return isRecord
      ? mapValues(value as Record<string, unknown>, (each) => this.#plain(each))
      : value;
  }

  #memory(bytes: number): ArrayBufferLike {
    return this.#crew ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes);
  }

  #valuesOf(array: DeviceArray): Float64Array | Uint32Array {
    const values = this.#values.get(array);
    if (!values) throw new Error('The array belongs to another workspace.');
    return values;
  }
}
