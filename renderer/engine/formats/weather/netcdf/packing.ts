import { NUMBER_TYPES, numbersIn, textIn, type NamedArray, type NumberType } from './dataset.ts';

/** A value is stored × `scale` + `offset`, unless what is stored marks it as missing. */
export interface Packing {
  scale: number;
  offset: number;
  markers: number[];
  least: number;
  most: number;
  /** What is added to a negative integer that stands for an unsigned one. */
  wrap: number;
}

/** What the library leaves where nothing was written. For floats it is above `HUGE`. */
const UNWRITTEN: Partial<Record<NumberType, number>> = {
  int16: -32767,
  uint16: 65535,
  int32: -2147483647,
  uint32: 4294967295,
  int64: -(2 ** 63),
};
const HUGE = 1e19;

export function packingOf({ type, attributes }: NamedArray): Packing {
  const isUnsigned = type.startsWith('int') && textIn(attributes, '_Unsigned') === 'true';
  const wrap = isUnsigned ? 256 ** NUMBER_TYPES[type].BYTES_PER_ELEMENT : 0;
  const stored = (name: string) =>
    numbersIn(attributes, name)
      .map((value) => (type === 'float32' ? Math.fround(value) : value))
      .map((value) => (value < 0 ? value + wrap : value));
  // A range is of the stored values only if it has their type. NCEP's is of the unpacked ones.
  const limits = (name: string) =>
    attributes.get(name) instanceof NUMBER_TYPES[type] ? stored(name) : [];
  const range = limits('valid_range');
  const fill = attributes.has('_FillValue') ? stored('_FillValue') : [UNWRITTEN[type] ?? NaN];
  return {
    scale: numbersIn(attributes, 'scale_factor').at(0) ?? 1,
    offset: numbersIn(attributes, 'add_offset').at(0) ?? 0,
    markers: [...new Set([...fill, ...stored('missing_value')])],
    least: range.at(0) ?? limits('valid_min').at(0) ?? -HUGE,
    most: range.at(1) ?? limits('valid_max').at(0) ?? HUGE,
    wrap,
  };
}

/** Fills `into` from every `stride`th stored value, starting at `first`. */
export function unpack(
  { scale, offset, markers, least, most, wrap }: Packing,
  stored: ArrayLike<number>,
  first: number,
  stride: number,
  into: Float32Array | Float64Array,
): void {
  // Nearly every file has one marker, and a season has billions of values.
  const [marker = NaN, ...others] = markers;
  const isPlain = others.length === 0 && wrap === 0;
  for (let to = 0, from = first; to < into.length; to++, from += stride) {
    let value = stored[from];
    if (!isPlain) {
      if (value < 0) value += wrap;
      if (others.includes(value)) value = NaN;
    }
    into[to] = value === marker || value < least || value > most ? NaN : value * scale + offset;
  }
}

/** A box of a coordinate's values, or all of them. */
export function valuesOf(
  array: NamedArray,
  start = array.shape.map(() => 0),
  count = array.shape,
): number[] {
  const stored = count.includes(0) ? [] : array.read(start, count);
  const values = new Float64Array(stored.length);
  // A coordinate's stated range is often that of another convention of longitude.
  unpack({ ...packingOf(array), least: -HUGE, most: HUGE }, stored, 0, 1, values);
  return [...values];
}
