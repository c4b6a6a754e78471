import { InputError } from '../errors.ts';
import { projectionOf } from '../raster/crs.ts';
import { cellSides } from '../raster/grid.ts';
import type { Landscape } from '../raster/landscape.ts';
import type { Lattice } from './lattice.ts';
import { METRES_PER_DEGREE, nearMeridian } from './sphere.ts';

/** Projecting is slow, so a row is taken as straight over this much, which is out by 40 m at most. */
const STRAIGHT_DEGREES = 0.5;

/** How many cells to a degree show all of a raster. */
export function detailOf({ grid }: Landscape): number {
  return (2 * METRES_PER_DEGREE) / cellSides(grid)[1];
}

/** Gives `take` each cell of a lattice with the raster's value at its centre, where it has one. */
export async function drape(
  raster: Landscape,
  { west, south, perDegree, columns, rows }: Lattice,
  take: (cell: number, value: number) => void,
): Promise<void> {
  const { grid, heights } = raster;
  const project = await projectionFor(raster);
  const straight = Math.ceil(perDegree * (grid.unit === 'degrees' ? 4 : STRAIGHT_DEGREES));
  const placeOf = (column: number, row: number) => {
    const [x, y] = project([west + (column + 0.5) / perDegree, south + (row + 0.5) / perDegree]);
    return [(x - grid.corner[0]) / grid.step[0], (y - grid.corner[1]) / grid.step[1]];
  };
  for (let row = 0; row < rows; row++) {
    let from = placeOf(0, row);
    for (let first = 0; first < columns; first += straight) {
      const to = placeOf(first + straight, row);
      // The two ends may lie either side of the projection's seam.
      const isTorn = !(Math.abs(to[0] - from[0]) < grid.columns / 2);
      for (let column = first; column < Math.min(columns, first + straight); column++) {
        const along = (column - first) / straight;
        const own = isTorn ? placeOf(column, row) : undefined;
        const x = Math.floor(own?.[0] ?? from[0] + along * (to[0] - from[0]));
        const y = Math.floor(own?.[1] ?? from[1] + along * (to[1] - from[1]));
        if (!(x >= 0 && x < grid.columns && y >= 0 && y < grid.rows)) continue;
        const value = heights[y * grid.columns + x];
        if (!Number.isNaN(value)) take(row * columns + column, value);
      }
      from = to;
    }
  }
}

async function projectionFor({ grid, source }: Landscape): Promise<(place: number[]) => number[]> {
  const middle = grid.corner[0] + (grid.columns * grid.step[0]) / 2;
  if (grid.unit === 'degrees')
    return ([longitude, latitude]) => [nearMeridian(longitude, middle), latitude];
  const project = grid.crs && (await projectionOf(grid.crs.geoKeys));
  if (!project) {
    throw new InputError(
      `${source.file}: it has no coordinate system that places it on the globe. Give it one, or warp it to EPSG:4326.`,
    );
  }
  return ([longitude, latitude]) => project([nearMeridian(longitude), latitude]);
}
