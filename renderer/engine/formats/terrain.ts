import { sha256 } from '../bytes.ts';
import { inFile, InputError } from '../errors.ts';
import type { ReadOptions } from '../models/origin.ts';
import { narrowed, type Landscape } from '../raster/landscape.ts';
import { isArchive, unpack } from './archive.ts';
import { isAsciiGrid, readAsciiGrid } from './ascii-grid.ts';
import { georeference } from './georeference.ts';
import { isTiff, readGeoTiff } from './geotiff-reader.ts';
import { readHgt } from './hgt.ts';
import { readBareGrid } from './bare-grid.ts';
import { readNumberTable } from './number-table.ts';
import { isSidecar, isSidecarOf, sidecarBytes, sidecarText } from './sidecars.ts';
import { blankOut, withoutMarkers } from './nodata.ts';
import { stemOf, type NamedBytes, type TerrainFile } from './terrain-file.ts';
import { isXyz, readXyz } from './xyz.ts';

/** Reads any terrain file. `sidecars` may hold the files that lay beside it. */
export async function readTerrain(
  file: NamedBytes,
  options: ReadOptions = {},
  sidecars: NamedBytes[] = [],
): Promise<Landscape> {
  try {
    const hash = sha256(file.bytes);
    const members = isArchive(file) ? await unpack(file) : [file];
    const main = onlyGrid(members);
    const beside = [...members, ...sidecars].filter(({ name }) => isSidecarOf(name, main.name));
    const terrain = await decode(main, options, beside);
    const auxiliary = /<NoDataValue[^>]*>([^<]+)/.exec(sidecarText(beside, 'auxiliary'));
    blankOut(terrain.values, Number(auxiliary?.[1]));
    const source = { file: file.name, format: terrain.format, sha256: await hash, options };
    return await landscapeOf(terrain, source, beside);
  } catch (error) {
    throw inFile(file.name, error);
  }
}

/** A copy of a landscape, as its file would have read with further options. It takes over the heights. */
export async function reinterpret(
  { grid, heights, source }: Landscape,
  options: ReadOptions,
): Promise<Landscape> {
  const placement = grid.unit === 'cells' ? undefined : grid;
  const unit = grid.unit === 'cells' || grid.unit === 'map units' ? undefined : grid.unit;
  const terrain = {
    ...grid,
    unit,
    format: source.format,
    values: heights,
    placement,
    geoKeys: grid.crs?.geoKeys,
  };
  const revised = await landscapeOf(
    terrain,
    { ...source, options: { ...source.options, ...options } },
    [],
  );
  return { ...revised, name: `${revised.name}, revised` };
}

async function landscapeOf(
  terrain: TerrainFile,
  source: Landscape['source'],
  sidecars: NamedBytes[],
): Promise<Landscape> {
  const { options } = source;
  const { grid, notes } = await georeference(terrain, options, sidecars);
  if (options.nodata !== undefined) blankOut(terrain.values, options.nodata);
  const { statistics, notes: markerNotes } = withoutMarkers(terrain.values);
  return {
    kind: 'landscape',
    name: stemOf(source.file),
    grid,
    statistics,
    source,
    notes: [...(terrain.notes ?? []), ...notes, ...markerNotes],
    heights: narrowed(terrain.values),
  };
}

function onlyGrid(members: NamedBytes[]): NamedBytes {
  const candidates = members.filter(({ name }) => !isSidecar(name));
  const rasters = candidates.filter(({ name }) => /\.(tiff?|hgt|asc|xyz)$/i.test(name));
  const grids = rasters.length > 0 ? rasters : candidates;
  if (grids.length === 1) return grids[0];
  throw new InputError(
    grids.length === 0
      ? 'it holds no grid of heights'
      : `it holds ${grids.length} files. Unpack it and open one of them`,
  );
}

async function decode(
  { name, bytes }: NamedBytes,
  options: ReadOptions,
  sidecars: NamedBytes[],
): Promise<TerrainFile> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (/\.hgt$/i.test(name)) return readHgt(name, bytes);
  if (isTiff(bytes)) return readGeoTiff(bytes, sidecarBytes(sidecars, 'mask'));
  if (bytes.subarray(0, 4096).includes(0)) {
    throw new InputError(
      'this is neither a GeoTIFF, an SRTM .hgt tile nor UTF-8 text. ' +
        'Save text as UTF-8, and convert other rasters with gdal_translate',
    );
  }
  const table = readNumberTable(bytes, options.decimal);
  if (isAsciiGrid(table)) return readAsciiGrid(table);
  return isXyz(table) ? readXyz(table) : readBareGrid(table);
}
