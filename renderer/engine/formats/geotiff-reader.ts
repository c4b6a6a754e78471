import { GeoTIFF, type GeoTIFFImage } from 'geotiff';
import { InputError, messageOf } from '../errors.ts';
import { GEO_KEY } from '../raster/crs.ts';
import { checkSize, type GeoKeys } from '../raster/grid.ts';
import type { Values } from '../raster/patch.ts';
import { decodeGeoKeys } from './geokeys.ts';
import { refuseRotation } from './georeference.ts';
import { blankMasked, blankOut } from './nodata.ts';
import type { TerrainFile } from './terrain-file.ts';
import { readBand } from './tiff-blocks.ts';

const PIXEL_IS_POINT = 2;
const FULL_SIZE_MASK = 4;
/** The kinds of extra sample that mean opacity. */
const ALPHA = [1, 2];

export function isTiff(bytes: Uint8Array): boolean {
  return /^(II[*+]\0|MM\0[*+])/.test(String.fromCharCode(...bytes.subarray(0, 4)));
}

/** Reads the first band of the first image, which is the full-size one where there are overviews. */
export async function readGeoTiff(bytes: Uint8Array, maskFile?: Uint8Array): Promise<TerrainFile> {
  try {
    const tiff = await openTiff(bytes);
    const image = await tiff.getImage();
    const columns = image.getWidth();
    const rows = image.getHeight();
    checkSize(columns, rows);
    const bands = image.getSamplesPerPixel();
    if (bands >= 3 && image.getBitsPerSample() === 8) {
      throw new InputError('this is a colour picture, and not a grid of heights');
    }
    const { keys, pixelIsPoint } = geoKeysOf(image);
    const placement = placementOf(image, pixelIsPoint);
    const values = await readHeights(image, bytes);
    const alpha =
      bands > 1 &&
      ALPHA.includes(Array.from(image.fileDirectory.getValue('ExtraSamples') ?? []).at(-1) ?? 0);
    if (alpha) blankMasked(values, await readBand(image, bytes, bands - 1, 0));
    const mask = maskFile
      ? await (await openTiff(maskFile)).getImage()
      : await innerMask(tiff, bytes);
    if (mask?.getWidth() === columns && mask.getHeight() === rows) {
      blankMasked(values, await mask.readRasters({ samples: [0], interleave: true }));
    }
    const notes =
      bands > (alpha ? 2 : 1) ? [`The file has ${bands} bands: the first is used.`] : [];
    return { format: 'GeoTIFF', columns, rows, values, placement, geoKeys: keys, notes };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the TIFF is cut short or damaged (${messageOf(error)})`);
  }
}

async function openTiff(bytes: Uint8Array): Promise<GeoTIFF> {
  const slice = ({ offset, length }: { offset: number; length: number }) =>
    new Uint8Array(bytes.subarray(offset, offset + length)).buffer;
  // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- The class is not exported.
  const tiff = await GeoTIFF.fromSource({
    fileSize: bytes.length,
    fetch: (slices) => Promise.resolve(slices.map(slice)),
    fetchSlice: (range) => Promise.resolve({ ...range, data: slice(range) }),
    close: () => Promise.resolve(),
  });
  // Arrays that geotiff.js loads later on demand are read as little-endian, whatever the file is.
  tiff.parser.eager = true;
  return tiff;
}

async function readHeights(image: GeoTIFFImage, bytes: Uint8Array): Promise<Values> {
  const nodata = image.getGDALNoData();
  const stored = await readBand(image, bytes, 0, nodata ?? 0);
  blankOut(stored, nodata ?? NaN);
  const metadata = await image.getGDALMetadata(0);
  const scale = Number(metadata?.SCALE ?? 1);
  const offset = Number(metadata?.OFFSET ?? 0);
  if (scale === 1 && offset === 0) return stored;
  return new Float64Array(stored).map((value) => value * scale + offset);
}

/** GDAL can mark nodata with a second image, of one bit a cell. */
async function innerMask(tiff: GeoTIFF, bytes: Uint8Array): Promise<GeoTIFFImage | null> {
  const { nextIFDByteOffset } = (await tiff.getImage()).fileDirectory;
  if (nextIFDByteOffset === 0 || nextIFDByteOffset >= bytes.length) return null;
  const second = await tiff.getImage(1);
  return second.fileDirectory.getValue('NewSubfileType') === FULL_SIZE_MASK ? second : null;
}

/** The keys of the horizontal system alone: results are not heights, and are placed by corner. */
function geoKeysOf({ fileDirectory }: GeoTIFFImage): { keys: GeoKeys; pixelIsPoint: boolean } {
  const all = decodeGeoKeys({
    directory: Array.from(fileDirectory.getValue('GeoKeyDirectory') ?? []),
    doubles: Array.from(fileDirectory.getValue('GeoDoubleParams') ?? []),
    text: fileDirectory.getValue('GeoAsciiParams') ?? '',
  });
  const horizontal = Object.entries(all).filter(
    ([key]) => Number(key) < GEO_KEY.firstVertical && Number(key) !== GEO_KEY.rasterType,
  );
  return {
    keys: Object.fromEntries(horizontal),
    pixelIsPoint: all[GEO_KEY.rasterType] === PIXEL_IS_POINT,
  };
}

function placementOf(
  { fileDirectory }: GeoTIFFImage,
  pixelIsPoint: boolean,
): TerrainFile['placement'] {
  const matrix = fileDirectory.getValue('ModelTransformation');
  const scale = fileDirectory.getValue('ModelPixelScale');
  const tiepoint = fileDirectory.getValue('ModelTiepoint');
  const place = (x: number, y: number, dx: number, dy: number): TerrainFile['placement'] => {
    const shift = pixelIsPoint ? 0.5 : 0;
    return { corner: [x - shift * dx, y - shift * dy], step: [dx, dy] };
  };
  if (scale && tiepoint) {
    // Like GDAL, take a negative y scale for the writer's slip, and the grid as north-up.
    const [dx, dy] = [scale[0], -Math.abs(scale[1])];
    return place(tiepoint[3] - tiepoint[0] * dx, tiepoint[4] - tiepoint[1] * dy, dx, dy);
  }
  if (matrix) {
    refuseRotation(matrix[1], matrix[4]);
    return place(matrix[3], matrix[7], matrix[0], matrix[5]);
  }
  if (tiepoint) {
    throw new InputError(
      'it is placed by control points. Rectify it first: gdalwarp IN.tif OUT.tif',
    );
  }
  return undefined;
}
