import { interpolateRdBu } from 'd3-scale-chromatic';
import { linearScale, type ColourScale } from '../../figures/colour-scales.ts';
import { heightUnit, type Grid } from '../../raster/grid.ts';

/**
 * Red where the ground fell and blue where it rose, out to the 98th percentile, in metres. Where only
 * a scarp has changed that is next to nothing, so it reaches at least a tenth of the `largest`.
 */
export function changeScale(grid: Grid, high: number, largest: number): ColourScale {
  const unit = heightUnit(grid);
  const reach = Math.max(high, largest / 10) / unit.metres || 1;
  return linearScale(`Change in height (${unit.symbol})`, interpolateRdBu, -reach, reach);
}
