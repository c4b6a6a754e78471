import type { Grid } from '../../raster/grid.ts';
import { cut, grow, type Patch, type Values, type Window } from '../../raster/patch.ts';
import type { Parameters } from './parameters.ts';
import { AXES, haloOf, patternOf, type Halo, type Pattern } from './pattern.ts';

/** The lags to add to the sums before one radius is read off. */
export interface Band {
  firstLag: number;
  lastLag: number;
  samplesNeeded: number;
}

/** What all the pieces of an analysis share. */
export interface Plan {
  grid: Grid;
  /** By rising radius. */
  bands: Band[];
  /** The sums start afresh for each band. */
  windowed: boolean;
  /** A cell may lack some samples. */
  partial: boolean;
  bilinear: boolean;
  halo: Halo;
}

/** One piece of the grid, with all that a kernel needs for it. */
export interface EvaJob extends Pick<Plan, 'bands' | 'windowed' | 'partial'> {
  columns: number;
  rows: number;
  /** The piece and its halo. NaN is nodata, or off the grid. */
  heights: Values;
  rowLength: number;
  /** Where the piece's first cell lies in `heights`. */
  firstCell: number;
  /** Whether the grid has any nodata of its own. */
  holes: boolean;
  pattern: Pattern;
}

/** Each as `[band][row][column]`. */
export interface EvaResult {
  ratio: Float32Array;
  azimuth: Float32Array;
}

/** `radii` are in lags, distinct and rising. */
export function planOf(
  grid: Grid,
  radii: number[],
  { window, minValid, sampling }: Parameters,
): Plan {
  const bands = radii.map((radius, index) => {
    const averaged = Math.min(radius, window ?? radius);
    return {
      firstLag: window ? radius - averaged + 1 : index === 0 ? 1 : radii[index - 1] + 1,
      lastLag: radius,
      samplesNeeded: Math.max(0, Math.ceil(minValid * 2 * AXES * averaged - 1e-9)),
    };
  });
  return {
    grid,
    bands,
    windowed: window !== undefined,
    partial: minValid < 1,
    bilinear: sampling === 'bilinear',
    halo: haloOf(grid, lagCount(bands)),
  };
}

export function lagCount(bands: Band[]): number {
  return bands[bands.length - 1].lastLag;
}

/** `source` holds every cell of the grid that the piece's samples reach. */
export function jobOf(plan: Plan, source: Patch, piece: Window, holes: boolean): EvaJob {
  const { grid, bands, windowed, partial, halo } = plan;
  const padded = grow(piece, halo.rows, halo.columns);
  return {
    bands,
    windowed,
    partial,
    holes,
    columns: piece.columns,
    rows: piece.rows,
    heights: cut(source.window, source.values, padded).values,
    rowLength: padded.columns,
    firstCell: halo.rows * padded.columns + halo.columns,
    pattern: patternOf(grid, piece, padded.columns, lagCount(bands), plan.bilinear),
  };
}
