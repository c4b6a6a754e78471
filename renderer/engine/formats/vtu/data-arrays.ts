import { unzlibSync } from 'fflate';
import { InputError } from '../../errors.ts';
import { joined, MAX_EXPANSION } from '../streamed-file.ts';
import { numbersIn } from '../text-bytes.ts';
import { childrenOf, damaged, type Tag } from './outline.ts';

type Getter = (view: DataView, at: number, isLittleEndian: boolean) => number;

const TYPES: Partial<Record<string, [bytes: number, Getter]>> = {
  Int8: [1, (view, at) => view.getInt8(at)],
  UInt8: [1, (view, at) => view.getUint8(at)],
  Int16: [2, (view, at, little) => view.getInt16(at, little)],
  UInt16: [2, (view, at, little) => view.getUint16(at, little)],
  Int32: [4, (view, at, little) => view.getInt32(at, little)],
  UInt32: [4, (view, at, little) => view.getUint32(at, little)],
  Int64: [8, wide],
  UInt64: [8, wide],
  Float32: [4, (view, at, little) => view.getFloat32(at, little)],
  Float64: [8, (view, at, little) => view.getFloat64(at, little)],
};
const BASE64 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
const SIXES = new Int8Array(256).map((_, byte) => BASE64.indexOf(String.fromCharCode(byte)));
const [PADDING, SPACE] = [0x3d, 0x20];

/** Gives the next so many bytes. */
type Take = (length: number) => Uint8Array;

/** The values of a DataArray, however the file stores them. There must be this many. */
export function valuesOf(file: Tag, array: Tag, count: number): Float64Array {
  const { format, type = '', offset, Name = 'Points' } = array.attributes;
  const appended = childrenOf(file, 'AppendedData').at(0);
  let values: Float64Array;
  if (format === 'binary') values = decoded(file, type, base64In(array.content));
  else if (format !== 'appended') values = numbersIn(array.content);
  else if (appended && Number(offset) >= 0) {
    const bytes = appended.content.subarray(Number(offset));
    values = decoded(
      file,
      type,
      (appended.attributes.encoding === 'raw' ? rawIn : base64In)(bytes),
    );
  } else throw damaged();
  if (values.length === count) return values;
  throw new InputError(`its array ${Name} has ${values.length} values, and should have ${count}`);
}

/** Plain data follows its length. Compressed data follows the number of blocks, their length, the last one's, and each one's packed length. */
function decoded({ attributes }: Tag, type: string, take: Take): Float64Array {
  const { compressor, header_type: headerType = 'UInt32', byte_order: order } = attributes;
  const numbers = (name: string, bytesFor: (width: number) => Uint8Array) => {
    const known = TYPES[name];
    if (!known) throw new InputError(`arrays of the type "${name}" are not read`);
    const [width, get] = known;
    const bytes = bytesFor(width);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const values = new Float64Array(Math.floor(bytes.length / width));
    for (let i = 0; i < values.length; i++) values[i] = get(view, width * i, order !== 'BigEndian');
    return values;
  };
  const header = (count: number) => numbers(headerType, (width) => take(width * count));
  if (!compressor) return numbers(type, () => take(header(1)[0]));
  if (compressor !== 'vtkZLibDataCompressor')
    throw new InputError(`${compressor} is not read. Save it with ZLib compression, or none`);
  const [blocks, length] = header(3);
  const pieces = Array.from(header(blocks), (packed) => {
    const bytes = take(packed);
    try {
      return unzlibSync(bytes, { out: new Uint8Array(Math.min(length, MAX_EXPANSION * packed)) });
    } catch {
      throw damaged();
    }
  });
  return numbers(type, () => joined(pieces));
}

function rawIn(bytes: Uint8Array): Take {
  let at = 0;
  return (length) => {
    if (!(length >= 0 && (at += length) <= bytes.length)) throw damaged();
    return bytes.subarray(at - length, at);
  };
}

/** Writers encode a header apart from its data or together with it, so padding may come midway. */
function base64In(text: Uint8Array): Take {
  let [at, bits, held] = [0, 0, 0];
  return (length) => {
    if (!(length >= 0 && length <= text.length - at)) throw damaged();
    const bytes = new Uint8Array(length);
    for (let filled = 0; filled < length; at++) {
      const six = SIXES[text[at]];
      if (six >= 0) {
        bits = (bits << 6) | six;
        if ((held += 6) >= 8) bytes[filled++] = bits >> (held -= 8);
      } else if (text[at] === PADDING) held = 0;
      else if (!(text[at] <= SPACE)) throw damaged();
    }
    return bytes;
  };
}

function wide(view: DataView, at: number, little: boolean): number {
  const [low, high] = little ? [at, at + 4] : [at + 4, at];
  return view.getUint32(low, little) + 2 ** 32 * view.getInt32(high, little);
}
