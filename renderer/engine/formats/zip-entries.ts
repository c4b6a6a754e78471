import type { SeekableFile } from './seekable-file.ts';

export interface ZipEntry {
  name: string;
  /** 0 where it is stored as it is, and 8 where it is deflated. */
  method: number;
  size: number;
  /** Its bytes as they lie in the archive. */
  packed: SeekableFile;
}

const [LOCAL, ENTRY, END, LOCATOR] = [0x04034b50, 0x02014b50, 0x06054b50, 0x07064b50];
/** The end record, its longest comment, and the Zip64 locator before them. */
const TAIL_BYTES = 22 + 0xffff + 20;
const MAX_DIRECTORY_BYTES = 2 ** 24;
/** It stands for a number that is in the Zip64 field. */
const OVERFLOW = 0xffffffff;

function viewOf(file: SeekableFile, start: number, length: number): DataView {
  const bytes = file.read(start, length);
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Lists a zip without reading its members, which fflate cannot. Anything but a sound zip gives null. */
export function zipEntriesOf(file: SeekableFile): ZipEntry[] | null {
  try {
    return viewOf(file, 0, 4).getUint32(0, true) === LOCAL ? entriesIn(file) : null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function entriesIn(file: SeekableFile): ZipEntry[] | null {
  const long = (view: DataView, at: number) => Number(view.getBigUint64(at, true));
  const tail = viewOf(file, Math.max(0, file.size - TAIL_BYTES), TAIL_BYTES);
  let end = tail.byteLength - 22;
  while (tail.getUint32(end, true) !== END) end--;
  let [length, start] = [tail.getUint32(end + 12, true), tail.getUint32(end + 16, true)];
  if (tail.getUint32(end - 20, true) === LOCATOR) {
    const record = viewOf(file, long(tail, end - 12), 56);
    [length, start] = [long(record, 40), long(record, 48)];
  }
  if (length > MAX_DIRECTORY_BYTES) return null;

  const directory = viewOf(file, start, length);
  const short = (at: number) => directory.getUint16(at, true);
  const entries: ZipEntry[] = [];
  for (let at = 0; at < length; at += 46 + short(at + 28) + short(at + 30) + short(at + 32)) {
    if (directory.getUint32(at, true) !== ENTRY) return null;
    const name = new TextDecoder().decode(
      new Uint8Array(directory.buffer, directory.byteOffset + at + 46, short(at + 28)),
    );
    const extras = at + 46 + short(at + 28);
    let field = extras;
    while (field < extras + short(at + 30) && short(field) !== 1) field += 4 + short(field + 2);
    const [size, packedSize, header] = [24, 20, 42].map((offset) => {
      const value = directory.getUint32(at + offset, true);
      return value === OVERFLOW ? long(directory, (field += 8) - 4) : value;
    });
    const local = viewOf(file, header, 30);
    const first = header + 30 + local.getUint16(26, true) + local.getUint16(28, true);
    if (first + packedSize > file.size) return null;
    const read = (from: number, count: number) =>
      file.read(first + from, Math.max(0, Math.min(count, packedSize - from)));
    entries.push({ name, method: short(at + 10), size, packed: { name, size: packedSize, read } });
  }
  return entries;
}
