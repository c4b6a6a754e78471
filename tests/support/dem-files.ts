import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeGeoTiff } from '#engine/formats/geotiff-writer.ts';
import { gridOf, ridges, scatter } from './landscapes.ts';

const UTM = { name: 'EPSG:32611', geoKeys: { 1024: 1, 3072: 32611 } };

/** A GeoTIFF of slightly rough ridges. `strikeAt` takes a column. */
export function writeRidges(
  folder,
  name,
  { columns = 160, rows = 120, step = [10, -10], strikeAt = () => 30 } = {},
) {
  const heights = Float32Array.from({ length: columns * rows }, (_, i) => {
    const [row, column] = [Math.floor(i / columns), i % columns];
    return (
      500 +
      ridges(strikeAt(column), 300)(column * step[0], row * step[1]) +
      0.2 * scatter(row, column)
    );
  });
  const path = join(folder, name);
  writeFileSync(
    path,
    encodeGeoTiff(gridOf(columns, rows, { corner: [500_000, 4_000_000], step, crs: UTM }), heights),
  );
  return path;
}
