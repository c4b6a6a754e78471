import { readPatch } from '#engine/project/arrays.ts';
import type { Patch } from '#engine/raster/patch.ts';
import { api } from '../api.ts';

export type Frame = Omit<Patch, 'values'>;

const KEPT = 24;
const recent = new Map<string, Promise<Patch>>();

/** Part of a stored array. Arrays never change, so the last few are kept. */
export function patchOf(array: number, band: number, { window, stride }: Frame): Promise<Patch> {
  const key = JSON.stringify([array, band, window, stride]);
  const patch = recent.get(key) ?? readPatch(api, array, band, window, stride);
  recent.delete(key);
  recent.set(key, patch);
  patch.catch(() => recent.delete(key));
  for (const stale of [...recent.keys()].slice(0, -KEPT)) recent.delete(stale);
  return patch;
}
