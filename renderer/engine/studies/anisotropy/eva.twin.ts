import type { EvaJob, EvaResult } from './job.ts';
import { AXES, DEGREES_PER_AXIS } from './pattern.ts';

/**
 * Every-direction Variogram Analysis in f64: the definition of `eva.wgsl`.
 * `observe` is shown V(θ) for each band of each cell that has one.
 */
export function twin(
  job: EvaJob,
  observe?: (band: number, variances: Float64Array) => void,
): EvaResult {
  const { columns, rows, bands } = job;
  const ratio = new Float32Array(bands.length * rows * columns).fill(NaN);
  const azimuth = ratio.slice();
  const sums = new RowSums(job);
  const variances = new Float64Array(AXES);

  for (let row = 0; row < rows; row++) {
    bands.forEach(({ firstLag, lastLag, samplesNeeded }, band) => {
      if (band === 0 || job.windowed) sums.start(row);
      for (let axis = 0; axis < AXES; axis++) sums.addRays(axis, firstLag, lastLag);
      const samples = 2 * (job.windowed ? lastLag - firstLag + 1 : lastLag);

      for (let column = 0; column < columns; column++) {
        if (sums.nodata[column]) continue;
        let valid = 0;
        let total = 0;
        let strike = 0;
        let least = Infinity;
        for (let axis = 0; axis < AXES; axis++) {
          const count = samples - sums.missing[column * AXES + axis];
          const variance = (variances[axis] = sums.squares[column * AXES + axis] / count);
          valid += count;
          total += variance;
          if (variance < least) {
            least = variance;
            strike = axis;
          }
        }
        // An axis with no sample at all has made the total NaN.
        if (valid < samplesNeeded || Number.isNaN(total)) continue;
        observe?.(band, variances);
        const output = (band * rows + row) * columns + column;
        if (total > 0) azimuth[output] = strike * DEGREES_PER_AXIS;
        if (least > 0) ratio[output] = variances[(strike + AXES / 2) % AXES] / least;
      }
    });
  }
  return { ratio, azimuth };
}

/** Σ (z − z₀)² for each cell of a row and each axis. One axis at a time stays in the cache. */
class RowSums {
  readonly squares: Float64Array;
  readonly missing: Int32Array;
  readonly nodata: Uint8Array;
  readonly #job: EvaJob;
  readonly #heights: Float64Array;
  #row = 0;

  constructor(job: EvaJob) {
    this.#job = job;
    this.#heights = new Float64Array(job.heights);
    this.squares = new Float64Array(job.columns * AXES);
    this.missing = new Int32Array(job.columns * AXES);
    this.nodata = new Uint8Array(job.columns);
  }

  start(row: number): void {
    const { firstCell, rowLength, columns } = this.#job;
    this.#row = row;
    this.squares.fill(0);
    this.missing.fill(0);
    for (let column = 0; column < columns; column++) {
      this.nodata[column] = Number(
        Number.isNaN(this.#heights[firstCell + row * rowLength + column]),
      );
    }
  }

  addRays(axis: number, firstLag: number, lastLag: number): void {
    const { squares, missing, nodata } = this;
    const { columns, rowLength, partial } = this.#job;
    const { offsets, fractions, lagsPerRow } = this.#job.pattern;
    const heights = this.#heights;
    const firstCell = this.#job.firstCell + this.#row * rowLength;
    const first = (this.#row * lagsPerRow + firstLag - 1) * AXES + axis;
    const end = (this.#row * lagsPerRow + lastLag) * AXES;
    const quick = !fractions && lastLag > firstLag;

    for (let column = 0; column < columns; column++) {
      if (nodata[column]) continue;
      const cell = firstCell + column;
      const centre = heights[cell];
      // Most long rays have all their samples, and need no test on each.
      if (quick) {
        let whole = 0;
        for (let entry = first, step = AXES; entry < end; entry += step) {
          const ahead = heights[cell + offsets[entry]] - centre;
          const behind = heights[cell - offsets[entry]] - centre;
          whole += ahead * ahead + behind * behind;
        }
        if (whole >= 0) {
          squares[column * AXES + axis] += whole;
          continue;
        }
      }
      let sum = 0;
      for (let entry = first; entry < end; entry += AXES) {
        const offset = offsets[entry];
        const ahead = fractions
          ? this.#riseBetween(cell, entry, 1, fractions)
          : heights[cell + offset] - centre;
        const behind = fractions
          ? this.#riseBetween(cell, entry, -1, fractions)
          : heights[cell - offset] - centre;
        const both = ahead * ahead + behind * behind;
        if (both >= 0) {
          sum += both;
        } else if (partial) {
          sum += (ahead * ahead || 0) + (behind * behind || 0);
          missing[column * AXES + axis] +=
            Number(Number.isNaN(ahead)) + Number(Number.isNaN(behind));
        } else {
          nodata[column] = 1;
          break;
        }
      }
      squares[column * AXES + axis] += sum;
    }
  }

  /** z − z₀ at a bilinear sample, on the `side` (1 or −1) of the cell. */
  #riseBetween(cell: number, entry: number, side: number, fractions: Float64Array): number {
    const heights = this.#heights;
    const fx = fractions[2 * entry];
    const fy = fractions[2 * entry + 1];
    const at = cell + side * this.#job.pattern.offsets[entry];
    const right = fx > 0 ? side : 0;
    const down = fy > 0 ? side * this.#job.rowLength : 0;
    const a = heights[at] - heights[cell];
    const b = heights[at + right] - heights[cell];
    const c = heights[at + down] - heights[cell];
    const d = heights[at + down + right] - heights[cell];
    const upper = a + (b - a) * fx;
    const rise = upper + (c + (d - c) * fx - upper) * fy;
    // Corners that cancel must leave 0, and not rounding noise for a ratio to be divided by.
    return Math.abs(rise) < 1e-12 * (Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d))
      ? 0
      : rise;
  }
}
