import { bytesOf } from '../bytes.ts';
import { inLanes } from '../pool.ts';
import {
  cut,
  tilesOf,
  valueTypes,
  wholeOf,
  type Patch,
  type Values,
  type Window,
} from '../raster/patch.ts';
import type { ProjectStore, StoredArray } from './store.ts';

const TILE = { rows: 512, columns: 512 };
/** For an array that is one long row. */
const RUN = { rows: 1, columns: 2 ** 18 };
/** The values in one call. Calls may cross between processes, so they are kept to a few megabytes. */
export const CALL_VALUES = 2 ** 22;

export async function writeWindow(
  store: ProjectStore,
  array: number,
  window: Window,
  bands: Values[],
  firstBand = 0,
): Promise<void> {
  const calls: { band: number; window: Window }[][] = [];
  let filled = Infinity;
  for (const band of bands.keys()) {
    for (const tile of tilesOf(window, window.rows === 1 ? RUN : TILE)) {
      if (filled >= CALL_VALUES) {
        calls.push([]);
        filled = 0;
      }
      calls[calls.length - 1].push({ band, window: tile });
      filled += tile.rows * tile.columns;
    }
  }
  await inLanes(calls, 2, (call) => {
    const tiles = call.map((tile) => ({
      band: firstBand + tile.band,
      window: tile.window,
      bytes: bytesOf(cut(window, bands[tile.band], tile.window).values),
    }));
    return store.writeTiles({ array, tiles });
  });
}

export async function readPatch(
  store: ProjectStore,
  array: number,
  band: number,
  window: Window,
  stride = 1,
): Promise<Patch> {
  const { type, bytes } = await store.readPatch({ array, band, window, stride });
  // Bytes from a message may start anywhere in it, and a typed array must be aligned.
  const own = bytes.byteLength === bytes.buffer.byteLength ? bytesOf(bytes) : new Uint8Array(bytes);
  return { window, stride, values: new valueTypes[type](own.buffer) };
}

/** Windows of whole rows that are each one call's worth, or one row of tiles. */
export function stripsOf(window: Window): Window[] {
  if (window.rows === 1) return tilesOf(window, { rows: 1, columns: CALL_VALUES });
  const tileRows = Math.max(1, Math.floor(CALL_VALUES / (TILE.rows * window.columns)));
  return tilesOf(window, { rows: tileRows * TILE.rows, columns: window.columns });
}

export async function readWhole(
  store: ProjectStore,
  array: StoredArray,
  band = 0,
): Promise<Values> {
  const whole = new valueTypes[array.type](array.rows * array.columns);
  await inLanes(stripsOf(wholeOf(array)), 2, async (strip) => {
    const { values } = await readPatch(store, array.id, band, strip);
    whole.set(values, strip.row * array.columns + strip.column);
  });
  return whole;
}
