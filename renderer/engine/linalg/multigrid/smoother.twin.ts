import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import { shadowAt } from '../krylov.twin.ts';
import { distanceOf, isHeld } from './nodes.ts';
import type { Inversion, Survey } from './smoother.ts';

// The reasons are with the shaders, in linalg/multigrid.

export function invert(
  { matrix, translations, nodes, inverse, traits, noise }: Plain<Inversion>,
  part: Part,
): void {
  const { rows, height: size, indices, upper } = matrix;
  const [first, end] = shareOf(part, rows);
  for (let row = first; row < end; row++) {
    if (indices[row] === indices[row + 1]) continue;
    const offset = (placeOf(indices, row, row) - rows - 1) * size * size;
    const a = inverse.subarray(row * size * size, (row + 1) * size * size);
    a.set(upper.subarray(offset, offset + size * size));
    traits[2 * row + 1] = 1e30;
    for (let k = indices[row]; k < indices[row + 1]; k++)
      traits[2 * row + 1] = Math.min(
        traits[2 * row + 1],
        distanceOf(nodes, row, indices[k]) || 1e30,
      );
    for (let i = 0; i < translations; i++) {
      traits[2 * row] = Math.max(traits[2 * row], a[i * size + i]);
      noise[row * size + i] = shadowAt(row * size + i);
    }
    for (let i = 0; i < size; i++)
      a[i * size + i] += 1e-5 * a[i * size + i] + 1e-9 * traits[2 * row];
    for (let k = 0; k < size; k++) {
      const pivot = a[k * size + k] > 1e-30 && !isHeld(nodes, row, k) ? 1 / a[k * size + k] : 0;
      a[k * size + k] = 1;
      for (let j = 0; j < size; j++) a[k * size + j] *= pivot;
      for (let i = 0; i < size; i++) {
        if (i === k) continue;
        const factor = a[i * size + k];
        a[i * size + k] = 0;
        for (let j = 0; j < size; j++) a[i * size + j] -= factor * a[k * size + j];
      }
    }
  }
}

export function survey(
  { vector, height, translations, peaks, firstPeak }: Plain<Survey>,
  part: Part,
): void {
  const [first, end] = shareOf(part, vector.length);
  let peak = 0;
  for (let i = first; i < end; i++)
    if (i % height < translations) peak = Math.max(peak, Math.abs(vector[i]));
  peaks[firstPeak + part.index] = peak;
}
