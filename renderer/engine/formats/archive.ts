import { Gunzip, Unzip, UnzipInflate, unzipSync } from 'fflate';
import { InputError, messageOf } from '../errors.ts';
import { gunzipped, joined, PIECE_BYTES, streamed } from './streamed-file.ts';
import type { NamedBytes } from './terrain-file.ts';

const MAX_UNPACKED_BYTES = 2e9;
/** So little that it cannot expand to much. */
const STEP_BYTES = 2 ** 12;

export const isZip = (bytes: Uint8Array) =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
export const isGzip = (bytes: Uint8Array) => bytes[0] === 0x1f && bytes[1] === 0x8b;

export function isArchive({ bytes }: NamedBytes): boolean {
  return isZip(bytes) || isGzip(bytes);
}

/** The first bytes of a file, or of each table or cloud of points that begins early in an archive. */
export function startsIn(start: Uint8Array): Uint8Array[] {
  if (!isGzip(start) && !isZip(start)) return [start];
  const members: Uint8Array[][] = [];
  let unpacked = 0;
  const collector = () => {
    const pieces: Uint8Array[] = [];
    members.push(pieces);
    return (bytes: Uint8Array) => {
      pieces.push(bytes);
      unpacked += bytes.length;
    };
  };
  const unzip = new Unzip((member) => {
    if (!/^(?!__MACOSX).*\.(csv|tsv|txt|xyz|dat|gslib|pts|ply|la[sz])$/i.test(member.name)) return;
    const collect = collector();
    member.ondata = (error, bytes) => error ?? collect(bytes);
    member.start();
  });
  unzip.register(UnzipInflate);
  const unpacker = isGzip(start) ? new Gunzip(collector()) : unzip;
  try {
    const end = Math.min(start.length, PIECE_BYTES);
    for (let at = 0; at < end && unpacked < PIECE_BYTES; at += STEP_BYTES)
      unpacker.push(start.subarray(at, at + STEP_BYTES));
  } catch {
    // Whichever reader gets a damaged archive says so.
  }
  return members.map(joined);
}

/** The files in a .zip or .gz archive. */
export async function unpack({ name, bytes }: NamedBytes): Promise<NamedBytes[]> {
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
      const pieces: Uint8Array[] = [];
      // The stated size is only the file's word, so what comes out is counted too.
      unpacked = 0;
      for await (const piece of gunzipped(streamed(name, bytes).pieces()))
        if (admit(piece.length)) pieces.push(piece);
      return [{ name: name.replace(/\.gz$/i, ''), bytes: joined(pieces) }];
    }
    const members = unzipSync(bytes, {
      filter: (member) => !/^__MACOSX\/|\/$/.test(member.name) && admit(member.originalSize),
    });
    return Object.entries(members).map(([name, bytes]) => ({ name, bytes }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the archive is cut short, damaged or too large (${messageOf(error)})`);
  }
}
