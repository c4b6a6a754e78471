import type { Grid } from '../../raster/grid.ts';
import { grow, type Patch, type Window } from '../../raster/patch.ts';
import { twin } from './eva.twin.ts';
import { jobOf, planOf } from './job.ts';
import type { Parameters } from './parameters.ts';
import { radiiInLags } from './radii.ts';

/** One cell at every radius from 1 up to the largest of a run. */
export interface Probe {
  row: number;
  column: number;
  /** V(θ) for each radius, or null where the cell is nodata. */
  variances: (Float64Array | null)[];
  ratio: Float32Array;
  azimuth: Float32Array;
}

export async function probeCell(
  grid: Grid,
  parameters: Parameters,
  { row, column }: { row: number; column: number },
  readHeights: (window: Window) => Promise<Patch>,
): Promise<Probe> {
  const radii = Array.from({ length: Math.max(...radiiInLags(grid, parameters)) }, (_, i) => i + 1);
  const plan = planOf(grid, radii, parameters);
  const cell = { row, column, rows: 1, columns: 1 };
  const heights = await readHeights(grow(cell, plan.halo.rows, plan.halo.columns));
  const variances: Probe['variances'] = radii.map(() => null);
  const result = twin(
    jobOf(plan, heights, cell, true),
    (band, found) => (variances[band] = found.slice()),
  );
  return { row, column, variances, ...result };
}
