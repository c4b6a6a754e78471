import { InputError } from '#engine/errors.ts';
import { includesOf, looksLikeMesh } from '#engine/formats/mesh-file.ts';
import { seekable, type SeekableFile } from '#engine/formats/seekable-file.ts';
import { PIECE_BYTES } from '#engine/formats/streamed-file.ts';
import { fileNameOf, type NamedBytes } from '#engine/formats/terrain-file.ts';
import { looksLikeWeather } from '#engine/formats/weather/signatures.ts';

// Files that come together. A browser gives their names, and not their folders.

export type Dropped = File | NamedBytes;

const sentence = new Intl.ListFormat('en-GB');

export async function bytesIn(file: Dropped, most?: number): Promise<NamedBytes> {
  return file instanceof File
    ? { name: file.name, bytes: new Uint8Array(await file.slice(0, most).arrayBuffer()) }
    : file;
}

/** Only workers have it, and the types here are those of a window. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Each read of a File is a call to another process, so small ones share a page. */
const PAGE_BYTES = 2 ** 16;
let page: { file: File; start: number; bytes: Uint8Array } | undefined;

export function seekableOf(file: Dropped): SeekableFile {
  if (!(file instanceof File)) return seekable(file.name, file.bytes);
  const fetched = (start: number, length: number) => {
    try {
      return new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(file.slice(start, start + length)),
      );
    } catch {
      throw new InputError('it is a folder, or has changed or gone since it was chosen');
    }
  };
  const read = (start: number, length: number) => {
    if (length >= PAGE_BYTES) return fetched(start, length);
    if (page?.file !== file || start < page.start || start + length > page.start + PAGE_BYTES)
      page = { file, start, bytes: fetched(start, PAGE_BYTES) };
    return page.bytes.subarray(start - page.start, start - page.start + length);
  };
  return { name: file.name, size: file.size, modified: file.lastModified, read };
}

export function weatherAmong(files: Dropped[]): boolean[] {
  return files.map((file) => {
    try {
      return looksLikeWeather(seekableOf(file));
    } catch {
      // Whatever reads it next reports that it cannot be read.
      return false;
    }
  });
}

function named<Each extends Dropped>(files: Each[], path: string): Each[] {
  const exact = files.filter(({ name }) => name === path);
  const plain = (name: string) => fileNameOf(name).toLowerCase();
  return exact.length > 0 ? exact : files.filter(({ name }) => plain(name) === plain(path));
}

/** For each file, the places of the others that it includes, however deeply. */
export async function includesAmong(files: Dropped[]): Promise<number[][]> {
  const all: number[][] = [];
  for (const file of files) {
    const isDeck =
      files.length > 1 && looksLikeMesh(file.name, (await bytesIn(file, PIECE_BYTES)).bytes);
    const reached = new Set(isDeck ? [file] : []);
    for (const each of reached) {
      const paths = includesOf((await bytesIn(each)).bytes);
      for (const found of paths.flatMap((path) => named(files, path))) reached.add(found);
    }
    all.push([...reached].slice(1).map((each) => files.indexOf(each)));
  }
  return all;
}

/** Finds a deck's includes among the files that came with it. */
export function includeFrom(files: NamedBytes[]): (path: string) => Promise<Uint8Array> {
  const paths = new Map<NamedBytes, string>();
  const find = (path: string) => {
    const found = named(files, path);
    if (found.length === 0) {
      const wanted = [path, ...files.flatMap(({ bytes }) => includesOf(bytes))];
      const missing = new Set(wanted.filter((each) => !named(files, each).length).map(fileNameOf));
      throw new InputError(`drop or choose ${sentence.format(missing)} together with the deck.`);
    }
    if (found.length > 1 || (paths.get(found[0]) ?? path) !== path) {
      throw new InputError(
        `several includes are called ${fileNameOf(path)}, and their folders are not known here. Rename one.`,
      );
    }
    paths.set(found[0], path);
    return found[0].bytes;
  };
  return (path) => Promise.resolve(path).then(find);
}
