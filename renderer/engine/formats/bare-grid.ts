import { InputError } from '../errors.ts';
import { checkSize } from '../raster/grid.ts';
import { columnCount, refuseWords, type NumberTable } from './number-table.ts';
import type { TerrainFile } from './terrain-file.ts';

/** Bare rows of heights, the northern one first. */
export function readBareGrid(table: NumberTable): TerrainFile {
  refuseWords(table);
  const rows = table.rowLengths.length;
  const columns = columnCount(table);
  if (columns < 2 || rows < 2) {
    throw new InputError(
      'it holds no grid. Expected an ESRI ASCII grid, lines of x, y and z, or rows of heights',
    );
  }
  if (columns <= 8 && rows > 10 * columns) {
    throw new InputError(
      `its ${columns} columns look like a list of points. Add a first line that names x, y and z among them`,
    );
  }
  checkSize(columns, rows);
  return { format: 'matrix', columns, rows, values: table.values };
}
