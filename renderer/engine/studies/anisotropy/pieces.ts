import type { Device } from '../../device.ts';
import { InputError } from '../../errors.ts';
import { tilesOf, wholeOf, type Window } from '../../raster/patch.ts';
import { lagCount, type Plan } from './job.ts';
import { AXES } from './pattern.ts';

/** Enough to fill the largest GPU, and few enough for the host to hold several pieces. */
const GPU_CELLS = 2 ** 21;
/** A CPU piece takes a fraction of a second, so that threads finish together and progress moves. */
const CPU_SAMPLES = 2 ** 27;
const CPU_MIN_CELLS = 2 ** 13;

/** Cuts the grid into pieces whose heights, pattern and results each fit one of the device's arrays. */
export function piecesOf(plan: Plan, heightBytes: number, device: Device): Window[] {
  const { grid, halo, bands } = plan;
  const lags = lagCount(bands);
  const onCpu = device.description.kind === 'cpu';
  const cpuCells = Math.max(CPU_MIN_CELLS, Math.min(CPU_SAMPLES / (2 * AXES * lags), 2 ** 18));
  const maxCells = Math.min(
    onCpu ? cpuCells : GPU_CELLS,
    device.maxArrayBytes / (4 * bands.length),
  );
  const patternBytesPerRow = lags * AXES * (plan.bilinear ? 8 : 4);
  const maxRows =
    grid.unit === 'degrees'
      ? Math.min(device.maxArrayBytes, 2 ** 26) / patternBytesPerRow
      : Infinity;

  // A CPU spends so much longer on each cell that it can afford far more halo.
  const thinnest = onCpu ? 4 : Math.max(32, halo.rows);

  const cuts = { rows: 1, columns: 1 };
  for (;;) {
    const rows = Math.ceil(grid.rows / cuts.rows);
    const columns = Math.ceil(grid.columns / cuts.columns);
    const haloBytes = (rows + 2 * halo.rows) * (columns + 2 * halo.columns) * heightBytes;
    if (rows <= maxRows && rows * columns <= maxCells && haloBytes <= device.maxArrayBytes) {
      return tilesOf(wholeOf(grid), { rows, columns });
    }
    if (rows * columns <= 1024 && rows <= maxRows) {
      throw new InputError(
        `Radii: on this grid, a radius of ${lags} cells reaches more heights than ` +
          `${device.description.name} can hold at once. Use a smaller radius, or resample the grid.`,
      );
    }
    // Whole rows are the quickest to copy and to write, until the halo outweighs them.
    const thin = rows < columns && (rows < thinnest || haloBytes > device.maxArrayBytes);
    cuts[thin && rows <= maxRows ? 'columns' : 'rows']++;
  }
}
