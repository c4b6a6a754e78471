import { InputError } from '../../../errors.ts';
import { formatNumber } from '../../../wording.ts';
import type { SeekableFile } from '../../seekable-file.ts';
import {
  NUMBER_TYPES,
  sizeOf,
  storedOf,
  stridesOf,
  type Attributes,
  type Dataset,
  type NumberType,
  type Stored,
} from './dataset.ts';

// NetCDF-3: a header, the fixed variables one after another, and then records that each hold one
// step of every variable along the unlimited dimension. All is big-endian, and padded to 4 bytes.

const FORMATS: Partial<Record<number, string>> = {
  1: 'NetCDF-3',
  2: 'NetCDF-3, 64-bit offsets',
  5: 'NetCDF-3, 64-bit data',
};
/** By their codes, from 1. */
const TYPES = [
  ...(['int8', 'text', 'int16', 'int32', 'float32', 'float64'] as const),
  ...(['uint8', 'uint16', 'uint32', 'int64', 'uint64'] as const),
];
const TAGS = { dimensions: 10, variables: 11, attributes: 12 };
const MAX_HEADER_BYTES = 2 ** 26;
const MAX_DIMENSIONS = 32;
/** Scattered values within this many bytes are fetched by one read. */
const SPAN_BYTES = 2 ** 22;

const bytesPer = (type: NumberType | 'text') =>
  type === 'text' ? 1 : NUMBER_TYPES[type].BYTES_PER_ELEMENT;
const padded = (bytes: number) => 4 * Math.ceil(bytes / 4);
const damaged = () => new InputError('its NetCDF header is damaged. Download or copy it again');

export function readClassic(file: SeekableFile): Dataset {
  const { format, records, variables } = readHeader(file);
  const slabOf = ({ type, shape, isRecord }: (typeof variables)[number]) =>
    bytesPer(type) * sizeOf(shape.slice(isRecord ? 1 : 0));
  const recorded = variables.filter(({ isRecord }) => isRecord);
  // A lone record variable is not padded.
  const recordBytes = recorded.reduce(
    (sum, variable) => sum + (recorded.length > 1 ? padded(slabOf(variable)) : slabOf(variable)),
    0,
  );
  const count = records ?? Math.floor((file.size - (recorded.at(0)?.begin ?? 0)) / recordBytes);
  const end = variables.reduce((last, variable) => {
    const { begin, isRecord } = variable;
    if (isRecord && count === 0) return last;
    return Math.max(last, begin + slabOf(variable) + (isRecord ? (count - 1) * recordBytes : 0));
  }, 0);
  if (!(end <= file.size)) {
    throw new InputError(
      `the file is cut short: it has ${formatNumber(file.size)} bytes, and its header ` +
        `describes ${formatNumber(end)}. Download or copy it again`,
    );
  }

  return {
    format,
    attributesOf: new Map(variables.map(({ name, attributes }) => [name, attributes])),
    arrays: variables.flatMap(({ type, begin, isRecord, ...variable }) => {
      if (type === 'text') return [];
      const shape = isRecord ? variable.shape.with(0, count) : variable.shape;
      const steps = stridesOf(shape).map((values) => values * bytesPer(type));
      if (isRecord) steps[0] = recordBytes;
      const read = (start: number[], counts: number[]) => {
        const first = start.reduce((at, index, dimension) => at + index * steps[dimension], begin);
        return decoded(gathered(file, first, counts, steps, bytesPer(type)), type);
      };
      return { ...variable, type, shape, chunks: null, read };
    }),
  };
}

