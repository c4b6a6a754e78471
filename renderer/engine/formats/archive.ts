import { gunzipSync, unzipSync } from 'fflate';
import { InputError, messageOf } from '../errors.ts';
import type { NamedBytes } from './terrain-file.ts';

const MAX_UNPACKED_BYTES = 2e9;

const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function isArchive({ bytes }: NamedBytes): boolean {
  return isZip(bytes) || isGzip(bytes);
}

/** The files in a .zip or .gz archive. */
export function unpack({ name, bytes }: NamedBytes): NamedBytes[] {
  let unpacked = 0;
  const admit = (size: number) => {
    unpacked += size;
    if (unpacked > MAX_UNPACKED_BYTES) throw new Error('it expands to more than 2 GB');
    return true;
  };
  try {
    if (isGzip(bytes)) {
      const stated = new DataView(bytes.buffer).getUint32(
        bytes.byteOffset + bytes.length - 4,
        true,
      );
      admit(stated);
      return [{ name: name.replace(/\.gz$/i, ''), bytes: gunzipSync(bytes) }];
    }
    const members = unzipSync(bytes, {
      filter: (member) => !/^__MACOSX\/|\/$/.test(member.name) && admit(member.originalSize),
    });
    return Object.entries(members).map(([name, bytes]) => ({ name, bytes }));
  } catch (error) {
    throw new InputError(`the archive is cut short, damaged or too large (${messageOf(error)})`);
  }
}
