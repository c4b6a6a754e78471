export const NUMBER_TYPES = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};
export type NumberType = keyof typeof NUMBER_TYPES;

/** Numbers as they are stored, except that integers of 64 bits are widened to floats. */
export type Stored = InstanceType<(typeof NUMBER_TYPES)[Exclude<NumberType, 'int64' | 'uint64'>]>;

export type Attributes = Map<string, string | Stored>;

/** What NetCDF calls a variable, if it holds numbers. */
export interface NamedArray {
  name: string;
  type: NumberType;
  dimensions: string[];
  shape: number[];
  /** The shape of the pieces that are compressed together, if there are any. */
  chunks: number[] | null;
  attributes: Attributes;
  /** A box of its values, with the last dimension running fastest. */
  read(start: number[], count: number[]): Stored;
}

/** What the classic format and HDF5 have in common. */
export interface Dataset {
  format: string;
  arrays: NamedArray[];
  /** The attributes of all variables by their names, since a grid mapping may be of any type. */
  attributesOf: Map<string, Attributes>;
}

export function storedOf(values: Stored | BigInt64Array | BigUint64Array): Stored {
  return values instanceof BigInt64Array || values instanceof BigUint64Array
    ? Float64Array.from(values, Number)
    : values;
}

export function textIn(attributes: Attributes, name: string): string | null {
  const value = attributes.get(name);
  return (typeof value === 'string' && value.trim()) || null;
}

export function numbersIn(attributes: Attributes, name: string): number[] {
  const value = attributes.get(name) ?? [];
  const numbers = typeof value === 'string' ? value.split(/[\s,]+/).map(parseFloat) : [...value];
  return numbers.filter((number) => !Number.isNaN(number));
}

export function sizeOf(shape: number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

/** How many values lie between neighbours along each dimension. */
export function stridesOf(shape: number[]): number[] {
  return shape.map((_, dimension) => sizeOf(shape.slice(dimension + 1)));
}
