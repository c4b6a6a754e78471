import { getDecoder, type GeoTIFFImage } from 'geotiff';
import { bytesOf } from '../bytes.ts';
import { InputError } from '../errors.ts';
import { decodeLzw } from './lzw.ts';

const COMPRESSION = { none: 1, lzw: 5, deflate: 8, oldDeflate: 32946, lerc: 34887, zstd: 50000 };
/** LERC may be compressed again. Its second parameter says how. */
const AROUND_LERC = [COMPRESSION.none, COMPRESSION.deflate, COMPRESSION.zstd];

type Decompress = (bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>;

export async function decompressorFor(
  image: GeoTIFFImage,
  blockBytes: number,
  compression = image.fileDirectory.getValue('Compression') ?? COMPRESSION.none,
): Promise<Decompress> {
  const directory = image.fileDirectory;
  switch (compression) {
    case COMPRESSION.none:
      return (bytes) => bytes;
    case COMPRESSION.lzw:
      return (bytes) => decodeLzw(bytes, blockBytes);
    case COMPRESSION.deflate:
    case COMPRESSION.oldDeflate:
      return inflate;
    case COMPRESSION.lerc: {
      const [, around] = (await directory.loadValue('LercParameters')) as number[];
      const unwrap = await decompressorFor(image, blockBytes, AROUND_LERC.at(around) ?? 0);
      return async (bytes) => decodeLerc(await unwrap(bytes));
    }
  }
  const parameters = {
    tileWidth: image.getTileWidth(),
    tileHeight: image.getTileHeight(),
    planarConfiguration: image.planarConfiguration,
    bitsPerSample: image.getBitsPerSample(),
    predictor: 1,
    JPEGTables: await directory.loadValue('JPEGTables'),
  };
  const decoder = await getDecoder(compression, parameters).catch(() => {
    throw new InputError(
      `its compression (TIFF code ${compression}) is not read. Convert it: gdal_translate IN.tif OUT.tif`,
    );
  });
  return async (bytes) => new Uint8Array(await decoder.decode(new Uint8Array(bytes).buffer));
}

async function inflate(bytes: Uint8Array): Promise<Uint8Array> {
  const stream = new Blob([bytesOf(bytes)])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** LERC keeps NaN in a mask, which geotiff.js's decoder drops. */
async function decodeLerc(bytes: Uint8Array): Promise<Uint8Array> {
  const lerc = await import('lerc');
  await lerc.load();
  const {
    pixels: [samples],
    mask,
  } = lerc.decode(bytes, { returnInterleaved: true });
  if (mask && (samples instanceof Float32Array || samples instanceof Float64Array)) {
    const bands = samples.length / mask.length;
    mask.forEach((valid, cell) => valid || samples.fill(NaN, cell * bands, (cell + 1) * bands));
  }
  return bytesOf(samples);
}
