import { cellSides, type Grid } from '../../raster/grid.ts';

/**
 * A row's cells as finite volumes, in metres: their sides, and the length of the faces above and below
 * with the distance across each. A row that is centred on a pole is a cap, whose cells are wedges.
 */
export function volumesIn(grid: Grid, row: number) {
  const [width, height] = cellSides(grid, row);
  const faces = [row - 0.5, row + 0.5].map((edge) => cellSides(grid, edge));
  return { width: Math.max(width, faces[0][0] / 4, faces[1][0] / 4), height, faces };
}
