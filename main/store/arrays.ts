import type { Database } from 'better-sqlite3';
import { bytesOf, sha256 } from '#engine/bytes.ts';
import { InputError } from '#engine/errors.ts';
import { inLanes } from '#engine/pool.ts';
import { CALL_VALUES } from '#engine/project/arrays.ts';
import type { ProjectStore } from '#engine/project/store.ts';
import { MAX_CELLS } from '#engine/raster/grid.ts';
import {
  blankPatch,
  overlap,
  paste,
  sampledSize,
  valueTypes,
  wholeOf,
  type ValueType,
  type Window,
} from '#engine/raster/patch.ts';
import { compress, decompress } from './compression.ts';
import { change, insert } from './database.ts';

interface Shape {
  type: ValueType;
  bands: number;
  rows: number;
  columns: number;
}

type ArrayCalls = Pick<ProjectStore, 'writeTiles' | 'readPatch' | 'readBands'>;

interface NewArray extends Shape {
  model: number | null;
  run: number | null;
  name: string;
  description: object;
}

export function addArray(database: Database, array: NewArray): number {
  return insert(
    database,
    `INSERT INTO arrays (model, run, name, type, bands, rows, columns, description)
       VALUES (:model, :run, :name, :type, :bands, :rows, :columns, :description)`,
    { ...array, description: JSON.stringify(array.description) },
  );
}

/** An array is tiles, and a tile names its chunk: the compressed values, kept once under their hash. */
export function arrayCalls(database: Database): ArrayCalls {
  const shapes = database.prepare<[number], Shape>(
    'SELECT type, bands, rows, columns FROM arrays WHERE id = ?',
  );
  const addChunk = database.prepare('INSERT OR IGNORE INTO chunks VALUES (?, ?)');
  const addTile = database.prepare(
    'INSERT INTO tiles VALUES (:array, :band, :row, :column, :rows, :columns, :hash)',
  );
  const tilesIn = database.prepare<
    Window & { array: number; band: number },
    Window & { chunk: string }
  >(
    `SELECT first_row AS row, first_column AS "column", rows, columns, chunk FROM tiles
     WHERE array = :array AND band = :band
       AND first_row < :row + :rows AND first_row + rows > :row
       AND first_column < :column + :columns AND first_column + columns > :column`,
  );
  const chunkData = database
    .prepare<[string], Buffer>('SELECT data FROM chunks WHERE hash = ?')
    .pluck();

  const shapeOf = (array: number) => {
    const shape = shapes.get(array);
    if (!shape) throw new InputError('These values are no longer in the project.');
    return shape;
  };
  const cellsOf = ({ rows, columns }: Pick<Window, 'rows' | 'columns'>) => rows * columns;
  const damaged = () =>
    new InputError(`${database.name}: the project is damaged, and some values cannot be read.`);

  const calls: ArrayCalls = {
    async writeTiles({ array, tiles }) {
      const shape = shapeOf(array);
      const packed = await Promise.all(
        tiles.map(async ({ band, window, bytes }) => {
          const cells = cellsOf(overlap(window, wholeOf(shape)));
          const size = cells * valueTypes[shape.type].BYTES_PER_ELEMENT;
          if (band >= shape.bands || cells !== cellsOf(window) || bytes.length !== size) {
            throw new InputError('A tile does not fit its array.');
          }
          const [hash, data] = await Promise.all([sha256(bytes), compress(bytes)]);
          return { tile: { array, band, ...window, hash }, data };
        }),
      );
      await change(database, () => {
        for (const { tile, data } of packed) {
          addChunk.run(tile.hash, data);
          addTile.run(tile);
        }
      });
    },

    async readPatch({ array, band, window, stride }) {
      const shape = shapeOf(array);
      if (band >= shape.bands || cellsOf(sampledSize({ window, stride })) > MAX_CELLS) {
        throw new InputError('The array has no such band, or the window is too large.');
      }
      const Values = valueTypes[shape.type];
      const patch = blankPatch(shape.type, window, stride);
      let unread = cellsOf(overlap(window, wholeOf(shape)));
      await inLanes(tilesIn.all({ array, band, ...window }), 4, async ({ chunk, ...tile }) => {
        const bytes = await decompress(chunkData.get(chunk) ?? new Uint8Array()).catch(() => null);
        if (bytes?.length !== cellsOf(tile) * Values.BYTES_PER_ELEMENT) throw damaged();
        paste(patch, tile, new Values(bytesOf(bytes).buffer, bytes.byteOffset, cellsOf(tile)));
        unread -= cellsOf(overlap(window, tile));
      });
      if (unread !== 0) throw damaged();
      return { type: shape.type, bytes: bytesOf(patch.values) };
    },

    async readBands({ array, bands }) {
      const window = wholeOf(shapeOf(array));
      if (bands.length * cellsOf(window) > CALL_VALUES)
        throw new InputError('These bands are too large to be read together.');
      const read = bands.map((band) => calls.readPatch({ array, band, window, stride: 1 }));
      return (await Promise.all(read)).map(({ bytes }) => bytes);
    },
  };
  return calls;
}
