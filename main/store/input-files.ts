import { createHash } from 'node:crypto';
import { open, readdir, readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError, messageOf } from '#engine/errors.ts';
import { isSidecarOf } from '#engine/formats/sidecars.ts';
import { PIECE_BYTES } from '#engine/formats/streamed-file.ts';
import type { NamedBytes } from '#engine/formats/terrain-file.ts';
import type { Loaded, Reading } from '#engine/models/kinds.ts';
import { GENERATED, type LoadedMatrix } from '#engine/models/matrix-model.ts';
import type { ReadOptions } from '#engine/models/origin.ts';
import type { Landscape } from '#engine/raster/landscape.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'this is a folder, and a file is needed',
  EACCES: 'you may not read this file',
  ERR_FS_FILE_TOO_LARGE: 'the file is above the limit of 2 GiB. Compress, crop or resample it',
};

function unreadable(path: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(
      `${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
    );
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
  const matrix = kind === 'landscape' ? undefined : await readIfMatrix(path, options, kind);
  return matrix ?? readLandscape(path, options);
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
  const [[file, ...sidecars], { readTerrain }] = await Promise.all([
    readWithSidecars(path),
    import('#engine/formats/terrain.ts'),
  ]);
  return readTerrain(file, options, sidecars);
}

async function readIfMatrix(
  path: string,
  options: ReadOptions,
  kind?: Reading,
): Promise<LoadedMatrix | undefined> {
  const { generateMatrix, looksLikeMatrix, readMatrix } =
    await import('#engine/formats/matrix-file.ts');
  if (path.startsWith(GENERATED)) return generateMatrix(path);
  const name = basename(path);
  const handle = await open(path).catch(unreadable(path));
  try {
    const read = async (into: Uint8Array) => into.subarray(0, (await handle.read(into)).bytesRead);
    const buffers = [0, 1].map(() => new Uint8Array(PIECE_BYTES));
    const first = await read(buffers[0]).catch(unreadable(path));
    if (!kind && !looksLikeMatrix(name, first)) return undefined;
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
    return await readMatrix(
      { name, size, pieces, sha256: () => hash.digest('hex') },
      options,
      kind === 'vectors',
    );
  } finally {
    await handle.close();
  }
}
