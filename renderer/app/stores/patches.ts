import { readPatch } from '#engine/project/arrays.ts';
import type { Patch } from '#engine/raster/patch.ts';
import { recentlyMade } from '#engine/remembered.ts';
import { api } from '../api.ts';

export type Frame = Omit<Patch, 'values'>;

const KEPT = 24;
const recent = recentlyMade<string, Promise<Patch>>(KEPT);

/** Part of a stored array. Arrays never change, so the last few are kept. */
export function patchOf(array: number, band: number, { window, stride }: Frame): Promise<Patch> {
  const key = JSON.stringify([array, band, window, stride]);
  return recent(key, () => readPatch(api, array, band, window, stride));
}
