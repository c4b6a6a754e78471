import { bytesOf } from '../bytes.ts';
import { escapeXml } from '../figures/svg.ts';
import { GEO_KEY } from '../raster/crs.ts';
import type { Grid } from '../raster/grid.ts';
import type { Window } from '../raster/patch.ts';
import { encodeGeoKeys, GEO_TAG } from './geokeys.ts';

/**
 * An uncompressed float32 GeoTIFF, band after band, with NaN for nodata. Every cell's place in the
 * file is known beforehand, so windows can be written as they are computed, in any order.
 */
export interface GeoTiffLayout {
  /** The start of the file. */
  header: Uint8Array;
  /** Where in the file a window of one band goes. */
  extents(
    band: number,
    window: Window,
    values: Float32Array,
  ): { position: number; bytes: Uint8Array }[];
}

type Field = string | Uint16Array | Uint32Array | Float64Array | BigUint64Array;

const STRIP_BYTES = 2 ** 18;
const PIXEL_IS_AREA = 1;
/** Classic TIFF addresses 4 GiB. The rest is room for the header. */
const MAX_CLASSIC_BYTES = 2 ** 32 - 2 ** 24;

export function layOutGeoTiff(grid: Grid, bandNames: string[], unit: string): GeoTiffLayout {
  const { columns, rows } = grid;
  const bands = bandNames.length;
  const big = 4 * columns * rows * bands > MAX_CLASSIC_BYTES;
  const rowsPerStrip = Math.min(rows, Math.ceil(STRIP_BYTES / (4 * columns)));
  const strips = bandNames.flatMap((_, band) =>
    Array.from({ length: Math.ceil(rows / rowsPerStrip) }, (_, strip) => ({
      offset: 4 * columns * (band * rows + strip * rowsPerStrip),
      length: 4 * columns * Math.min(rowsPerStrip, rows - strip * rowsPerStrip),
    })),
  );
  const sizes = (numbers: number[]) =>
    big ? BigUint64Array.from(numbers, BigInt) : Uint32Array.from(numbers);
  const headerFor = (dataStart: number) =>
    encodeDirectory(big, {
      256: Uint32Array.of(columns),
      257: Uint32Array.of(rows),
      258: new Uint16Array(bands).fill(32), // Bits a sample
      259: Uint16Array.of(1), // No compression
      262: Uint16Array.of(1), // Zero is black
      273: sizes(strips.map(({ offset }) => dataStart + offset)),
      277: Uint16Array.of(bands),
      278: Uint32Array.of(rowsPerStrip),
      279: sizes(strips.map(({ length }) => length)),
      284: Uint16Array.of(bands > 1 ? 2 : 1), // A plane a band
      338: new Uint16Array(bands - 1), // The further bands are not colours
      339: new Uint16Array(bands).fill(3), // Floating point
      ...georeferencing(grid),
      42112: gdalMetadata(bandNames, unit),
      42113: 'nan',
    });
  const header = headerFor(headerFor(0).length);

  return {
    header,
    extents(band, window, values) {
      const run = window.columns === columns ? window.rows : 1;
      return Array.from({ length: window.rows / run }, (_, row) => ({
        position: header.length + 4 * ((band * rows + window.row + row) * columns + window.column),
        bytes: bytesOf(values.subarray(row * window.columns, (row + run) * window.columns)),
      }));
    },
  };
}

/** A whole file of heights, in memory. */
export function encodeGeoTiff(grid: Grid, heights: Float32Array): Uint8Array {
  const { header } = layOutGeoTiff(grid, ['height'], '');
  const bytes = new Uint8Array(header.length + heights.byteLength);
  bytes.set(header);
  bytes.set(bytesOf(heights), header.length);
  return bytes;
}

function georeferencing({
  corner: [x, y],
  step: [dx, dy],
  unit,
  crs,
}: Grid): Record<number, Field> {
  if (unit === 'cells') return {};
  // A scale and a tie point can only say north-up, so other grids need the full matrix.
  const placement: Record<number, Field> =
    dx > 0 && dy < 0
      ? { 33550: Float64Array.of(dx, -dy, 0), 33922: Float64Array.of(0, 0, 0, x, y, 0) }
      : { 34264: Float64Array.of(dx, 0, 0, x, 0, dy, 0, y, 0, 0, 0, 0, 0, 0, 0, 1) };
  if (!crs) return placement;
  const tags = encodeGeoKeys({ ...crs.geoKeys, [GEO_KEY.rasterType]: PIXEL_IS_AREA });
  return {
    ...placement,
    [GEO_TAG.directory]: Uint16Array.from(tags.directory),
    [GEO_TAG.doubles]: Float64Array.from(tags.doubles),
    [GEO_TAG.text]: tags.text,
  };
}

function gdalMetadata(bandNames: string[], unit: string): string {
  const item = (band: number, role: string, text: string) =>
    `<Item name="${role.toUpperCase()}" sample="${band}" role="${role}">${escapeXml(text)}</Item>`;
  const items = bandNames.map(
    (name, band) => item(band, 'description', name) + (unit && item(band, 'unittype', unit)),
  );
  return `<GDALMetadata>${items.join('')}</GDALMetadata>`;
}

/** The file's signature, its one directory, and the values that do not fit in their entries. */
function encodeDirectory(big: boolean, fields: Record<number, Field>): Uint8Array {
  const word = big ? 8 : 4;
  const wordOf = (value: number) =>
    big ? BigUint64Array.of(BigInt(value)) : Uint32Array.of(value);
  const aligned = (length: number) => 8 * Math.ceil(length / 8);
  const entries = Object.entries(fields)
    .filter(([, field]) => field.length > 0)
    .map(([tag, field]) => ({
      tag: Number(tag),
      data: typeof field === 'string' ? new TextEncoder().encode(`${field}\0`) : field,
    }));
  const firstEntry = big ? 24 : 10;
  const entryBytes = 4 + 2 * word;
  let free = aligned(firstEntry + entries.length * entryBytes + word);
  const bytes = new Uint8Array(
    entries.reduce((sum, { data }) => sum + aligned(data.byteLength), free),
  );
  const put = (at: number, data: ArrayBufferView) => bytes.set(bytesOf(data), at);

  put(0, big ? Uint16Array.of(0x4949, 43, 8, 0) : Uint16Array.of(0x4949, 42));
  put(word, wordOf(2 * word));
  put(2 * word, Uint16Array.of(entries.length));
  entries.forEach(({ tag, data }, index) => {
    const at = firstEntry + index * entryBytes;
    const type =
      data instanceof Float64Array ? 12 : { 1: 2, 2: 3, 4: 4, 8: 16 }[data.BYTES_PER_ELEMENT];
    put(at, Uint16Array.of(tag, type ?? 0));
    put(at + 4, wordOf(data.length));
    if (data.byteLength <= word) return put(at + 4 + word, data);
    put(at + 4 + word, wordOf(free));
    put(free, data);
    free += aligned(data.byteLength);
  });
  return bytes;
}
