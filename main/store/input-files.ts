import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { access, constants, open, readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '#engine/errors.ts';
import { meshFormatOf } from '#engine/formats/mesh-formats.ts';
import type { SeekableFile } from '#engine/formats/seekable-file.ts';
import { isSidecarOf } from '#engine/formats/sidecars.ts';
import { PIECE_BYTES, type StreamedFile } from '#engine/formats/streamed-file.ts';
import type { NamedBytes } from '#engine/formats/terrain-file.ts';
import { looksLikeWeather, refuseAsLandscape } from '#engine/formats/weather/signatures.ts';
import type { Loaded, Reading } from '#engine/models/kinds.ts';
import { GENERATED } from '#engine/models/matrix-model.ts';
import type { LoadedMesh } from '#engine/models/mesh-model.ts';
import type { ReadOptions } from '#engine/models/origin.ts';
import type { Weather } from '#engine/models/weather-model.ts';
import type { Landscape } from '#engine/raster/landscape.ts';
import { isGeneratedWeather } from '#engine/weather/calm.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, and a file is needed',
  EACCES: 'you may not read this file',
  ERR_FS_FILE_TOO_LARGE: 'the file is above the limit of 2 GiB. Compress, crop or resample it',
};

function reasonFor(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

function unreadable(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(`${path}: ${reasonFor(error)}.`);
  };
}

export async function readInput(path: string): Promise<NamedBytes> {
  return { name: basename(path), bytes: await readFile(path).catch(unreadable(path)) };
}

/** With no `kind`, it goes by what the file holds. */
export async function readModel(
  path: string,
  options: ReadOptions,
  kind?: Reading,
): Promise<Loaded> {
  if (kind ? kind === 'weather' && path.startsWith(GENERATED) : isGeneratedWeather(path))
    return (await import('#engine/weather/generated.ts')).generateWeather(path);
  if (kind === 'mesh') return readMeshFile(path, options);
  if (kind ? kind === 'weather' : await isWeatherFile(path))
    return readWeatherFiles([path], options);
  if (kind === 'landscape') {
    if (await isWeatherFile(path)) refuseAsLandscape(await openSeekable(path));
    return readLandscape(path, options);
  }
  if (kind !== 'points' && path.startsWith(GENERATED))
    return (await import('#engine/formats/matrix-file.ts')).generateMatrix(path);
  return withStreamed(path, async (file, start) => {
    const read = (as: Reading) => readAs(as, path, file, options);
    if (kind) return read(kind);
    return (await import('#engine/formats/any-file.ts')).readAsItSeems(file, start, read);
  });
}

async function readAs(
  kind: Reading,
  path: string,
  file: StreamedFile,
  options: ReadOptions,
): Promise<Loaded> {
  if (kind === 'mesh') return readMeshFile(path, options);
  if (kind === 'landscape') return readLandscape(path, options);
  if (kind === 'tracks') {
    const { readTracks } = await import('#engine/formats/tracks/tracks-file.ts');
    return readTracks(await readInput(path));
  }
  if (kind === 'points') {
    const { readPoints } = await import('#engine/formats/points/points-file.ts');
    return readPoints(file, options, await sidecarsOf(path));
  }
  const { readMatrix } = await import('#engine/formats/matrix-file.ts');
  return readMatrix(file, options, kind === 'vectors');
}

/** It is opened afresh for each read, since a data set may have more files than a process can keep open. */
export async function openSeekable(path: string): Promise<SeekableFile> {
  const stats = await stat(path).catch(unreadable(path));
  if (stats.isDirectory()) unreadable(path)({ code: 'EISDIR' });
  if (!stats.isFile()) throw new InputError(`${path}: this is not a plain file.`);
  const read = (start: number, length: number) => {
    const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, stats.size - start)));
    if (bytes.length === 0) return new Uint8Array();
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      return new Uint8Array(bytes.buffer, 0, readSync(descriptor, bytes, { position: start }));
    } catch (error) {
      throw new InputError(reasonFor(error));
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  };
  await access(path, constants.R_OK).catch(unreadable(path));
  return { name: basename(path), size: stats.size, modified: Math.round(stats.mtimeMs), read };
}

export function isWeatherFile(path: string): Promise<boolean> {
  return openSeekable(path).then(looksLikeWeather, () => false);
}

export async function readWeatherFiles(paths: string[], options: ReadOptions): Promise<Weather> {
  const { readWeather } = await import('#engine/formats/weather/weather-files.ts');
  return readWeather(await Promise.all(paths.map(openSeekable)), options);
}

export async function readMeshFile(path: string, options: ReadOptions): Promise<LoadedMesh> {
  const [file, { readMesh }] = await Promise.all([
    readInput(path),
    import('#engine/formats/mesh-file.ts'),
  ]);
  return readMesh(file, options, includedBy(path));
}

function includedBy(deck: string): (name: string) => Promise<Uint8Array> {
  return async (name) => {
    const path = resolve(dirname(deck), name);
    // A device or a pipe may never end.
    if (!(await stat(path).catch(unreadable(name))).isFile())
      throw new InputError(`${name}: this is not a plain file.`);
    return readFile(path).catch(unreadable(name));
  };
}

/** A terrain file and then its sidecars, or a deck and then what it includes. */
export async function readWithSidecars(path: string): Promise<NamedBytes[]> {
  const file = await readInput(path);
  if (meshFormatOf(file.name, file.bytes) === 'deck') {
    const { cardsOf } = await import('#engine/formats/deck/cards.ts');
    const { sources } = await cardsOf(file, includedBy(path));
    return [...new Map(sources.map(({ name, bytes }) => [name, { name, bytes }])).values()];
  }
  return [file, ...(await sidecarsOf(path))];
}

async function sidecarsOf(path: string): Promise<NamedBytes[]> {
  const beside = await readdir(dirname(path)).catch(() => []);
  const sidecars = beside
    .filter((name) => isSidecarOf(name, path))
    .map((name) => join(dirname(path), name));
  return Promise.all(sidecars.map(readInput));
}

export async function readLandscape(path: string, options: ReadOptions): Promise<Landscape> {
  const [[file, ...sidecars], { readTerrain }] = await Promise.all([
    readWithSidecars(path),
    import('#engine/formats/terrain.ts'),
  ]);
  return readTerrain(file, options, sidecars);
}

/** The file can be read once, within `use`. `start` is valid until then. */
async function withStreamed<Result>(
  path: string,
  use: (file: StreamedFile, start: Uint8Array) => Promise<Result>,
): Promise<Result> {
  const handle = await open(path).catch(unreadable(path));
  try {
    const read = async (into: Uint8Array) => into.subarray(0, (await handle.read(into)).bytesRead);
    const buffers = [0, 1].map(() => new Uint8Array(PIECE_BYTES));
    const first = await read(buffers[0]).catch(unreadable(path));
    const [stats, hash] = [await handle.stat(), createHash('sha256')];
    // The next piece is read while this one is parsed.
    async function* pieces() {
      for (let bytes = first, turn = 1; bytes.length > 0; turn++) {
        const next = Promise.allSettled([read(buffers[turn % 2])]);
        hash.update(bytes);
        yield bytes;
        const [outcome] = await next;
        bytes = outcome.status === 'fulfilled' ? outcome.value : unreadable(path)(outcome.reason);
      }
    }
    // A pipe has no size.
    const size = stats.isFile() ? stats.size : Infinity;
    return await use(
      { name: basename(path), size, pieces, sha256: () => hash.digest('hex') },
      first,
    );
  } finally {
    await handle.close();
  }
}
