import { shareOf, type Part, type Plain } from '../../workspace.ts';
import { placeOf } from '../graph.ts';
import { shadowAt } from '../krylov.twin.ts';
import { invertFactor } from './cholesky.ts';
import { distanceOf, isHeld } from './nodes.ts';
import type { Inversion, Survey } from './smoother.ts';

// The reasons are with the shaders, in linalg/multigrid.

export function invert(
  { matrix, translations, nodes, inverse, traits, noise }: Plain<Inversion>,
  part: Part,
): void {
  const { rows, height: size, indices, upper } = matrix;
  const [first, end] = shareOf(part, rows);
  const [block, root] = [new Float64Array(size * size), new Float64Array(size * size)];
  for (let row = first; row < end; row++) {
    if (indices[row] === indices[row + 1]) continue;
    const offset = (placeOf(indices, row, row) - rows - 1) * size * size;
    for (let i = 0; i < size * size; i++) block[i] = upper[offset + i];
    traits[2 * row + 1] = 1e30;
    for (let k = indices[row]; k < indices[row + 1]; k++)
      traits[2 * row + 1] = Math.min(
        traits[2 * row + 1],
        distanceOf(nodes, row, indices[k]) || 1e30,
      );
    for (let i = 0; i < translations; i++) {
      traits[2 * row] = Math.max(traits[2 * row], block[i * size + i]);
      noise[row * size + i] = shadowAt(row * size + i);
    }
    for (let i = 0; i < size; i++)
      block[i * size + i] += 1e-5 * block[i * size + i] + 1e-9 * traits[2 * row];
    invertFactor(block, root, size, (unknown, pivot) => (isHeld(nodes, row, unknown) ? 0 : pivot));
    for (let k = 0; k < size; k++)
      for (let i = 0; i <= k; i++)
        for (let j = 0; j <= k; j++)
          inverse[(row * size + i) * size + j] += root[k * size + i] * root[k * size + j];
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
