import { InputError } from '../../errors.ts';
import { joined } from '../streamed-file.ts';

// The header of a NetCDF-3 file with 64-bit offsets. All of such a file is big-endian.

type Numbers = Float32Array | Float64Array;
/** A lone number is a double. */
export type Attributes = Record<string, string | number | Numbers>;

export interface Declaration {
  name: string;
  type: 'float' | 'double';
  dimensions: string[];
  attributes: Attributes;
}

const TYPES = { char: 2, float: 5, double: 6 };
const [DIMENSIONS, VARIABLES, ATTRIBUTES] = [10, 11, 12];
const MAX_VARIABLE_BYTES = 2 ** 32 - 4;

export function bigEndian(values: Numbers): Uint8Array {
  const view = new DataView(new ArrayBuffer(values.byteLength));
  if (values instanceof Float32Array)
    for (let at = 0; at < values.length; at++) view.setFloat32(4 * at, values[at]);
  else for (let at = 0; at < values.length; at++) view.setFloat64(8 * at, values[at]);
  return new Uint8Array(view.buffer);
}

/**
 * The first of the `dimensions` counts the records. The values must follow in the order of the `variables`,
 * of which those with that dimension come last: first the others, and then a slice of these for each record.
 */
export function classicHeader(
  dimensions: Record<string, number>,
  attributes: Attributes,
  variables: Declaration[],
): Uint8Array {
  const names = Object.keys(dimensions);
  const [record] = names;
  const headerBefore = (start: number) => {
    const entries = variables.map(({ name, type, dimensions: own, attributes }) => {
      const size = own.reduce(
        (bytes, dimension) => bytes * (dimension === record ? 1 : dimensions[dimension]),
        type === 'float' ? 4 : 8,
      );
      if (size > MAX_VARIABLE_BYTES)
        throw new InputError(
          `One time of ${name} is above NetCDF-3's limit of 4 GiB. Keep fewer levels.`,
        );
      const place = words(TYPES[type], size, Math.floor(start / 2 ** 32), start % 2 ** 32);
      start += size;
      const shape = words(own.length, ...own.map((dimension) => names.indexOf(dimension)));
      return joined([text(name), shape, attributeList(attributes), place]);
    });
    const lengths = names.map((name) =>
      joined([text(name), words(name === record ? 0 : dimensions[name])]),
    );
    return joined([
      new TextEncoder().encode('CDF\x02'),
      words(dimensions[record]),
      list(DIMENSIONS, lengths),
      attributeList(attributes),
      list(VARIABLES, entries),
    ]);
  };
  return headerBefore(headerBefore(0).length);
}

function attributeList(attributes: Attributes): Uint8Array {
  const entries = Object.entries(attributes).map(([name, value]) => {
    if (typeof value === 'string') return joined([text(name), words(TYPES.char), text(value)]);
    const values = typeof value === 'number' ? Float64Array.of(value) : value;
    const type = values instanceof Float32Array ? TYPES.float : TYPES.double;
    return joined([text(name), words(type, values.length), bigEndian(values)]);
  });
  return list(ATTRIBUTES, entries);
}

function list(tag: number, entries: Uint8Array[]): Uint8Array {
  return joined([words(entries.length > 0 ? tag : 0, entries.length), ...entries]);
}

/** Its length, then its UTF-8 up to a whole word. */
function text(value: string): Uint8Array {
  const bytes = new TextEncoder().encode(value);
  return joined([words(bytes.length), bytes, new Uint8Array(-bytes.length & 3)]);
}

function words(...values: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  values.forEach((value, place) => view.setUint32(4 * place, value));
  return new Uint8Array(view.buffer);
}
