import { readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '#engine/errors.ts';
import { isSidecarOf } from '#engine/formats/sidecars.ts';
import type { NamedBytes } from '#engine/formats/terrain-file.ts';
import { readTerrain } from '#engine/formats/terrain.ts';
import type { Landscape, ReadOptions } from '#engine/raster/landscape.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, and a file is needed',
  EACCES: 'you may not read this file',
  ERR_FS_FILE_TOO_LARGE: 'the file is above the limit of 2 GiB. Compress, crop or resample it',
};

export async function readInput(path: string): Promise<NamedBytes> {
  try {
    return { name: basename(path), bytes: await readFile(path) };
  } catch (error) {
    throw new InputError(
      `${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
    );
  }
}

/** A terrain file, then its sidecars. */
export async function readWithSidecars(path: string): Promise<NamedBytes[]> {
  const beside = await readdir(dirname(path)).catch(() => []);
  const sidecars = beside
    .filter((name) => isSidecarOf(name, path))
    .map((name) => join(dirname(path), name));
  return Promise.all([path, ...sidecars].map(readInput));
}

export async function readLandscape(path: string, options: ReadOptions): Promise<Landscape> {
  const [file, ...sidecars] = await readWithSidecars(path);
  return readTerrain(file, options, sidecars);
}
