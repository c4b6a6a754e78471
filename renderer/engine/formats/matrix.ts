import { InputError } from '../errors.ts';
import { checkSize } from '../raster/grid.ts';
import { evenRows, type NumberTable } from './number-table.ts';
import type { TerrainFile } from './terrain-file.ts';

/** Bare rows of heights, the northern one first. */
export function readMatrix(table: NumberTable): TerrainFile {
  const { columns, rows, values } = evenRows(table);
  if (columns < 2 || rows < 2) {
    throw new InputError(
      'it holds no grid. Expected an ESRI ASCII grid, lines of x, y and z, or rows of heights',
    );
  }
  checkSize(columns, rows);
  return { format: 'matrix', columns, rows, values };
}
