import { cellSides, type Grid } from '../../raster/grid.ts';
import type { Window } from '../../raster/patch.ts';

export const AXES = 36;
export const DEGREES_PER_AXIS = 180 / AXES;
/** An offset this close to a half, or to a whole cell, counts as on it. */
const SLACK = 1e-9;

/** Where the samples lie, as `[row][lag][axis]`. The opposite sample is at minus the offset. */
export interface Pattern {
  /** 0 where all rows share one pattern. */
  lagsPerRow: number;
  /** In cells of the piece's heights. */
  offsets: Int32Array;
  /** For bilinear sampling: the further fractions of a column and of a row, in pairs. */
  fractions: Float64Array | null;
}

export interface Halo {
  rows: number;
  columns: number;
}

/** The columns that one lag eastward crosses, and the rows that one lag northward crosses. */
export function lagInCells(grid: Grid, row: number): [number, number] {
  const [dx, dy] = cellSides(grid, row);
  const lag = Math.max(dx, dy);
  return [(Math.sign(grid.step[0]) * lag) / dx, (Math.sign(grid.step[1]) * lag) / dy];
}

/** How far from a cell its samples reach. None needs to go further than across the whole grid. */
export function haloOf(grid: Grid, lags: number): Halo {
  const halo = { rows: 0, columns: 0 };
  for (let row = 0; row < (grid.unit === 'degrees' ? grid.rows : 1); row++) {
    const [across, down] = lagInCells(grid, row).map((cells) => Math.ceil(lags * Math.abs(cells)));
    halo.columns = Math.max(halo.columns, Math.min(across, grid.columns));
    halo.rows = Math.max(halo.rows, Math.min(down, grid.rows));
  }
  return halo;
}

/** The pattern for the rows of `window`, in heights whose rows are `rowLength` long. */
export function patternOf(
  grid: Grid,
  window: Window,
  rowLength: number,
  lags: number,
  bilinear: boolean,
): Pattern {
  const rows = grid.unit === 'degrees' ? window.rows : 1;
  const offsets = new Int32Array(rows * lags * AXES);
  const fractions = bilinear ? new Float64Array(2 * offsets.length) : null;
  for (let row = 0; row < rows; row++) {
    const [east, north] = lagInCells(grid, window.row + row);
    for (let axis = 0; axis < AXES; axis++) {
      const sine = Math.sin((axis * Math.PI) / AXES);
      const cosine = Math.cos((axis * Math.PI) / AXES);
      for (let lag = 1; lag <= lags; lag++) {
        const across = Math.max(-grid.columns, Math.min(grid.columns, lag * sine * east));
        const down = Math.max(-grid.rows, Math.min(grid.rows, lag * cosine * north));
        const entry = (row * lags + lag - 1) * AXES + axis;
        if (fractions) {
          offsets[entry] = below(down) * rowLength + below(across);
          fractions[2 * entry] = beyond(across);
          fractions[2 * entry + 1] = beyond(down);
        } else {
          // Axes that meet the same two cells add them in the same order, and so tie exactly.
          offsets[entry] = Math.abs(nearest(down) * rowLength + nearest(across));
        }
      }
    }
  }
  return { lagsPerRow: rows > 1 ? lags : 0, offsets, fractions };
}

/** A half rounds away from zero, so that the pattern is symmetric. */
function nearest(cells: number): number {
  return Math.sign(cells) * Math.floor(Math.abs(cells) + 0.5 + SLACK);
}

function below(cells: number): number {
  return Math.floor(cells + SLACK);
}

function beyond(cells: number): number {
  const fraction = cells - below(cells);
  return fraction > SLACK ? fraction : 0;
}
