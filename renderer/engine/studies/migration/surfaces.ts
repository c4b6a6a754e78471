import { InputError } from '../../errors.ts';
import { coastsIn } from '../../geography/coasts.ts';
import { detailOf, drape } from '../../geography/drape.ts';
import { finestFor, latticeOver, scanRings, type Lattice } from '../../geography/lattice.ts';
import type { Landscape } from '../../raster/landscape.ts';
import { remembered } from '../../remembered.ts';
import { powerAbove, powerBelow } from '../../spans.ts';
import type { WeatherGrid } from '../../weather/grid.ts';
import { reachOf } from './area.ts';
import { SURFACE, surfaceIn } from './states.ts';

/** Cells of 3.5 km, which is as fine as the bundled coasts are. */
const PER_DEGREE = 32;
const MOST_CELLS = 2 ** 25;

export interface Surfaces {
  lattice: Lattice;
  /** Two bits a cell. */
  words: Uint32Array;
  /** The share of the cells that the user's raster gave. */
  given: number;
}

/** Land, sea and lakes under some weather: from a raster where that has values, and else from Natural Earth. */
export const surfacesOf = remembered(
  async (grid: WeatherGrid, raster?: Landscape): Promise<Surfaces> => {
    const reach = reachOf(grid);
    const wanted =
      raster && Math.min(powerAbove(detailOf(raster)), powerBelow(finestFor(reach, MOST_CELLS)));
    const lattice = latticeOver(reach, Math.max(PER_DEGREE, wanted ?? 0));
    const words = new Uint32Array(Math.ceil((lattice.columns * lattice.rows) / 16));
    const { land, lakes } = coastsIn(reach);
    scanRings(lattice, land, (first, end) => paint(words, first, end, SURFACE.land));
    scanRings(lattice, lakes, (first, end) => paint(words, first, end, SURFACE.lake));
    if (!raster) return { lattice, words, given: 0 };

    // Many masks have one value for all water, and then the bundled lakes tell which is fresh.
    const namesLakes = (raster.statistics.max ?? 0) > 1.5;
    let given = 0;
    await drape(raster, lattice, (cell, value) => {
      const isKnownLake = !namesLakes && value < 0.5 && surfaceIn(words, cell) === SURFACE.lake;
      if (!isKnownLake) paint(words, cell, cell + 1, Math.round(value));
      given++;
    });
    if (given === 0) throw new InputError(`${raster.source.file}: it lies outside the weather.`);
    return { lattice, words, given: given / (lattice.columns * lattice.rows) };
  },
);

function paint(words: Uint32Array, first: number, end: number, surface: number): void {
  const everywhere = Math.imul(surface, 0x55555555);
  for (let cell = first; cell < end;) {
    const count = Math.min(16 - (cell & 15), end - cell);
    const mask = (0xffffffff >>> (32 - 2 * count)) << (2 * (cell & 15));
    words[cell >> 4] = (words[cell >> 4] & ~mask) | (everywhere & mask);
    cell += count;
  }
}
