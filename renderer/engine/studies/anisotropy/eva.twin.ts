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
  const { columns, rows, bands, rowLength } = job;
  const { offsets, fractions, lagsPerRow } = job.pattern;
  const heights = new Float64Array(job.heights);
  const ratio = new Float32Array(bands.length * rows * columns).fill(NaN);
  const azimuth = ratio.slice();
  const sums = new Float64Array(AXES);
  const missing = new Int32Array(AXES);
  const variances = new Float64Array(AXES);

  /** z − z₀ at a sample, on the `side` (1 or −1) of the cell. */
  function interpolatedRise(
    cell: number,
    entry: number,
    side: number,
    weights: Float64Array,
  ): number {
    const fx = weights[2 * entry];
    const fy = weights[2 * entry + 1];
    const at = cell + side * offsets[entry];
    const right = fx > 0 ? side : 0;
    const down = fy > 0 ? side * rowLength : 0;
    const a = heights[at] - heights[cell];
    const b = heights[at + right] - heights[cell];
    const c = heights[at + down] - heights[cell];
    const d = heights[at + down + right] - heights[cell];
    const upper = a + (b - a) * fx;
    const rise = upper + (c + (d - c) * fx - upper) * fy;
    // Corners that cancel must leave 0, and not rounding noise for a ratio to be divided by.
    return Math.abs(rise) < 1e-12 * (Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d)) ? 0 : rise;
  }

  /** Adds (z − z₀)² over the pattern's entries of one axis, from `first` up to `end`. */
  function addRay(cell: number, axis: number, first: number, end: number): void {
    const centre = heights[cell];
    let sum = sums[axis];
    for (let entry = first + axis; entry < end; entry += AXES) {
      const offset = offsets[entry];
      const ahead = fractions
        ? interpolatedRise(cell, entry, 1, fractions)
        : heights[cell + offset] - centre;
      const behind = fractions
        ? interpolatedRise(cell, entry, -1, fractions)
        : heights[cell - offset] - centre;
      const squares = ahead * ahead + behind * behind;
      if (squares >= 0) {
        sum += squares;
      } else {
        sum += (ahead * ahead || 0) + (behind * behind || 0);
        missing[axis] += Number(Number.isNaN(ahead)) + Number(Number.isNaN(behind));
      }
    }
    sums[axis] = sum;
  }

  function analyseCell(row: number, column: number): void {
    const cell = job.firstCell + row * rowLength + column;
    if (Number.isNaN(heights[cell])) return;
    for (let band = 0; band < bands.length; band++) {
      const { firstLag, lastLag, samplesNeeded } = bands[band];
      if (band === 0 || job.windowed) {
        sums.fill(0);
        missing.fill(0);
      }
      const first = (row * lagsPerRow + firstLag - 1) * AXES;
      const end = (row * lagsPerRow + lastLag) * AXES;
      const samples = 2 * (job.windowed ? lastLag - firstLag + 1 : lastLag);
      let valid = 0;
      let total = 0;
      let strike = 0;
      for (let axis = 0; axis < AXES; axis++) {
        addRay(cell, axis, first, end);
        // A missing sample stays in the sums of every larger radius.
        if (missing[axis] > 0 && !job.partial && !job.windowed) return;
        variances[axis] = sums[axis] / (samples - missing[axis]);
        valid += samples - missing[axis];
        total += variances[axis];
        if (variances[axis] < variances[strike]) strike = axis;
      }
      // An axis with no sample at all has made the total NaN.
      if (valid < samplesNeeded || Number.isNaN(total)) continue;
      observe?.(band, variances);
      const output = (band * rows + row) * columns + column;
      if (total > 0) azimuth[output] = strike * DEGREES_PER_AXIS;
      if (variances[strike] > 0)
        ratio[output] = variances[(strike + AXES / 2) % AXES] / variances[strike];
    }
  }

  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) analyseCell(row, column);
  }
  return { ratio, azimuth };
}
