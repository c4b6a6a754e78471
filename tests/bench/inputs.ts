import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { foldBelt } from '#engine/raster/fold-belt.ts';
import { statisticsOf } from '#engine/raster/landscape.ts';
import { readLandscape } from '#main/store/input-files.ts';
import { gridOf, landscapeOf } from '../support/landscapes.ts';

const tile = foldBelt();

/** The example landscape, mirrored to any size. */
export function generated(columns, rows, more = {}) {
  const mirror = (index, size) => Math.abs(((index + size - 1) % (2 * size - 2)) - (size - 1));
  const heights = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const start = mirror(row, tile.grid.rows) * tile.grid.columns;
    for (let column = 0; column < columns; column++) {
      heights[row * columns + column] = tile.heights[start + mirror(column, tile.grid.columns)];
    }
  }
  const grid = gridOf(columns, rows, { step: [30, -30], ...more });
  return {
    ...landscapeOf(gridOf(1, 1), () => 0),
    name: 'generated',
    grid,
    heights,
    statistics: statisticsOf(heights),
  };
}

/** The thesis's own grid where the sample files are at hand, and else one of its size. */
export function thesisGrid() {
  const path = join(process.env.FIELDBENCH_SAMPLES ?? '', 'terrain', 'eva_thesis_grid.txt');
  return existsSync(path) ? readLandscape(path, {}) : generated(1201, 801);
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
