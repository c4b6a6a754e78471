import type { Shader } from './gpu/pipelines.ts';
import type { Span } from './spans.ts';

/**
 * Arrays that stay on a device while many kernels work on them. A driver is written once, against
 * this: a GPU runs each step's shaders, and the CPU its twin. The arrays end with the workspace.
 */
export interface Workspace {
  /** Whether a processor runs its kernels, which then has few threads, and slow barriers. */
  readonly software: boolean;
  /** Whether `narrow` rounds to an f32, so that what is left over needs an array too. */
  readonly splits: boolean;
  /** The most values in one page of an array. */
  capacity(type: ArrayType): number;
  /** A new array of zeros. One that is longer than `capacity` has to be given its pages. */
  array(label: string, type: ArrayType, length: number, pages?: Span[]): DeviceArray;
  clear(...arrays: DeviceArray[]): void;
  /** Takes the values, or a function that fills each stretch of them: all, or the first `count`. */
  write(array: DeviceArray, source: ArrayLike<number> | Fill, count?: number): Promise<void>;
  read(array: DeviceArray, span?: Span): Promise<Float64Array>;
  readIndices(array: DeviceArray): Promise<Uint32Array>;
  /** Frees arrays early. Calls already begun may still use them. */
  release(...arrays: (DeviceArray | undefined)[]): void;
  /** The most memory that its arrays have taken at once. */
  readonly peakBytes: number;
  /** Starts to compile shaders side by side, which calls would otherwise wait for one by one. */
  foresee(shaders: Shader[]): Promise<void>;
  prepare(calls: Call[]): Promise<Routine>;
  /** Runs calls once. A GPU may still be at work when it returns, and a read waits for that. */
  run(...calls: Call[]): Promise<void>;
}

/** On a GPU, `narrow` is an f32, and `wide` is a pair of them with 48 bits. The twins hold both in f64. */
export type Precision = 'narrow' | 'wide';
export type ArrayType = Precision | 'index';

/** Sets `into[i]` to the array's value at `start + i`. */
export type Fill = (into: Float64Array | Uint32Array, start: number) => void;

export class DeviceArray {
  readonly type: ArrayType;
  readonly length: number;
  /** A GPU has a buffer for each. They may overlap. A twin sees one plain array. */
  readonly pages: Span[];

  constructor(type: ArrayType, length: number, pages: Span[] = [{ start: 0, length }]) {
    this.type = type;
    this.length = length;
    this.pages = pages.map((page) => ({ ...page }));
  }
}

/**
 * Runs its calls in order, up to `most` times over, and then reads `watched`. It stops sooner to
 * keep within about 0.1 s, and says how many `times` it ran.
 */
export type Routine = (
  most: number,
  watched?: DeviceArray,
) => Promise<{ times: number; values: Float64Array }>;

/** A kernel that exists twice. Its arguments are arrays of the workspace, and plain values. */
export interface Step<Args> {
  /** The engine's file `<file>.twin.ts`, and the function in it. */
  twin: [file: string, name: string];
  /** About how many values it reads: the measure of its duration. */
  reads(args: Args): number;
  dispatches(args: Args, scratch: Scratch): Dispatch[];
}

/** An array for use within one call. Calls that ask alike get the same one. */
export type Scratch = (label: string, type: ArrayType, length: number) => DeviceArray;

export interface Call {
  step: Step<object>;
  args: object;
}

export interface Dispatch {
  shader: Shader;
  groups: number;
  /** By the shader's own names: an array or a page for each storage buffer, and each uniform's numbers, loose or in an object. */
  bound: object;
}

export function call<Args extends object>(step: Step<Args>, args: Args): Call {
  return { step, args };
}

/** A step's arguments as its twin gets them. */
export type Plain<Args> = Args extends DeviceArray
  ? Float64Array
  : Args extends object
    ? { [Key in keyof Args]: Plain<Args[Key]> }
    : Args;

/** A twin is called once for each part of its work, perhaps on several threads at once. */
export interface Part {
  index: number;
  count: number;
}
export const MAX_PARTS = 64;

/** The first of a part's items, and the one after its last. */
export function shareOf({ index, count }: Part, items: number): [number, number] {
  return [Math.floor((items * index) / count), Math.floor((items * (index + 1)) / count)];
}

export function fillOf(source: ArrayLike<number> | Fill): Fill {
  if (typeof source === 'function') return source;
  return (into, start) => {
    const count = Math.min(into.length, source.length - start);
    if (
      source instanceof Float64Array ||
      source instanceof Float32Array ||
      source instanceof Uint32Array
    )
      into.set(source.subarray(start, start + into.length));
    else for (let i = 0; i < count; i++) into[i] = source[start + i];
    into.fill(0, Math.max(0, count));
  };
}
