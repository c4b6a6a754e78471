import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, rmdir, writeFile, type FileHandle } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { InputError, messageOf } from '#engine/errors.ts';
import { layOutGeoTiff } from '#engine/formats/geotiff-writer.ts';
import { tableBytes } from '#engine/formats/table-writer.ts';
import { inLanes } from '#engine/pool.ts';
import {
  fileOf,
  type Output,
  type Outputs,
  type RasterOutput,
  type RasterSink,
} from '#engine/studies/outputs.ts';

/** Files in one folder that take their names together once all are whole, or else never appear. */
export class StagedFiles {
  readonly folder: string;
  readonly #files: { handle: FileHandle; staged: string; path: string }[] = [];
  readonly #firstCreated?: string;

  /** Runs `work`, and keeps its files only if it succeeds. */
  static async write<T>(folder: string, work: (files: StagedFiles) => Promise<T>): Promise<T> {
    const firstCreated = await mkdir(resolve(folder), { recursive: true }).catch(refuse(folder));
    const files = new StagedFiles(resolve(folder), firstCreated);
    try {
      const result = await work(files);
      for (const { handle } of files.#files) await handle.close();
      for (const { staged, path } of files.#files) await rename(staged, path);
      return result;
    } catch (error) {
      await files.#discard();
      throw error;
    }
  }

  private constructor(folder: string, firstCreated?: string) {
    this.folder = folder;
    this.#firstCreated = firstCreated;
  }

  get paths(): string[] {
    return this.#files.map(({ path }) => path);
  }

  async file(
    name: string,
    content: string | Uint8Array | Iterable<string | Uint8Array> | AsyncIterable<Uint8Array>,
  ): Promise<void> {
    await writeFile(await this.#open(name), content);
  }

  /** Each output becomes a file. */
  outputs(nameOf: (output: Output) => string = fileOf): Outputs {
    return {
      raster: (output) => this.#geoTiff(nameOf(output), output),
      table: async (output, columns) => {
        const handle = await this.#open(nameOf(output));
        for (const piece of tableBytes(output, columns)) await handle.appendFile(piece);
      },
      file: async (output, pieces) => {
        const handle = await this.#open(nameOf(output));
        for (const piece of pieces) await handle.appendFile(piece);
      },
    };
  }

  async #geoTiff(name: string, { grid, bands, unit }: RasterOutput): Promise<RasterSink> {
    const layout = layOutGeoTiff(grid, bands, unit);
    const handle = await this.#open(name);
    await handle.writeFile(layout.header);
    return (window, planes, firstBand = 0) => {
      const extents = planes.flatMap((values, band) =>
        layout.extents(firstBand + band, window, values),
      );
      return inLanes(extents, 2, async ({ position, bytes }) => {
        // A write stops short as the disk fills. Only the next one reports it.
        for (let done = 0; done < bytes.length;) {
          done += (await handle.write(bytes, done, bytes.length - done, position + done))
            .bytesWritten;
        }
      });
    };
  }

  async #open(name: string): Promise<FileHandle> {
    const staged = join(this.folder, `.${randomUUID()}.partial`);
    const handle = await open(staged, 'wx').catch(refuse(this.folder));
    this.#files.push({ handle, staged, path: join(this.folder, name) });
    return handle;
  }

  async #discard(): Promise<void> {
    for (const { handle, staged } of this.#files) {
      await Promise.allSettled([handle.close()]);
      await rm(staged, { force: true });
    }
    const first = this.#firstCreated;
    for (
      let folder = this.folder;
      first && folder.length >= first.length;
      folder = dirname(folder)
    ) {
      await Promise.allSettled([rmdir(folder)]);
    }
  }
}

function refuse(folder: string): (error: unknown) => never {
  return (error) => {
    throw new InputError(
      `${folder}: results cannot be written there (${messageOf(error).split(',')[0]}).`,
    );
  };
}
