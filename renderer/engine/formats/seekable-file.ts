/**
 * A file that is read a range at a time, since it may be larger than memory. Reading does not wait,
 * as HDF5's library requires. Node and a browser's workers can both read so.
 */
export interface SeekableFile {
  name: string;
  size: number;
  /** When it last changed, in ms since 1970, if that is known. */
  modified?: number;
  /** It gives fewer bytes only at the file's end. The caller may not change them. */
  read(start: number, length: number): Uint8Array;
}

export function seekable(name: string, bytes: Uint8Array): SeekableFile {
  return {
    name,
    size: bytes.length,
    read: (start, length) => bytes.subarray(start, start + length),
  };
}
