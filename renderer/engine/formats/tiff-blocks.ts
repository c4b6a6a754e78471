import type { GeoTIFFImage } from 'geotiff';
import { InputError } from '../errors.ts';
import { inLanes } from '../pool.ts';
import { tilesOf, wholeOf, type Values, type Window } from '../raster/patch.ts';
import { formatNumber } from '../wording.ts';
import { decompressorFor } from './tiff-compression.ts';

// geotiff.js parses the directory and the rarer compressions. Samples are unpacked here, because
// it undoes predictors wrongly on big-endian files and refuses them on 64-bit ones.

const PREDICTOR = { horizontal: 2, floatingPoint: 3 };
/** By TIFF's sample format (unsigned, signed, floating point) and bits. */
const SAMPLE_ARRAYS = {
  '1/8': Uint8Array,
  '1/16': Uint16Array,
  '1/32': Uint32Array,
  '2/8': Int8Array,
  '2/16': Int16Array,
  '2/32': Int32Array,
  '3/32': Float32Array,
  '3/64': Float64Array,
};

/** One band of an image. A block that the file leaves out is filled with `absent`. */
export async function readBand(
  image: GeoTIFFImage,
  file: Uint8Array,
  band: number,
  absent: number,
): Promise<Values> {
  const directory = image.fileDirectory;
  const size = { columns: image.getWidth(), rows: image.getHeight() };
  const block = { columns: image.getTileWidth(), rows: image.getTileHeight() };
  const kind = `${image.getSampleFormat()}/${image.getBitsPerSample()}`;
  if (!(kind in SAMPLE_ARRAYS)) {
    throw new InputError(
      `its ${image.getBitsPerSample()}-bit samples are of a kind that is not read. ` +
        'Convert it: gdal_translate -ot Float64 IN.tif OUT.tif',
    );
  }
  const Samples = SAMPLE_ARRAYS[kind as keyof typeof SAMPLE_ARRAYS];
  const interleaved = image.planarConfiguration === 1 ? image.getSamplesPerPixel() : 1;
  const rowBytes = block.columns * interleaved * Samples.BYTES_PER_ELEMENT;

  const numbers = async (
    tag: 'TileOffsets' | 'StripOffsets' | 'TileByteCounts' | 'StripByteCounts',
  ) => Array.from((await directory.loadValue(tag)) ?? [], Number);
  const offsets = await numbers(image.isTiled ? 'TileOffsets' : 'StripOffsets');
  const lengths = await numbers(image.isTiled ? 'TileByteCounts' : 'StripByteCounts');
  const needed = offsets.reduce((end, offset, i) => Math.max(end, offset + lengths[i]), 0);
  if (needed > file.length) {
    throw new InputError(
      `the file is cut short: it has ${formatNumber(file.length)} of ${formatNumber(needed)} bytes`,
    );
  }
  const blockCount = Math.ceil(size.columns / block.columns) * Math.ceil(size.rows / block.rows);
  const [firstBlock, channel] = interleaved > 1 ? [0, band] : [band * blockCount, 0];
  if (!(firstBlock + blockCount <= Math.min(offsets.length, lengths.length)))
    throw new Error('blocks are missing');

  const decompress = await decompressorFor(image, rowBytes * block.rows);
  const predictor = await directory.loadValue('Predictor');
  const exactInF32 = Samples === Float32Array || Samples.BYTES_PER_ELEMENT <= 2;
  const values = new (exactInF32 ? Float32Array : Float64Array)(size.columns * size.rows);
  const place = (window: Window, row: number) => (window.row + row) * size.columns + window.column;

  await inLanes([...tilesOf(wholeOf(size), block).entries()], 8, async ([tile, window]) => {
    const index = firstBlock + tile;
    if (lengths[index] === 0) {
      for (let row = 0; row < window.rows; row++) {
        values.fill(absent, place(window, row), place(window, row) + window.columns);
      }
      return;
    }
    const bytes = await decompress(file.subarray(offsets[index], offsets[index] + lengths[index]));
    if (bytes.length < window.rows * rowBytes) throw new Error(`block ${index} is too short`);
    const line = new Uint8Array(rowBytes);
    const samples = new Samples(line.buffer);
    const width = Samples.BYTES_PER_ELEMENT;
    for (let row = 0; row < window.rows; row++) {
      const stored = bytes.subarray(row * rowBytes, (row + 1) * rowBytes);
      if (predictor === PREDICTOR.floatingPoint) {
        gatherBytePlanes(stored, line, width, interleaved);
      } else {
        line.set(stored);
        if (!image.littleEndian) swapBytes(line, width);
        if (predictor === PREDICTOR.horizontal) accumulate(line.buffer, width, interleaved);
      }
      const start = place(window, row);
      if (interleaved === 1) values.set(samples.subarray(0, window.columns), start);
      else
        for (let i = 0; i < window.columns; i++)
          values[start + i] = samples[i * interleaved + channel];
    }
  });
  return values;
}

function swapBytes(line: Uint8Array, width: number): void {
  for (let start = 0; start < line.length; start += width) {
    for (let low = start, high = start + width - 1; low < high; low++, high--) {
      const byte = line[low];
      line[low] = line[high];
      line[high] = byte;
    }
  }
}

/** Predictor 2 stores each sample as its difference from the one before, as whole numbers. */
function accumulate(line: ArrayBuffer, width: number, stride: number): void {
  if (width === 8) {
    const words = new BigUint64Array(line);
    for (let i = stride; i < words.length; i++) words[i] += words[i - stride];
    return;
  }
  const words = new (width === 1 ? Uint8Array : width === 2 ? Uint16Array : Uint32Array)(line);
  for (let i = stride; i < words.length; i++) words[i] += words[i - stride];
}

/** Predictor 3 stores the highest bytes of a row first, then the next, all as differences. */
function gatherBytePlanes(
  stored: Uint8Array,
  line: Uint8Array,
  width: number,
  stride: number,
): void {
  const count = stored.length / width;
  for (let channel = 0; channel < stride; channel++) {
    let byte = 0;
    for (let plane = 0; plane < width; plane++) {
      for (let i = channel; i < count; i += stride) {
        byte = (byte + stored[plane * count + i]) & 0xff;
        line[i * width + width - 1 - plane] = byte;
      }
    }
  }
}
