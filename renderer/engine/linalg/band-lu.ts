import type { JobContext } from '../device.ts';
import { pause } from '../pool.ts';
import { bandOf, type Matrix } from './matrix.ts';
import { eachEntry, scaledResidual, type Scaled } from './scaling.ts';

const WORK_BETWEEN_PAUSES = 2 ** 22;

/** The values that the factors take, and about how many operations. */
export function bandCost(matrix: Matrix): { values: number; work: number } {
  const { below, above } = bandOf(matrix);
  const { rows } = matrix;
  return {
    values: rows * widthOf(rows, below, above),
    work: rows * (below + 1) * Math.min(below + above + 1, rows / 3 + 1),
  };
}

/** Swapping rows widens the upper band by the lower one. */
const widthOf = (order: number, below: number, above: number) =>
  Math.min(order, 2 * below + above + 1);

/**
 * Gaussian elimination with partial pivoting within the band, in f64 on the host. It gives a function
 * that solves for a right-hand side, or null where the matrix is singular to working precision.
 */
export async function factorBand(
  scaled: Scaled,
  { signal, progress }: JobContext,
): Promise<((b: Float64Array) => Float64Array) | null> {
  const { matrix } = scaled;
  const order = matrix.rows;
  const { below, above } = bandOf(matrix);
  const width = widthOf(order, below, above);
  /** Entry (row, column) is at `origin(row) + column`. */
  const origin = (row: number) => row * width - Math.max(0, row - below);
  const band = new Float64Array(order * width);
  /** The column after each row's last entry. */
  const ends = new Uint32Array(order);
  const pivots = new Uint32Array(order);
  eachEntry(scaled, 0, order, (row, column, value) => {
    band[origin(row) + column] = value;
    ends[row] = column + 1;
  });
  // What rounding leaves of a pivot that should be zero.
  const negligible = Number.EPSILON * Math.min(4 * order, 1e4);

  /** Clears a column below the diagonal, and keeps the multipliers in its place. Gives the work done. */
  const eliminate = (k: number): number | null => {
    const last = Math.min(order - 1, k + below);
    let pivot = k;
    for (let row = k + 1; row <= last; row++)
      if (Math.abs(band[origin(row) + k]) > Math.abs(band[origin(pivot) + k])) pivot = row;
    const [top, from] = [origin(k), origin(pivot)];
    if (!(Math.abs(band[from + k]) > negligible)) return null;
    pivots[k] = pivot;
    const end = ends[pivot];
    for (let column = k; pivot > k && column < Math.max(end, ends[k]); column++) {
      const held = band[top + column];
      band[top + column] = band[from + column];
      band[from + column] = held;
    }
    ends[pivot] = ends[k];
    ends[k] = end;
    for (let row = k + 1; row <= last; row++) {
      const at = origin(row);
      if (band[at + k] === 0) continue;
      const multiplier = (band[at + k] /= band[top + k]);
      for (let column = k + 1; column < end; column++)
        band[at + column] -= multiplier * band[top + column];
      ends[row] = Math.max(ends[row], end);
    }
    return (last - k + 1) * (end - k);
  };

  for (let k = 0, work = 0; k < order; k++) {
    const done = eliminate(k);
    if (done === null) return null;
    if ((work += done) < WORK_BETWEEN_PAUSES) continue;
    work = 0;
    progress(k / order);
    await pause(signal);
  }

  return (b) => {
    const system = scaledResidual(scaled, b, 1);
    const x = system.values;
    for (let k = 0; k < order; k++) {
      const value = x[pivots[k]];
      x[pivots[k]] = x[k];
      x[k] = value;
      for (let row = Math.min(order - 1, k + below); row > k; row--)
        x[row] -= band[origin(row) + k] * value;
    }
    for (let k = order - 1; k >= 0; k--) {
      const at = origin(k);
      let sum = x[k];
      for (let column = k + 1; column < ends[k]; column++) sum -= band[at + column] * x[column];
      x[k] = sum / band[at + k];
    }
    return system.unscale(x);
  };
}
