import type { Kernel } from '../../device.ts';
import { encode } from '../../gpu/encoding.ts';
import type { Values } from '../../raster/patch.ts';
import type { EvaJob, EvaResult } from './job.ts';
import { MAX_RADII } from './parameters.ts';
import { AXES } from './pattern.ts';

// These mirror eva.wgsl and sampling.wgsl.
const GROUP = { columns: 64, rows: 2 };
const SMALL_PATTERN_BYTES = 455 * AXES * 4;
const VOID = 2 ** 50;

export const eva: Kernel<EvaJob, EvaResult> = {
  twin: 'studies/anisotropy/eva',

  async onGpu(gpu, job, context) {
    const { columns, rows, bands, pattern } = job;
    const { stopwatch } = context;
    const small = pattern.lagsPerRow === 0 && pattern.offsets.byteLength <= SMALL_PATTERN_BYTES;
    const outputs = bands.length * rows * columns;
    const ratios = gpu.buffer('eva ratios', 4 * outputs);
    const azimuths = gpu.buffer('eva azimuths', 4 * outputs);

    const buffers = await stopwatch.time('upload', async () => {
      const { firstCell, rowLength, heights } = job;
      const piece = [
        columns,
        rows,
        firstCell,
        rowLength,
        heights.BYTES_PER_ELEMENT,
        pattern.lagsPerRow,
        bands.length,
      ];
      const table = bands.flatMap((band) => [band.firstLag, band.lastLag, band.samplesNeeded, 0]);
      return [
        await gpu.upload('eva heights', encodeHeights(heights)),
        await gpu.upload('eva piece', Uint32Array.from(piece)),
        await gpu.upload('eva bands', Uint32Array.from(table), 16 * MAX_RADII),
        ratios,
        azimuths,
        await (small
          ? gpu.upload('eva small pattern', pattern.offsets, SMALL_PATTERN_BYTES)
          : gpu.upload('eva pattern', pattern.offsets)),
        ...(pattern.fractions
          ? [await gpu.upload('eva fractions', new Float32Array(pattern.fractions))]
          : []),
      ];
    });

    const lags = bands.reduce((sum, band) => sum + band.lastLag - band.firstLag + 1, 0);
    const conditions = {
      WIDE: job.heights instanceof Float64Array,
      BILINEAR: pattern.fractions !== null,
      SMALL_PATTERN: small,
      WINDOWED: job.windowed,
      PARTIAL: job.partial,
      HOLES: job.holes,
      LOOK_AHEAD: !job.partial && !job.windowed && lags > 2 * bands.length,
    };

    const readsPerSample = (conditions.BILINEAR ? 4 : 1) * (conditions.WIDE ? 2 : 1);
    await gpu.dispatch(
      {
        shader: { file: 'studies/anisotropy/eva.wgsl', conditions },
        buffers,
        groups: Math.ceil(columns / GROUP.columns) * Math.ceil(rows / GROUP.rows),
        readsPerGroup: GROUP.columns * GROUP.rows * lags * 2 * AXES * readsPerSample,
      },
      context,
    );

    return stopwatch.time('download', async () => ({
      ratio: await gpu.download(ratios, new Float32Array(outputs)),
      azimuth: await gpu.download(azimuths, new Float32Array(outputs)),
    }));
  },
};

/** An f32 a height, or two where the heights are f64: the nearest f32, and what that leaves over. */
function encodeHeights(heights: Values): Float32Array {
  const encoded = new Float32Array(heights.byteLength / 4);
  const parts = encoded.length / heights.length;
  encode(parts === 2 ? 'wide' : 'narrow', heights, encoded.buffer);
  for (let i = 0; i < encoded.length; i++)
    if (Number.isNaN(encoded[i])) encoded[i] = i % parts === 0 ? VOID : 0;
  return encoded;
}