function readHeader(file: SeekableFile) {
  let held = file.read(0, 2 ** 14);
  let at = 4;
  const version = held[3];
  const format = FORMATS[version];
  if (!format) throw damaged();

  const take = (length: number) => {
    const end = at + length;
    if (end > MAX_HEADER_BYTES) throw damaged();
    if (end > file.size)
      throw new InputError('the file is cut short within its header. Download or copy it again');
    if (end > held.length) held = file.read(0, 2 * end);
    const bytes = held.subarray(at, end);
    at += padded(length);
    return bytes;
  };
  const integer = (bytes: number) => take(bytes).reduce((sum, byte) => 256 * sum + byte, 0);
  const countBytes = version === 5 ? 8 : 4;
  const count = () => integer(countBytes);
  const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes).split('\0', 1)[0];
  const name = () => text(take(count() || Infinity));
  const type = () => {
    const code = integer(4);
    if (code < 1 || code > TYPES.length) throw damaged();
    return TYPES[code - 1];
  };
  const list = <Item>(tag: number, item: () => Item): Item[] => {
    const [found, length] = [integer(4), count()];
    if (length > 0 && found !== tag) throw damaged();
    const items: Item[] = [];
    while (items.length < length) items.push(item());
    return items;
  };
  const attributes = (): Attributes =>
    new Map(
      list(TAGS.attributes, () => {
        const [key, own] = [name(), type()];
        const bytes = take(count() * bytesPer(own));
        return [key, own === 'text' ? text(bytes) : decoded(new Uint8Array(bytes), own)];
      }),
    );

  const stated = count();
  const dimensions = list(TAGS.dimensions, () => ({ name: name(), length: count() }));
  attributes();
  const variables = list(TAGS.variables, () => {
    const [own, rank] = [name(), count()];
    if (rank > MAX_DIMENSIONS) throw damaged();
    const axes = Array.from({ length: rank }, () => {
      const axis = dimensions.at(count());
      if (!axis) throw damaged();
      return axis;
    });
    const described = { name: own, attributes: attributes(), type: type() };
    // The size that follows overflows for large variables, so it is worked out instead.
    count();
    return {
      ...described,
      begin: integer(version === 1 ? 4 : 8),
      dimensions: axes.map((axis) => axis.name),
      shape: axes.map((axis) => axis.length),
      isRecord: axes.at(0)?.length === 0,
    };
  });
  // A file that was written as a stream leaves the number of records to its size.
  return { format, records: stated === 256 ** countBytes - 1 ? null : stated, variables };
}

/** A copy of the box that starts at `first`, whose neighbours lie `steps` bytes apart. */
function gathered(
  file: SeekableFile,
  first: number,
  counts: number[],
  steps: number[],
  valueBytes: number,
): Uint8Array<ArrayBuffer> {
  const box = new Uint8Array(valueBytes * sizeOf(counts));
  // From each dimension on: how many bytes are wanted, and over how many they are spread.
  const wanted = [sizeOf(counts), ...stridesOf(counts)].map((values) => values * valueBytes);
  const spread = wanted.map((_, from) =>
    counts.reduce(
      (sum, count, own) => sum + (own < from ? 0 : (count - 1) * steps[own]),
      valueBytes,
    ),
  );
  let filled = 0;
  const fetched = (at: number, length: number) => {
    const bytes = file.read(at, length);
    if (bytes.length < length) throw new InputError('the file has changed since it was opened');
    return bytes;
  };
  const copy = (dimension: number, at: number, held?: Uint8Array): void => {
    const length = spread[dimension];
    if (length === wanted[dimension]) {
      box.set(held ? held.subarray(at, at + length) : fetched(at, length), filled);
      filled += length;
    } else if (!held && length <= SPAN_BYTES) copy(dimension, 0, fetched(at, length));
    else {
      for (let index = 0; index < counts[dimension]; index++)
        copy(dimension + 1, at + index * steps[dimension], held);
    }
  };
  if (box.length > 0) copy(0, first);
  return box;
}

/** Turns big-endian bytes round where they lie, four at a time. */
function decoded({ buffer }: Uint8Array<ArrayBuffer>, type: NumberType): Stored {
  const [size, view] = [bytesPer(type), new DataView(buffer)];
  const words = new Int32Array(buffer, 0, Math.floor(buffer.byteLength / 4));
  if (size === 2) {
    for (let at = 0; at < words.length; at++)
      words[at] = ((words[at] & 0x00ff00ff) << 8) | ((words[at] >>> 8) & 0x00ff00ff);
    if (buffer.byteLength % 4)
      view.setInt16(words.byteLength, view.getInt16(words.byteLength), true);
  } else if (size === 4) {
    for (let at = 0; at < words.length; at++) words[at] = view.getInt32(4 * at);
  } else if (size === 8) {
    for (let at = 0; at < words.length; at += 2) {
      const high = view.getInt32(4 * at);
      words[at] = view.getInt32(4 * at + 4);
      words[at + 1] = high;
    }
  }
  return storedOf(new NUMBER_TYPES[type](buffer));
}
