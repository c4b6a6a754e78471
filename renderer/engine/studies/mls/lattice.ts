import { InputError } from '../../errors.ts';
import type { PointsInfo } from '../../models/points-model.ts';
import { MAX_CELLS, metresPerDegree, type Grid } from '../../raster/grid.ts';
import { formatNumber } from '../../wording.ts';
import type { Mapping } from './columns.ts';
import type { Parameters } from './parameters.ts';

/** The least and the greatest of each coordinate. */
export type Bounds = [number, number][];

/** An even grid of cells in 2D or 3D. Each list is by axis, and each axis rises. */
export interface Lattice {
  counts: number[];
  lows: number[];
  sides: number[];
}

/** A volume is held whole, and each of its layers is a band. */
const VOLUME = { values: 1e8, bands: 2048 };
/** How many cells an automatic grid has along its longest side, in 2D and 3D. */
const ALONG = { 2: [200, 4000], 3: [60, 200] };

export const centreAlong = ({ lows, sides }: Lattice, axis: number, cell: number) =>
  lows[axis] + (cell + 0.5) * sides[axis];

export const boundsOfLattice = ({ lows, sides, counts }: Lattice): Bounds =>
  lows.map((low, axis) => [low, low + counts[axis] * sides[axis]]);

export function boundsOf({ columns }: PointsInfo, axes: number[]): Bounds {
  return axes.map((place) => [columns[place].min ?? 0, columns[place].max ?? 0]);
}

/** Whether the longitudes span so much that they may be narrower the other way round. */
export function mayWrap(points: PointsInfo, { axes, inDegrees }: Mapping): boolean {
  const [[west, east]] = boundsOf(points, axes);
  return inDegrees && east - west > 180;
}

/** Longitudes may be cut where the points are, at the date line or at Greenwich. */
export function narrowest(longitudes: Iterable<number>, asGiven: Bounds[number]): Bounds[number] {
  const cut = asGiven[0] < 0 ? 0 : -180;
  let [west, east] = [Infinity, -Infinity];
  for (const longitude of longitudes) {
    const turned = longitude - 360 * Math.floor((longitude - cut) / 360);
    if (turned < west) west = turned;
    if (turned > east) east = turned;
  }
  return east - west < 0.75 * (asGiven[1] - asGiven[0]) ? [west, east] : asGiven;
}

/** 1, 2 or 5 times a power of ten. */
function roundNear(size: number): number {
  const power = Math.floor(Math.log10(size));
  const leading = size / 10 ** power;
  return Number(`${leading < 1.42 ? 1 : leading < 3.2 ? 2 : leading < 7.1 ? 5 : 10}e${power}`);
}

/** About the points' mean spacing, within reason. */
function automaticCell(extents: number[], points: number): number {
  const longest = Math.max(...extents) || 1;
  const spacing = (extents.reduce((size, side) => size * side) / points) ** (1 / extents.length);
  const [fewest, most] = ALONG[extents.length as 2 | 3];
  return roundNear(Math.max(longest / most, Math.min(longest / fewest, spacing)));
}

/** Its edges are whole multiples of a cell, unless a range sets them. */
export function latticeOf(
  points: Bounds,
  count: number,
  { inDegrees, values }: Pick<Mapping, 'inDegrees' | 'values'>,
  { cell, cellHeight, verticalScale, xRange, yRange, zRange }: Parameters,
): Lattice {
  const ranges = [xRange, yRange, zRange];
  const bounds = points.map((own, axis) => ranges[axis] ?? own);
  const perHeight = verticalScale / (inDegrees ? metresPerDegree(0)[1] : 1);
  const extents = bounds.map(([low, high], axis) => (high - low) * (axis === 2 ? perHeight : 1));
  const side = cell ?? automaticCell(extents, count);
  const flatHeight = roundNear((extents[2] / perHeight || 1) / 20);
  const height = cellHeight ?? (inDegrees ? flatHeight : side / verticalScale);
  const sides = [side, side, height].slice(0, bounds.length);
  const lows = bounds.map(([low], axis) =>
    ranges[axis]
      ? low
      : Number((Math.floor(low / sides[axis] + 1e-9) * sides[axis]).toPrecision(15)),
  );
  const counts = bounds.map(([, high], axis) =>
    Math.max(1, Math.ceil((high - lows[axis]) / sides[axis] - 1e-9)),
  );
  const [columns, rows, layers] = counts;
  const isSolid = counts.length === 3;
  const most = Math.floor(isSolid ? VOLUME.values / values.length : MAX_CELLS);
  const bands = Math.floor(VOLUME.bands / values.length);
  if (!(columns * rows * (isSolid ? layers : 1) <= most) || layers > bands) {
    const spans = bounds.map(
      ([low, high], axis) => `${'xyz'[axis]} from ${formatNumber(low)} to ${formatNumber(high)}`,
    );
    throw new InputError(
      `A grid of ${counts.map(formatNumber).join(' × ')} cells is above the limit of ` +
        `${formatNumber(most)}${isSolid ? `, in ${formatNumber(bands)} layers` : ''}. It covers ` +
        `${spans.join(', ')}. Choose larger cells, or give --x-range and --y-range.`,
    );
  }
  // So large a cell was most likely meant in metres.
  const longest = Math.max(extents[0], extents[1]);
  if (inDegrees && cell !== undefined && cell >= 1 && cell > longest / (cell > 10 ? 4 : 1)) {
    throw new InputError(
      `Cell size: x and y are in degrees, and so is this. ${formatNumber(cell)}° is too large for these points. ` +
        `${formatNumber(cell)} m is about ${Number((cell / metresPerDegree(0)[1]).toPrecision(2))}°.`,
    );
  }
  return { counts, lows, sides };
}

/** The lattice's plan, with the northern row first. */
export function gridOf(
  { counts: [columns, rows], lows, sides }: Lattice,
  reference: Pick<Grid, 'crs' | 'unit' | 'metresPerUnit'>,
): Grid {
  const corner: Grid['corner'] = [lows[0], lows[1] + rows * sides[1]];
  return { columns, rows, corner, step: [sides[0], -sides[1]], ...reference };
}
