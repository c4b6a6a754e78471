import { encodeGeoTiff } from '../../formats/geotiff-writer.ts';
import type { NamedBytes } from '../../formats/terrain-file.ts';
import { foldBelt } from '../../raster/fold-belt.ts';

export function exampleDem(): NamedBytes {
  const { grid, heights } = foldBelt();
  return { name: 'fold-belt.tif', bytes: encodeGeoTiff(grid, heights) };
}
