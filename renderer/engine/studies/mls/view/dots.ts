import type { Model } from '../../../project/store.ts';
import type { Patch, Values } from '../../../raster/patch.ts';

/** Every `stride`th row of a table, from its first. */
export interface Dots {
  /** x, y and a height. In 2D that is the value. */
  places: Values[];
  values?: Values;
  stride: number;
}

/** Reads part of a stored array. The store thins it, so the rest never arrives. */
export type Reader = (array: number, band: number, frame: Omit<Patch, 'values'>) => Promise<Patch>;

export const MOST_DOTS = 250_000;

/** A prime, which a grid's rows or a scanner's sweeps are unlikely to fall in with. */
export function strideOf(count: number): number {
  for (let stride = Math.ceil(count / MOST_DOTS); ; stride++) {
    let divisor = 2;
    while (divisor < stride && stride % divisor > 0) divisor++;
    if (divisor >= stride) return stride;
  }
}

/** A stretch of each of some lists, thinned alike. */
export async function readLists(
  read: Reader,
  lists: { array: number; band: number }[],
  count: number,
  first = 0,
): Promise<{ lists: Values[]; stride: number }> {
  const window = { row: 0, rows: 1, column: first, columns: count };
  const stride = strideOf(count);
  const patches = await Promise.all(
    lists.map(({ array, band }) => read(array, band, { window, stride })),
  );
  return { lists: patches.map(({ values }) => values), stride };
}

/** From lists of the coordinates, and then perhaps of the values. */
export function dotsFrom(
  { lists, stride }: { lists: Values[]; stride: number },
  axes: number,
): Dots {
  const height = lists.at(2) ?? new Uint8Array(lists[0].length);
  return { places: [lists[0], lists[1], height], values: lists.at(axes), stride };
}

export async function readDots(
  read: Reader,
  { arrays, points }: Model<'points'>,
  axes: number[],
  value?: number,
): Promise<Dots> {
  const lists = [...axes, ...(value === undefined ? [] : [value])].map((place) => ({
    array: arrays[`column${place}`].id,
    band: 0,
  }));
  return dotsFrom(await readLists(read, lists, points), axes.length);
}
