import { z } from 'zod';
import { InputError } from '../errors.ts';
import { formatNumber } from '../wording.ts';

export const MAX_CELLS = 400_000_000;

const count = z.int().positive();
const pair = z.tuple([z.number(), z.number()]);

/** GeoTIFF keys by number. They are carried whole from input to output, so that nothing is lost. */
const geoKeysSchema = z.record(z.string(), z.union([z.int(), z.array(z.number()), z.string()]));
export type GeoKeys = z.infer<typeof geoKeysSchema>;

/** Where the cells of a raster lie. Rows keep the order that they had in the file. */
export const gridSchema = z.object({
  columns: count,
  rows: count,
  /** The map position of the outer corner of cell (0, 0). */
  corner: pair,
  /** Map units a column and a row. A negative y step means that the first row is the northern one. */
  step: pair,
  /** `cells` marks a grid with no position or size. */
  unit: z.enum(['metres', 'feet', 'degrees', 'map units', 'cells']),
  /** Ground metres in a map unit along x and y, on any grid that is not in degrees. */
  metresPerUnit: z.tuple([z.number().positive(), z.number().positive()]),
  crs: z.object({ name: z.string(), geoKeys: geoKeysSchema }).nullable(),
});
export type Grid = z.infer<typeof gridSchema>;

export function checkSize(columns: number, rows: number): void {
  if (!(columns >= 1 && rows >= 1 && Number.isInteger(columns) && Number.isInteger(rows))) {
    throw new InputError(`a grid cannot have ${columns} columns and ${rows} rows`);
  }
  if (columns * rows > MAX_CELLS) {
    throw new InputError(
      `${formatNumber(columns)} × ${formatNumber(rows)} cells is above the limit of ` +
        `${formatNumber(MAX_CELLS)}. Crop or resample the grid`,
    );
  }
}

/** The map position of a cell's centre. */
export function cellCentre({ corner, step }: Grid, row: number, column: number): [number, number] {
  return [corner[0] + (column + 0.5) * step[0], corner[1] + (row + 0.5) * step[1]];
}

export const WGS84 = { semiMajorAxis: 6378137, eccentricitySquared: 6.69437999014e-3 };

/** Metres in a degree of longitude and in a degree of latitude. */
export function metresPerDegree(latitude: number): [number, number] {
  const radians = Math.PI / 180;
  const { semiMajorAxis: a, eccentricitySquared: e2 } = WGS84;
  const w2 = 1 - e2 * Math.sin(latitude * radians) ** 2;
  const primeVertical = a / Math.sqrt(w2);
  const meridional = (primeVertical * (1 - e2)) / w2;
  return [Math.abs(Math.cos(latitude * radians)) * primeVertical * radians, meridional * radians];
}

/** A cell's east-west and north-south sides on the ground, in metres. By default, mid-grid. */
export function cellSides(grid: Grid, row = (grid.rows - 1) / 2): [number, number] {
  const [east, north] =
    grid.unit === 'degrees' ? metresPerDegree(cellCentre(grid, row, 0)[1]) : grid.metresPerUnit;
  return [Math.abs(grid.step[0]) * east, Math.abs(grid.step[1]) * north];
}

/** Files seldom name the unit of their heights: it is taken to follow that of the map. */
export function heightUnit(grid: Grid): { symbol: string; metres: number } {
  return grid.unit === 'feet' ? { symbol: 'ft', metres: 0.3048 } : { symbol: 'm', metres: 1 };
}
