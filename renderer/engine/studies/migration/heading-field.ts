import { InputError } from '../../errors.ts';
import { detailOf, drape } from '../../geography/drape.ts';
import { finestFor, latticeOver, type Lattice } from '../../geography/lattice.ts';
import { nearMeridian } from '../../geography/sphere.ts';
import type { Landscape } from '../../raster/landscape.ts';
import { powerAbove, powerBelow } from '../../spans.ts';
import { paintedHeading } from '../../weather/edits/headings.ts';
import type { WeatherGrid } from '../../weather/grid.ts';
import { reachOf } from './area.ts';
import type { Parameters } from './parameters.ts';

const CELLS = { painted: 2 ** 18, most: 2 ** 22 };

export interface HeadingField {
  lattice: Lattice;
  /** In compass degrees, and −1 where the general heading holds. */
  headings: Float32Array;
}

export const onCompass = (degrees: number) => nearMeridian(degrees, 180);

/** A raster of headings, with the painted ones over it. */
export async function headingFieldOf(
  grid: WeatherGrid,
  raster: Landscape | undefined,
  edits: Parameters['edits'],
): Promise<HeadingField | null> {
  const painted = paintedHeading(edits);
  if (!raster && !painted) return null;
  const reach = reachOf(grid);
  const wanted = Math.max(
    raster ? detailOf(raster) : 0,
    painted ? finestFor(reach, CELLS.painted) : 0,
  );
  const lattice = latticeOver(
    reach,
    Math.min(powerAbove(wanted), powerBelow(finestFor(reach, CELLS.most))),
  );
  const { west, south, perDegree, columns, rows } = lattice;
  const headings = new Float32Array(columns * rows).fill(-1);
  if (raster) {
    await drape(raster, lattice, (cell, heading) => (headings[cell] = onCompass(heading)));
    if (headings.every((heading) => heading < 0))
      throw new InputError(`${raster.source.file}: it lies outside the weather.`);
  }
  if (!painted) return { lattice, headings };

  const { bounds } = painted;
  for (let row = 0; row < rows; row++) {
    const latitude = south + (row + 0.5) / perDegree;
    if (latitude < bounds.south || latitude > bounds.north) continue;
    for (let column = 0; column < columns; column++) {
      const longitude = nearMeridian(west + (column + 0.5) / perDegree, bounds.west + 180);
      const heading = longitude <= bounds.east ? painted.at(longitude, latitude) : NaN;
      if (!Number.isNaN(heading)) headings[row * columns + column] = onCompass(heading);
    }
  }
  return { lattice, headings };
}
