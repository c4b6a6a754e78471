import type { Grid } from '../../raster/grid.ts';
import { sampledSize, strideFor, wholeOf, type Patch } from '../../raster/patch.ts';

const FRAME_SIDE = 768;

/** The cells that a frame keeps. */
export function frameCells(grid: Grid): Omit<Patch, 'values'> {
  return { window: wholeOf(grid), stride: strideFor(grid, FRAME_SIDE) };
}

/** Larger cells, centred on those that are kept. */
export function frameGrid(grid: Grid): Grid {
  const cells = frameCells(grid);
  const { corner, step } = grid;
  const shift = (1 - cells.stride) / 2;
  return {
    ...grid,
    ...sampledSize(cells),
    corner: [corner[0] + shift * step[0], corner[1] + shift * step[1]],
    step: [cells.stride * step[0], cells.stride * step[1]],
  };
}

export const bandFor = (year: number) => `year ${Number(year.toPrecision(9))}`;
export const yearOf = (band: string) => Number(band.slice('year '.length));
