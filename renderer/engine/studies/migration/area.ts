import { InputError } from '../../errors.ts';
import { latticeOver, type Lattice } from '../../geography/lattice.ts';
import { nearMeridian, type Bounds } from '../../geography/sphere.ts';
import {
  boundsOf,
  coneOf,
  lastColumn,
  middleMeridian,
  wraps,
  type Cone,
  type WeatherGrid,
} from '../../weather/grid.ts';
import { formatNumber } from '../../wording.ts';
import type { Parameters } from './parameters.ts';

const USUAL_CELLS_ACROSS = 400;
const ROUND_CELLS = [0.01, 0.02, 0.05, 0.1, 0.25, 0.5];
const MAX_DENSITY_CELLS = 2 ** 22;

/** A weather grid as the kernels find places on it. Without a cone, `n` is 0. */
export interface Area extends Cone {
  firstX: number;
  firstY: number;
  perX: number;
  perY: number;
  lastColumn: number;
  lastRow: number;
  wraps: boolean;
}

export function areaOf(grid: WeatherGrid): Area {
  const { first, step, rows, lambert } = grid;
  const flat = { meridian: middleMeridian(grid), eccentricity: 0, n: 0, scale: 0, apex: 0 };
  return {
    ...(lambert ? coneOf(lambert) : flat),
    firstX: first[0],
    firstY: first[1],
    perX: wraps(grid) ? grid.columns / 360 : 1 / step[0],
    perY: 1 / step[1],
    lastColumn: lastColumn(grid),
    lastRow: rows - 1,
    wraps: wraps(grid),
  };
}

/** Its bounds in the birds' own longitudes, which are those around its middle meridian. */
export function reachOf(grid: WeatherGrid): Bounds {
  const bounds = boundsOf(grid);
  const centre = (bounds.west + bounds.east) / 2;
  const shift = nearMeridian(centre, middleMeridian(grid)) - centre;
  return { ...bounds, west: bounds.west + shift, east: bounds.east + shift };
}

export function densityLatticeOf(grid: WeatherGrid, { densityCell }: Parameters): Lattice {
  const reach = reachOf(grid);
  const widest = Math.max(reach.east - reach.west, reach.north - reach.south);
  const cell =
    densityCell ?? ROUND_CELLS.find((size) => widest / size <= USUAL_CELLS_ACROSS) ?? 0.5;
  const lattice = latticeOver(reach, 1 / cell);
  if (lattice.columns * lattice.rows <= MAX_DENSITY_CELLS) return lattice;
  throw new InputError(
    `Density cell: the map would have ${formatNumber(lattice.columns)} × ${formatNumber(lattice.rows)} cells, ` +
      `and the limit is ${formatNumber(MAX_DENSITY_CELLS)}. Choose a larger cell.`,
  );
}
