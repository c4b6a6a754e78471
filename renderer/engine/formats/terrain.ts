import { sha256 } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { narrowed, statisticsOf, type Landscape, type ReadOptions } from '../raster/landscape.ts';
import type { Values } from '../raster/patch.ts';
import { isArchive, unpack } from './archive.ts';
import { isAsciiGrid, readAsciiGrid } from './ascii-grid.ts';
import { georeference } from './georeference.ts';
import { isTiff, readGeoTiff } from './geotiff-reader.ts';
import { readHgt } from './hgt.ts';
import { readMatrix } from './matrix.ts';
import { readNumberTable } from './number-table.ts';
import { isSidecar, isSidecarOf } from './sidecars.ts';
import { blankOut, stemOf, type NamedBytes, type TerrainFile } from './terrain-file.ts';
import { isXyz, readXyz } from './xyz.ts';

/** No height is this large. Files mark nodata with ±3.4e38 and the like, and forget to say so. */
const MAX_HEIGHT = 1e9;
const COMMON_MARKERS = [-9999, -32767, -32768, -99999, -999999];

/** Reads any terrain file. `sidecars` may hold its .prj and world files. */
export async function readTerrain(
  file: NamedBytes,
  options: ReadOptions = {},
  sidecars: NamedBytes[] = [],
): Promise<Landscape> {
  try {
    const hash = sha256(file.bytes);
    const members = isArchive(file) ? unpack(file) : [file];
    const main = onlyGrid(members);
    const terrain = await decode(main, options);
    const source = { file: file.name, format: terrain.format, sha256: await hash, options };
    const beside = [...members, ...sidecars].filter(({ name }) => isSidecarOf(name, main.name));
    return await landscapeOf(terrain, source, beside);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const joint = error.message.startsWith('line ') ? ', ' : ': ';
    throw new InputError(`${file.name}${joint}${error.message}.`);
  }
}

/** The landscape as its file would have read with further options. It takes over the heights. */
export async function reinterpret(
  { grid, heights, source }: Landscape,
  options: ReadOptions,
): Promise<Landscape> {
  const placement = grid.unit === 'cells' ? undefined : grid;
  const terrain = {
    ...grid,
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

async function decode({ name, bytes }: NamedBytes, options: ReadOptions): Promise<TerrainFile> {
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (/\.hgt$/i.test(name)) return readHgt(name, bytes);
  if (isTiff(bytes)) return readGeoTiff(bytes);
  if (bytes.subarray(0, 4096).includes(0)) {
    throw new InputError(
      'this is neither a GeoTIFF, an SRTM .hgt tile nor UTF-8 text. ' +
        'Save text as UTF-8, and convert other rasters with gdal_translate',
    );
  }
  const table = readNumberTable(bytes, options.decimal);
  if (isAsciiGrid(table)) return readAsciiGrid(table);
  return isXyz(table) ? readXyz(table) : readMatrix(table);
}

/** Blanks nodata markers that the file did not declare, and describes what is left. */
function withoutMarkers(values: Values): Pick<Landscape, 'statistics' | 'notes'> {
  const before = statisticsOf(values);
  if (before.min === null || before.max === null) return { statistics: before, notes: [] };
  const marker = [before.min, before.max].find((value) => Math.abs(value) > MAX_HEIGHT);
  if (marker !== undefined) {
    for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > MAX_HEIGHT) values[i] = NaN;
  } else if (COMMON_MARKERS.includes(before.min) && !hasNeighbours(values, before.min)) {
    blankOut(values, before.min);
  } else {
    return { statistics: before, notes: [] };
  }
  const { statistics, notes } = withoutMarkers(values);
  const note = `Cells of ${marker ?? before.min} are taken as nodata, though the file does not say so.`;
  return { statistics, notes: [note, ...notes] };
}

/** A true depth of 9,999 m comes with others like it. */
function hasNeighbours(values: Values, lowest: number): boolean {
  return values.some((value) => value > lowest && value < lowest + 500);
}
