import { layOutGeoTiff } from '../../formats/geotiff-writer.ts';
import type { NamedBytes } from '../../formats/terrain-file.ts';
import { foldBelt } from '../../raster/fold-belt.ts';
import { wholeOf } from '../../raster/patch.ts';

export function exampleDem(): NamedBytes {
  const { grid, heights } = foldBelt();
  const layout = layOutGeoTiff(grid, ['height'], 'm');
  const bytes = new Uint8Array(layout.header.length + heights.byteLength);
  bytes.set(layout.header);
  for (const extent of layout.extents(0, wholeOf(grid), heights))
    bytes.set(extent.bytes, extent.position);
  return { name: 'fold-belt.tif', bytes };
}
