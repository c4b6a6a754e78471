import type { ColourScale } from '#engine/figures/colour-scales.ts';
import { nearMeridian, type Place } from '#engine/geography/sphere.ts';
import type { Grid } from '#engine/raster/grid.ts';
import { sampledSize, valueAt, type Patch } from '#engine/raster/patch.ts';
import type { Lens } from './lens.ts';
import { imageOf, type Pen } from './pen.ts';
import { tinted } from './sky.ts';

/** A band of a run's density.tif, whose grid is in degrees. */
export interface Density {
  grid: Grid;
  patch: Patch;
}

export function densityAt({ grid, patch }: Density, [longitude, latitude]: Place): number {
  const { corner, step, columns } = grid;
  const near = nearMeridian(longitude, corner[0] + (columns * step[0]) / 2);
  const [column, row] = [(near - corner[0]) / step[0], (latitude - corner[1]) / step[1]];
  return valueAt(patch, Math.floor(row), Math.floor(column));
}

/** Gives what paints its cells, as they are and not smoothed. */
export function densityPainter({ grid, patch }: Density, scale: ColourScale) {
  const opacity = (position: number) => Math.min(0.45 + position, 0.9);
  const image = imageOf(tinted(patch.values, scale, opacity), sampledSize(patch).columns);
  const [west, top] = grid.corner;
  const [across, down] = grid.step.map((step) => step * patch.stride);
  return (pen: Pen, lens: Lens): void => {
    const first = west + 360 * Math.ceil((lens.bounds.west - west - image.width * across) / 360);
    for (let start = first; start < lens.bounds.east; start += 360) {
      pen.save();
      pen.imageSmoothingEnabled = false;
      pen.transform(across * lens.across, 0, 0, -down * lens.scale, lens.x(start), lens.y(top));
      pen.drawImage(image, 0, 0);
      pen.restore();
    }
  };
}
