import { recentlyMade } from '../../../remembered.ts';
import {
  NUMBER_TYPES,
  numbersIn,
  textIn,
  type NamedArray,
  type NumberType,
  type Stored,
} from './dataset.ts';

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
  const isUnsigned =
    type.startsWith('int') && textIn(attributes, '_Unsigned')?.toLowerCase() === 'true';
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

/** Each of the 65,536 shorts unpacked, for the variables that are being read. */
const tables = recentlyMade<Packing, Float32Array>(16);
/** A slice with fewer values would not repay its table. */
const TABLED_VALUES = 2 ** 14;

/** Fills `into` from every `stride`th stored value, starting at `first`. A season has billions. */
export function unpack(
  packing: Packing,
  stored: Stored,
  first: number,
  stride: number,
  into: Float32Array | Float64Array,
): void {
  if (
    stored instanceof Int16Array &&
    into instanceof Float32Array &&
    into.length >= TABLED_VALUES
  ) {
    const table = tables(packing, () => {
      const shorts = new Float32Array(2 ** 16);
      for (let bits = 0; bits < shorts.length; bits++) shorts[bits] = (bits << 16) >> 16;
      unpackInPlace(packing, shorts);
      return shorts;
    });
    lookUp(table, stored, first, stride, into);
  } else if (stride === 1 && stored instanceof Float32Array) {
    into.set(stored.subarray(first, first + into.length));
    unpackInPlace(packing, into);
  } else {
    // Narrowing would round a marker, so it comes last.
    const wide = new Float64Array(into.length);
    for (let to = 0; to < wide.length; to++) wide[to] = stored[first + to * stride];
    unpackInPlace(packing, wide);
    into.set(wide);
  }
}

function lookUp(
  table: Float32Array,
  stored: Int16Array,
  first: number,
  stride: number,
  into: Float32Array,
): void {
  // As integers, the places need no check of their fractions.
  const [length, step] = [into.length | 0, stride | 0];
  for (let to = 0, from = first | 0; to < length; to++, from = (from + step) | 0)
    into[to] = table[stored[from] & 0xffff];
}

function unpackInPlace(packing: Packing, values: Float32Array | Float64Array): void {
  const { scale, offset, markers, least, most, wrap } = packing;
  const { length } = values;
  if (wrap > 0) for (let at = 0; at < length; at++) if (values[at] < 0) values[at] += wrap;
  for (const marker of markers.filter((own) => own >= least && own <= most))
    for (let at = values.indexOf(marker); at >= 0 && at < length; at++)
      if (values[at] === marker) values[at] = NaN;
  for (let at = 0; at < length; at++) if (values[at] < least || values[at] > most) values[at] = NaN;
  if (scale !== 1 || offset !== 0)
    for (let at = 0; at < length; at++) values[at] = values[at] * scale + offset;
}

/** A box of a coordinate's values, or all of them. */
export function valuesOf(
  array: NamedArray,
  start = array.shape.map(() => 0),
  count = array.shape,
): number[] {
  const stored = count.includes(0) ? new Float64Array() : array.read(start, count);
  const values = new Float64Array(stored.length);
  // A coordinate's stated range is often that of another convention of longitude.
  unpack({ ...packingOf(array), least: -HUGE, most: HUGE }, stored, 0, 1, values);
  return [...values];
}
