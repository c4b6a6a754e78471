import { shareOf, type Part, type Plain } from '../workspace.ts';
import type { TridiagonalBatch } from './tridiagonal.ts';

/** Strided systems are solved this many at a time, to use whole lines of the cache. */
const ABREAST = 32;

/** Thomas's algorithm: Gaussian elimination with no pivoting. */
export function thomas(batch: Plain<TridiagonalBatch>, part: Part): void {
  const { lower, diagonal, upper, unknowns: x, systems, length, strided } = batch;
  const [first, end] = shareOf(part, systems);
  if (first === end) return;
  const [down, abreast] = strided ? [systems, Math.min(ABREAST, end - first)] : [1, 1];
  // Each row's upper entry, once its pivot is 1. Those before the first row stay 0.
  const ratios = new Float64Array((length + 1) * abreast);
  for (let system = first; system < end; system += abreast) {
    const count = Math.min(abreast, end - system);
    const origin = strided ? system : system * length;
    for (let row = 0; row < length; row++) {
      for (let i = origin + row * down, k = row * abreast, n = 0; n < count; n++, i++, k++) {
        const scale = 1 / (row > 0 ? diagonal[i] - lower[i] * ratios[k] : diagonal[i]);
        ratios[k + abreast] = upper[i] * scale;
        x[i] = (row > 0 ? x[i] - lower[i] * x[i - down] : x[i]) * scale;
      }
    }
    for (let row = length - 2; row >= 0; row--) {
      for (let i = origin + row * down, k = (row + 1) * abreast, n = 0; n < count; n++, i++, k++)
        x[i] -= ratios[k] * x[i + down];
    }
  }
}
